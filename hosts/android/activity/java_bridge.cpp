#include "android/activity/java_bridge.h"

#include <android/input.h>

#include "android/activity/activity_host.h"
#include "reprise/audio_devices.h"

namespace {

using reprise::android::Activity;
using reprise::android::activity_host;
using reprise::android::activity_input;
using reprise::android::activity_runtime;

Activity* current_on_ui_thread() { return activity_host().current_on_ui_thread(); }

reprise::Insets insets_of(const int sides[4]) { return {sides[0], sides[1], sides[2], sides[3]}; }

}  // namespace

void reprise_game_set_arguments(const char* text) {
  activity_host().set_arguments(text != nullptr ? text : "");
}

void reprise_game_trim_memory(int level) { activity_runtime().trim_memory(level); }

void reprise_game_refuse_messages(bool refuse) { activity_runtime().refuse_messages(refuse); }

void reprise_game_audio_focus(int change) {
  using enum reprise::AudioFocus;
  if (change > 0) activity_runtime().set_audio_focus(Gain);
  if (change == -1) activity_runtime().set_audio_focus(Loss);
  if (change == -2) activity_runtime().set_audio_focus(Transient);
  if (change == -3) activity_runtime().set_audio_focus(Duck);
}

void reprise_game_open_link(const char* url) {
  activity_host().add_link(url);
  activity_host().tell_observer();
}

void reprise_game_set_audio_hints(int rate, int burst_frames) {
  activity_host().set_audio_hints(rate, burst_frames);
}

void reprise_game_audio_route_changed() {
  // Refused only while no game runs, which then has no stream.
  (void)activity_runtime().post_to_game(
      [](reprise::App&, reprise::Engine& engine) { engine.audio_devices().reopen_output(); });
}

void reprise_game_set_visible_without_focus(bool visible) {
  using enum reprise::lifecycle::Event;
  if (Activity* activity = current_on_ui_thread()) {
    activity->send(visible ? VisibleWithoutFocus : HiddenWithoutFocus);
  }
}

void reprise_game_set_insets(const int safe_area[4], const int keyboard[4]) {
  if (Activity* activity = current_on_ui_thread()) {
    activity->set_insets(insets_of(safe_area), insets_of(keyboard));
  }
}

void reprise_game_back() {
  if (Activity* activity = current_on_ui_thread()) activity->input().press(AKEYCODE_BACK);
}

void reprise_game_input_device_removed(int device) {
  if (Activity* activity = current_on_ui_thread()) activity->input().remove_device(device);
  activity_input().remove_gamepad(device);
}

void reprise_game_gamepad_added(int device, const char* name, std::size_t size, bool can_rumble,
                                float dead_zone) {
  reprise::Gamepad pad = {device, {name, size}, can_rumble};
  if (dead_zone > 0) pad.dead_zone = dead_zone;
  activity_input().add_gamepad(pad);
}

void reprise_game_text_changed(int field, const char* utf8, std::size_t size, const int places[4]) {
  activity_input().text_changed(field, {{utf8, size}, places[0], places[1], places[2], places[3]});
}

void reprise_game_submit_text(int field) { activity_input().submit(field); }

int reprise_game_send_message(const char* text, std::size_t size) {
  const reprise::Result<> sent = activity_runtime().send_message({text, size});
  return sent ? 0 : static_cast<int>(sent.error().code);
}

void reprise_game_set_listener(void (*message)(void* user, const char* text, std::size_t size),
                               void (*state_changed)(void* user, int state), void* user) {
  activity_host().set_listener({message, state_changed, user});
}
