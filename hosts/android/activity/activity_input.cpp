#include "android/activity/activity_input.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "android/activity/activity_host.h"
#include "android/activity/java_scope.h"
#include "android/activity/ui_thread.h"

namespace reprise::android {
namespace {

void set_motors(int device, const Rumble& rumble) {
  const auto whole = [](float value) { return static_cast<jint>(std::ceil(value)); };
  JavaScope java(jni());
  java.call(activity_host().java_layer(), "onRumble", "(IIII)V", device, whole(rumble.low * 255),
            whole(rumble.high * 255), static_cast<jint>(std::lround(rumble.seconds * 1000)));
  if (!java.thrown().empty()) logcat().warning("rumble: " + java.thrown());
}

}  // namespace

ActivityInput& activity_input() {
  static auto* const input = new ActivityInput;
  return *input;
}

void ActivityInput::created(const Activity& activity) {
  edits_text_ = activity.has_own_editor() || activity_host().java_layer() != nullptr;
}

void ActivityInput::edit_text(const std::optional<TextRequest>& request) {
  post_to_ui_thread([this, request] {
    wanted_ = request;
    show_field();
  });
}

// Android serves a view only after the callback for its window's focus has returned.
void ActivityInput::came_to_front() {
  if (!wanted_) return;
  post_to_ui_thread([this] {
    if (!wanted_) return;
    if (editor_ != activity_host().current_on_ui_thread() || shown_ != wanted_->id) show_field();
  });
}

void ActivityInput::show_field() {
  Activity* current = activity_host().current_on_ui_thread();
  if (!wanted_ || editor_ != current) leave_editor();
  // Android ignores a request from a window without focus.
  if (!wanted_ || current == nullptr || !current->is_resumed() || !current->has_focus()) return;
  editor_ = current;
  shown_ = wanted_->id;
  current->edit_text(wanted_);
}

void ActivityInput::leave_editor() {
  shown_ = 0;
  if (Activity* last = std::exchange(editor_, nullptr)) last->edit_text(std::nullopt);
}

void ActivityInput::left(Activity& activity) {
  if (editor_ == &activity) leave_editor();
  if (activity_host().current_on_ui_thread() != &activity) return;
  for (const int device : std::exchange(rumbling_, {})) set_motors(device, kNoRumble);
}

bool ActivityInput::is_editors(const Activity& activity, KeyCode code) const {
  return editor_ == &activity && is_editing_key(code);
}

std::uint32_t ActivityInput::field_of(const Activity& activity) const {
  return editor_ == &activity ? shown_ : 0;
}

void ActivityInput::text_changed(std::uint32_t field, const EditorText& text) {
  if (editor_ == nullptr || !wanted_ || wanted_->id != field) return;
  const Text event = text.to_event(field);
  wanted_->field.text = event.utf8;
  wanted_->selection = event.selection;
  editor_->send_input(event);
}

void ActivityInput::submit(std::uint32_t field) {
  if (editor_ == nullptr || !wanted_ || wanted_->id != field) return;
  editor_->send_input(Text{wanted_->field.text, wanted_->selection, {}, true, field});
}

bool ActivityInput::hears_gamepad_connections() { return activity_host().java_layer() != nullptr; }

std::vector<Gamepad> ActivityInput::gamepads() {
  const std::lock_guard lock(mutex_);
  return pads_;
}

void ActivityInput::rumble(int device, const Rumble& rumble) {
  post_to_ui_thread([this, device, rumble] {
    const Activity* current = activity_host().current_on_ui_thread();
    if (rumble.seconds > 0 && current != nullptr && current->is_resumed()) {
      rumbling_.insert(device);
      set_motors(device, rumble);
    } else if (rumbling_.erase(device) > 0) {
      set_motors(device, kNoRumble);
    }
  });
}

void ActivityInput::add_gamepad(const Gamepad& pad) {
  {
    const std::lock_guard lock(mutex_);
    const auto known = std::ranges::find(pads_, pad.device, &Gamepad::device);
    (known != pads_.end() ? *known : pads_.emplace_back()) = pad;
  }
  activity_runtime().gamepads_changed();
}

void ActivityInput::remove_gamepad(int device) {
  rumbling_.erase(device);
  std::unique_lock lock(mutex_);
  if (std::erase_if(pads_, [device](const Gamepad& pad) { return pad.device == device; }) == 0) {
    return;
  }
  lock.unlock();
  activity_runtime().gamepads_changed();
}

// This thread alone changes the list, so it reads it without the lock.
void ActivityInput::heard_from_gamepad(int device) {
  if (hears_gamepad_connections()) return;
  if (std::ranges::find(pads_, device, &Gamepad::device) == pads_.end()) add_gamepad({device});
}

}  // namespace reprise::android
