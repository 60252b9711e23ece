#pragma once

#include <SDL_events.h>
#include <SDL_gamecontroller.h>

#include <functional>
#include <map>
#include <mutex>
#include <vector>

#include "desktop/text_editor.h"

namespace reprise::desktop {

// SDL's keyboard, mouse and controllers.
// Thread: the main thread makes every call to SDL; InputServices' functions leave it a request.
class SdlDevices final : public TextEditor {
 public:
  struct Sinks {
    std::function<void(const Input&)> input;
    std::function<void(const Mouse&)> mouse;
    std::function<void()> gamepads_changed;
    std::function<void()> wake;  // From any thread; `update` must follow.
  };

  explicit SdlDevices(Sinks sinks);
  ~SdlDevices() override;
  SdlDevices(const SdlDevices&) = delete;
  SdlDevices& operator=(const SdlDevices&) = delete;

  void handle(const SDL_Event& event);
  // Does what the game has asked for. While it does not run, the controllers rest unread.
  void update(bool running);

  void edit_text(const std::optional<TextRequest>& request) override;
  bool hears_gamepad_connections() override { return has_controllers_; }
  std::vector<Gamepad> gamepads() override;
  void rumble(int device, const Rumble& rumble) override;

 private:
  void handle_key(const Key& key);
  void handle_controller(const SDL_Event& event);
  void handle_button(int device, int button, bool down);
  void connect(int index);
  void disconnect(int device);

  const Sinks sinks_;
  const Sink text_sink_ = [this](const Text& text) { sinks_.input(text); };
  const bool has_controllers_;
  std::map<int, SDL_GameController*> controllers_;  // By device.
  Mouse cursor_;
  std::uint32_t field_ = 0;  // The id of the one that SDL takes text for.
  bool running_ = true;

  std::mutex mutex_;  // Guards the rest.
  std::vector<Gamepad> pads_;
  std::map<int, Rumble> rumbles_;  // Not yet begun.
};

}  // namespace reprise::desktop
