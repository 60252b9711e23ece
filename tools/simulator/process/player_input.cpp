// The steps of the input devices and of the soft keyboard.
#include <climits>
#include <utility>

#include "simulator/process/gamepads.h"
#include "simulator/process/player.h"

namespace reprise::sim {

bool Player::play_input(Instance& instance, const Step& step) {
  if (step.is_input_event()) {
    const std::vector<AInputEvent> events = instance.input.events_for(step);
    if (instance.batch) {
      instance.batch->insert(instance.batch->end(), events.begin(), events.end());
    } else {
      deliver(instance, step.name, events);
    }
  } else if (step.name == "together") {
    instance.batch.emplace();
  } else if (step.name == step_end_together) {
    deliver(instance, "together",
            std::exchange(instance.batch, std::nullopt).value_or(std::vector<AInputEvent>()));
  } else if (step.name == "gamepad_disconnect") {
    deliver(instance, step.name, instance.input.disconnect_gamepad());
    disconnect_current_gamepad();
  } else {
    return play_on_keyboard(*instance.activity, step);
  }
  return true;
}

void Player::deliver(Instance& instance, const std::string& step,
                     const std::vector<AInputEvent>& events) {
  if (events.empty()) return;
  instance.handled = instance.activity->input(step, events);
  if (!instance.handled) report_skipped("the input queue comes with the first resume");
}

bool Player::play_on_keyboard(Activity& activity, const Step& step) {
  Editor& editor = activity.status().editor;
  bool delivered = false;
  if (step.name == "text") {
    editor.set(step.arguments[0], INT_MAX);
    delivered = activity.text_changed(step.name);
  } else if (step.name == "editor_action") {
    delivered = activity.editor_action();
  } else if (step.name == "type" || step.name == "compose") {
    if (activity.is_editing()) editor.insert(step.arguments[0], step.name == "compose");
    delivered = activity.is_editing() && activity.text_changed(step.name);
  } else if (step.name == "keyboard_dismiss") {
    editor.finish_composing();
    delivered = activity.status().keyboard_shown && activity.text_changed(step.name);
    activity.set_keyboard_shown(false);
  } else {
    return false;
  }
  if (!delivered) report_skipped("the activity edits no text");
  return true;
}

bool Player::expect_of_keyboard(const Activity& activity, const Step& step) {
  ActivityStatus& status = activity.status();
  if (step.name == "expect keyboard") {
    const bool shown = step.arguments[0] == "shown";
    expect_eventually([&] { return status.keyboard_shown == shown; },
                      shown ? "the keyboard is not shown" : "the keyboard is still shown");
  } else if (step.name == "expect text") {
    expect_eventually(
        [&] { return activity.is_editing() && status.editor.state().text == step.arguments[0]; },
        "the activity does not edit that text");
  } else {
    return false;
  }
  return true;
}

}  // namespace reprise::sim
