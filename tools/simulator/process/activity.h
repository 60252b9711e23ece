#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "reprise/size.h"
#include "simulator/ndk/activity_handles.h"
#include "simulator/ndk/input.h"

namespace reprise::sim {

// What a relaunch that keeps the window passes from one instance to the next.
struct KeptWindow {
  bool focused = false;
  AInputQueue* queue = nullptr;
};

// One instance of the game's activity. Each function plays the step of its name, and times the
// callback. Thread: UI.
class Activity {
 public:
  virtual ~Activity() = default;

  virtual void start() = 0;
  virtual void resume() = 0;
  virtual void pause() = 0;
  virtual void stop() = 0;
  // A live window goes first, and then a live input queue.
  virtual void destroy() = 0;
  virtual std::string save_state() = 0;
  virtual void set_focus(bool focused) = 0;
  virtual void config_changed() = 0;
  virtual void low_memory() = 0;
  virtual void content_rect(const ARect& rect) = 0;

  // A live window goes first.
  virtual void init_window(Size size) = 0;
  // These need a window.
  virtual void term_window() = 0;
  virtual void window_resized(Size size) = 0;
  virtual void redraw_needed() = 0;

  // These return false where the entry point has no way to deliver it.
  virtual bool trim(int /*level*/) { return false; }
  // Tells of ActivityStatus::editor, which has changed.
  virtual bool text_changed(const std::string& step) = 0;
  // The soft keyboard's Enter key.
  virtual bool editor_action() = 0;
  // Whether the game handled the last of them; nothing where they cannot be delivered.
  virtual std::optional<bool> input(const std::string& step,
                                    const std::vector<AInputEvent>& events) = 0;

  // Tells of Device::insets, which have changed.
  virtual void insets_changed() = 0;
  // Does what the game has asked for since the last call.
  virtual void answer_requests() {}
  // This instance is left without focus, and is not told.
  virtual KeptWindow hand_over_window() { return {status().focused.exchange(false)}; }

  // From a request to show the keyboard until one to hide it.
  bool is_editing() const { return editing_; }
  // As the user does with Back, which the keyboard keeps to itself. The editor stays.
  virtual void set_keyboard_shown(bool shown) = 0;

  virtual ActivityStatus& status() const = 0;
  virtual bool game_holds_queue() const { return false; }
  bool game_holds_window() const;
  ANativeWindow* window() const { return window_; }

 protected:
  bool editing_ = false;
  ANativeWindow* window_ = nullptr;
  std::vector<ANativeWindow*> every_window_;
};

// Before the game is loaded: stands in for the editor of Reprise's Java layer.
void answer_editor_calls();

// Each calls the game's entry point.
std::unique_ptr<Activity> create_native_activity(void* entry, int number, std::string saved_state,
                                                 const KeptWindow& kept);
std::unique_ptr<Activity> create_game_activity(void* entry, int number, std::string saved_state,
                                               const KeptWindow& kept);

}  // namespace reprise::sim
