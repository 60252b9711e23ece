#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "reprise/input.h"

namespace reprise::android {

// A motion event of either entry point, with the constants of <android/input.h>.
class MotionEvent {
 public:
  virtual int id(std::size_t pointer) const = 0;
  virtual float axis(int axis, std::size_t pointer) const = 0;
  virtual TouchSample earlier(std::size_t pointer, std::size_t sample) const = 0;

  int device = 0;
  int source = 0;
  int action = 0;
  int flags = 0;
  int meta_state = 0;
  int buttons = 0;
  std::int64_t time_ns = 0;
  std::size_t pointer_count = 0;
  std::size_t history_size = 0;

 protected:
  ~MotionEvent() = default;
};

struct KeyEvent {
  int device = 0;
  int action = 0;
  int flags = 0;
  int code = 0;
  int repeat_count = 0;
  int meta_state = 0;
  int source = 0;
};

// Of JNI's modified UTF-8.
std::string standard_utf8(std::string_view modified);

// Turns Android's input events into the engine's. Thread: UI.
class InputTranslator {
 public:
  using Sink = std::function<void(const Input&)>;

  // `gamepad_sink` gets the device ahead of each event of a gamepad.
  InputTranslator(Sink sink, std::function<void(const Mouse&)> mouse_sink,
                  std::function<void(int)> gamepad_sink)
      : sink_(std::move(sink)),
        mouse_sink_(std::move(mouse_sink)),
        gamepad_sink_(std::move(gamepad_sink)) {}

  // False leaves the event to the system.
  bool motion(const MotionEvent& event);
  bool key(const KeyEvent& event);
  void text(std::string_view modified_utf8);
  // Where the view's top left corner lies, in the coordinates of the events.
  void set_origin(int x, int y) { origin_ = {static_cast<float>(x), static_cast<float>(y)}; }
  // A down and an up.
  void press(int code);
  // An event of the Enter key, of which it is not known whether it is a down, a repeat or an up.
  void enter_key_event(std::chrono::steady_clock::time_point time);

  // Axes are reported when they change. These bring them to rest, and the next event reports all.
  void release_axes();
  void remove_device(int device);

  // Those of Android's axes that `motion` reads.
  static std::vector<int> axes_read();

 private:
  struct Pad {
    std::map<GamepadAxis, float> told;
    std::optional<bool> stick_is_on_rx;  // Once its events have shown which.
  };

  void release(int device, Pad& pad);
  bool touch(const MotionEvent& event);
  void mouse(const MotionEvent& event);
  void gamepad(const MotionEvent& event);

  Sink sink_;
  std::function<void(const Mouse&)> mouse_sink_;
  std::function<void(int)> gamepad_sink_;
  int mouse_buttons_ = 0;
  TouchSample origin_;
  std::vector<TouchSample> history_;
  std::map<int, Pad> gamepads_;  // By device.
  std::optional<KeyEvent> held_enter_;
  std::chrono::steady_clock::time_point last_enter_event_;
  bool enter_repeats_ = false;
};

}  // namespace reprise::android
