#include "android/activity/activity.h"

#include <android/configuration.h>

#include <algorithm>
#include <utility>

#include "android/activity/activity_host.h"
#include "android/activity/java.h"
#include "android/activity/java_scope.h"
#include "android/activity/window_facts.h"
#include "android/services/native_window.h"

namespace reprise::android {

using lifecycle::Event;

Activity::Activity(const ActivityFields& fields)
    : runtime_(activity_runtime()),
      id_(activity_host().admit(fields)),
      env_(fields.env),
      object_(global_ref(fields.env, fields.object)),
      input_([this](const Input& input) { route(input); },
             [this](const Mouse& mouse) { runtime_.activity_input(id_, mouse); },
             [](int device) { activity_input().heard_from_gamepad(device); }) {}

void Activity::send_input(const Input& input) { runtime_.activity_input(id_, input); }

// The end of a key that went down before a field was opened is still the game's.
void Activity::route(const Input& input) {
  const auto* key = std::get_if<Key>(&input);
  if (!key || key->phase > KeyPhase::Repeat || !activity_input().is_editors(*this, key->code)) {
    send_input(input);
  } else if (key->phase == KeyPhase::Down) {
    editing_key(key->code);
  }
}

void Activity::created(const void* saved_state, std::size_t size) {
  activity_host().make_current(*this);
  activity_input().created(*this);
  std::string state;
  if (saved_state != nullptr) state.assign(static_cast<const char*>(saved_state), size);
  const bool relaunched = activity_host().take_relaunch();
  read_launch_link(relaunched || !state.empty());
  runtime_.activity_created(id_, std::move(state));
}

// An activity that is made again, or opened from the list of recent apps, has its first intent
// still.
void Activity::read_launch_link(bool is_restored) {
  constexpr int kLaunchedFromHistory = 0x100000;
  JavaScope java(env_);
  jobject intent = java.call(object_.get(), "getIntent", "()Landroid/content/Intent;").l;
  std::string link = java.text(java.call(intent, "getDataString", "()Ljava/lang/String;").l);
  has_link_ = !link.empty();
  if (is_restored || (java.call(intent, "getFlags", "()I").i & kLaunchedFromHistory) != 0) return;
  activity_host().add_link(std::move(link));
}

void Activity::destroyed() {
  // In case the loss of the window was not reported.
  window_destroyed();
  activity_input().left(*this);
  // Saved state alone does not tell: a stopped activity can be finished, and one that was never
  // resumed is relaunched without a new save.
  const bool finishing = ask_boolean(env_, object_.get(), "isFinishing");
  const bool relaunching =
      !finishing && ask_boolean(env_, object_.get(), "isChangingConfigurations");
  activity_host().remove(*this, finishing, relaunching);
  if (finishing) send(Event::ActivityFinishing);
  if (relaunching) send(Event::ActivityRelaunching);
  send(Event::ActivityDestroyed);
  activity_host().tell_observer();
}

void Activity::send(Event event) {
  const Result<> sent = runtime_.send(event, id_);
  if (!sent) logcat().error(sent.error().message);
}

void Activity::resumed() {
  activity_host().make_current(*this);
  input_.release_axes();
  resumed_ = true;
  send(Event::ActivityResumed);
  // A relaunch may keep the window, whose focus then passes to this activity with no callback.
  if (!focused_ && ask_boolean(env_, object_.get(), "hasWindowFocus")) focus_changed(true);
  activity_input().came_to_front();
  report_display();
  activity_host().tell_observer();
}

void Activity::paused() {
  resumed_ = false;
  activity_input().left(*this);
  send(Event::ActivityPaused);
  check_visibility();
  activity_host().tell_observer();
}

void Activity::focus_changed(bool focused) {
  focused_ = focused;
  if (focused && resumed_) activity_host().make_current(*this);
  // A window without focus hears nothing of a stick, not even that it was let go.
  input_.release_axes();
  send(focused ? Event::FocusGained : Event::FocusLost);
  if (focused) activity_input().came_to_front();
  activity_host().tell_observer();
}

// In split screen, focus may stay with the other app for as long as this one is in view.
void Activity::check_visibility() {
  const bool beside = resumed_ && (beside_another_ ||
                                   (!focused_ && is_visible_beside_another(env_, object_.get())));
  if (std::exchange(beside_another_, beside) == beside) return;
  send(beside ? Event::VisibleWithoutFocus : Event::HiddenWithoutFocus);
}

std::string Activity::save_state() {
  std::string state = runtime_.save_state(id_);
  // Only by its state does a new process know that the link has been opened already.
  if (state.empty() && has_link_) state = SavedState::kEmptySnapshot;
  return state;
}

void Activity::trim_memory(int level) { runtime_.trim_memory(level); }

void Activity::window_created(ANativeWindow* window) {
  window_destroyed();
  input_.release_axes();
  window_ = wrap_window(window);
  display_.refresh_rates = read_refresh_rates(env_, object_.get());
  report_display();
  runtime_.window_created(id_, window_);
  activity_host().tell_observer();
}

void Activity::window_resized() { report_display(); }

void Activity::redraw_needed() {
  report_display();
  runtime_.redraw_needed(id_);
}

void Activity::window_destroyed() {
  if (!window_) return;
  runtime_.window_destroyed(id_);
  window_.reset();
}

void Activity::set_configuration(int density_dpi, int orientation) {
  const bool known = density_dpi > 0 && density_dpi < ACONFIGURATION_DENSITY_ANY;
  display_.density = known ? static_cast<float>(density_dpi) / +ACONFIGURATION_DENSITY_MEDIUM : 1;
  display_.orientation = Orientation::Unknown;
  if (orientation == ACONFIGURATION_ORIENTATION_PORT) display_.orientation = Orientation::Portrait;
  if (orientation == ACONFIGURATION_ORIENTATION_LAND) display_.orientation = Orientation::Landscape;
  report_display();
  activity_host().tell_observer();
}

void Activity::set_origin(const ARect& view) {
  const bool moved = view.left != origin_.left || view.top != origin_.top;
  origin_ = view;
  input_.set_origin(view.left, view.top);
  if (moved) activity_host().tell_observer();
}

void Activity::set_content_rect(const ARect& rect) {
  content_rect_ = rect;
  report_display();
}

void Activity::set_insets(const Insets& safe_area, const Insets& keyboard) {
  display_.safe_area = safe_area;
  display_.keyboard = keyboard;
  report_display();
}

// Callbacks come early, late or never, so each one reads the window's size anew.
void Activity::report_display() {
  const Size size = window_ ? window_->size() : Size{};
  if (size == Size{}) return;
  check_visibility();
  read_insets();
  // While the phone rotates, the rectangle and the window disagree; the last insets then stay.
  if (const auto& rect = content_rect_;
      rect && rect->right <= size.width && rect->bottom <= size.height) {
    display_.content = {std::max(rect->left, 0), std::max(rect->top, 0), size.width - rect->right,
                        size.height - rect->bottom};
  }
  runtime_.activity_resized(id_, size, display_);
}

}  // namespace reprise::android
