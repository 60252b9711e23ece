#pragma once

#include <atomic>
#include <mutex>
#include <optional>
#include <set>
#include <string_view>
#include <vector>

#include "android/activity/editor_text.h"
#include "host/input_services.h"

namespace reprise::android {

class Activity;

// The open field and the gamepads, which pass from each activity to the next.
// Thread: InputServices' functions only post to the UI thread, whose are all the others.
class ActivityInput final : public InputServices {
 public:
  bool edits_text() override { return edits_text_; }
  void edit_text(const std::optional<TextRequest>& request) override;
  bool hears_gamepad_connections() override;
  std::vector<Gamepad> gamepads() override;
  void rumble(int device, const Rumble& rumble) override;

  void created(const Activity& activity);
  void came_to_front();
  // At its pause, which cannot wait for a game that may be stuck; and at its end.
  void left(Activity& activity);

  // Whether that activity's editor takes the key.
  bool is_editors(const Activity& activity, KeyCode code) const;
  // The id of the field that the activity edits, or 0.
  std::uint32_t field_of(const Activity& activity) const;
  void text_changed(std::uint32_t field, const EditorText& text);
  void submit(std::uint32_t field);

  void add_gamepad(const Gamepad& pad);
  void remove_gamepad(int device);
  // Without the Java layer, this is all that is known of a pad.
  void heard_from_gamepad(int device);

 private:
  void show_field();
  void leave_editor();

  std::atomic<bool> edits_text_ = false;
  std::optional<TextRequest> wanted_;  // With the text as it is now.
  Activity* editor_ = nullptr;
  std::uint32_t shown_ = 0;  // The id of the editor's field.
  std::set<int> rumbling_;

  std::mutex mutex_;
  std::vector<Gamepad> pads_;
};

// Made on first use and never destroyed.
ActivityInput& activity_input();

}  // namespace reprise::android
