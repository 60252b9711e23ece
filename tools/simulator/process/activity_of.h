#pragma once

#include <algorithm>
#include <array>
#include <string>
#include <utility>

#include "simulator/extension.h"
#include "simulator/ndk/assets.h"
#include "simulator/ndk/device.h"
#include "simulator/ndk/java_vm.h"
#include "simulator/ndk/window.h"
#include "simulator/process/activity.h"
#include "simulator/standalone.h"

namespace reprise::sim {

inline const char* data_path(const char* folder) {
  return (new std::string(flag_value("--data-dir") + "/" + folder))->c_str();
}

// What NativeActivity and GameActivity spell alike.
template <class Handle>
class ActivityOf : public Activity {
 public:
  ActivityOf(int number, const KeptWindow& kept) : number_(number) {
    handle_.status.focused = kept.focused;
    handle_.callbacks = &handle_.table;
    handle_.vm = java_vm();
    handle_.env = java_env();
    handle_.internalDataPath = data_path("files");
    handle_.externalDataPath = data_path("external");
    handle_.obbPath = data_path("obb");
    handle_.sdkVersion = api_level();
    handle_.assetManager = app_asset_manager();
  }

  template <class Entry>
  void create(Entry* entry, std::string saved_state) {
    call("create", entry, saved_state.empty() ? nullptr : saved_state.data(), saved_state.size());
    // The buffer was only lent.
    std::fill(saved_state.begin(), saved_state.end(), '\xdd');
  }

  void start() override { call("start", table().onStart); }
  void resume() override {
    call("resume", table().onResume);
    handle_.status.attached = true;
  }
  void pause() override { call("pause", table().onPause); }
  void stop() override { call("stop", table().onStop); }
  void config_changed() override { call("config_changed", table().onConfigurationChanged); }

  void set_focus(bool focused) override {
    handle_.status.focused = focused;
    call(focused ? "gained_focus" : "lost_focus", table().onWindowFocusChanged, focused);
  }

  void content_rect(const ARect& rect) override {
    call("content_rect", table().onContentRectChanged, &rect);
  }

  void destroy() override {
    if (window_ != nullptr) term_window();
    take_input_away();
    call("destroy", table().onDestroy);
    handle_.status.destroyed = true;
    if (status().keyboard_shown.exchange(false))
      device().change_insets(&ScreenInsets::keyboard, {});
  }

  void init_window(Size size) override {
    if (window_ != nullptr) term_window();
    window_ = every_window_.emplace_back(make_activity_window(size, number_));
    handle_.status.attached = true;
    call("init_window", table().onNativeWindowCreated, window_);
    lay_out(size);
  }

  void term_window() override {
    call("term_window", table().onNativeWindowDestroyed, window_);
    mark_window_destroyed(window_);
    ANativeWindow_release(std::exchange(window_, nullptr));
  }

  void window_resized(Size size) override {
    resize_window(window_, size);
    tell_of_resize(size);
    lay_out(size);
  }

  void redraw_needed() override {
    call("redraw_needed", table().onNativeWindowRedrawNeeded, window_);
  }

  ActivityStatus& status() const override { return handle_.status; }

  void set_keyboard_shown(bool shown) override {
    if (status().keyboard_shown.exchange(shown) == shown) return;
    log_line("InputMethod", shown ? "keyboard shown" : "keyboard hidden");
    device().change_insets(&ScreenInsets::keyboard, {0, 0, 0, shown ? size_.height * 2 / 5 : 0});
    keyboard_changed(shown);
  }

 protected:
  virtual void keyboard_changed(bool shown) = 0;

  // showSoftInput or hideSoftInputFromWindow.
  void ask_for_keyboard(bool shown) {
    editing_ = shown;
    if (shown && !status().focused) {
      return log_line("InputMethod", "ignoring showSoftInput: the window has no focus");
    }
    if (shown) {
      log_line("InputMethod", "editing inputType=" + std::to_string(status().input_type) +
                                  " action=" + std::to_string(soft_action()));
    }
    set_keyboard_shown(shown);
  }

  int soft_action() const { return status().ime_options & 0xff; }
  // In an editor of one line, Enter is an action.
  bool is_action_key(const AInputEvent& event) const {
    constexpr int multi_line = 0x20000;
    return (event.key_code == AKEYCODE_ENTER || event.key_code == AKEYCODE_NUMPAD_ENTER) &&
           (status().input_type & multi_line) == 0;
  }
  // Whether the editor took a key that came to it.
  bool type_key(const std::string& step, const AInputEvent& event) {
    return event.action == AKEY_EVENT_ACTION_DOWN &&
           status().editor.press(event.key_code, event.meta_state) && text_changed(step);
  }

  virtual void take_input_away() {}
  virtual void tell_of_resize(Size size) = 0;
  // The sides of the window that the content stays clear of.
  virtual ARect margins() const { return {}; }

  // Only a rectangle that has changed is reported, so none comes on the way back from Home.
  void lay_out(Size size) {
    const ARect sides = margins();
    const std::array rect{sides.left, sides.top, std::max(size.width - sides.right, sides.left),
                          std::max(size.height - sides.bottom, sides.top)};
    size_ = size;
    if (std::exchange(last_rect_, rect) != rect) content_rect({rect[0], rect[1], rect[2], rect[3]});
  }

  // A game may point `callbacks` at a table of its own.
  const auto& table() const { return *handle_.callbacks; }

  template <class Callback, class... Arguments>
  auto call(std::string_view name, Callback* callback, Arguments... arguments) {
    using Answer = decltype(callback(&handle_, arguments...));
    const UiCall timed(name);
    return callback != nullptr ? callback(&handle_, arguments...) : Answer();
  }

  Handle& handle_ = *new Handle{};
  Size size_;  // Of the last layout.

 private:
  int number_;
  std::array<int, 4> last_rect_{};
};

}  // namespace reprise::sim
