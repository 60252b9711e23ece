#include "android/phone/permissions.h"

#include <android/looper.h>
#include <sys/timerfd.h>

#include <utility>

#include "android/activity/activity_host.h"
#include "android/activity/java_scope.h"

namespace reprise::android {
namespace {

constexpr int kRequestCode = 0x5250;
// Android pauses an activity as it starts another over it. With no pause by then, it has answered
// without a dialog.
constexpr int kPauseWaitSeconds = 1;

// Before API 33 it is no permission, but a switch in the system's settings.
bool is_notification_switch(std::string_view name) {
  return name == permission::kNotifications && process().api_level < 33;
}

}  // namespace

bool is_granted(std::string_view permission) {
  JavaScope java(jni());
  jobject context = activity_host().application();
  if (is_notification_switch(permission)) {
    return java.call(java.service(context, "notification"), "areNotificationsEnabled", "()Z").z !=
           0;
  }
  const int answer =
      java.call(context, "checkSelfPermission", "(Ljava/lang/String;)I", java.string(permission)).i;
  return answer == 0 && java.thrown().empty();
}

void PermissionRequests::add(std::string name, PhoneBase::Ticket ticket) {
  requests_.push_back({std::move(name), ticket});
  advance();
}

void PermissionRequests::clear() {
  requests_.clear();
  dialog_ = Dialog::None;
  if (timer_ >= 0) set_timer(0);
}

void PermissionRequests::advance() {
  const Activity* activity = activity_host().current_on_ui_thread();
  if (dialog_ == Dialog::Asked && (activity == nullptr || !activity->is_resumed())) {
    dialog_ = Dialog::MayHaveGone;
    set_timer(0);
  }
  // An activity that is recreated under the dialog is resumed for a moment, but gets no focus.
  if (activity == nullptr || !activity->is_resumed() || !activity->has_focus()) return;
  while (!requests_.empty() && dialog_ != Dialog::Asked) {
    const Request& first = requests_.front();
    const bool granted = is_granted(first.name);
    if (!granted && dialog_ == Dialog::None && ask(*activity, first.name)) {
      dialog_ = Dialog::Asked;
      return set_timer(kPauseWaitSeconds);
    }
    const Error refusal{ErrorCode::Denied, first.name + " was refused, or is not in the manifest"};
    phone_.answer(first.ticket, granted ? Result<std::string>("") : refusal);
    requests_.pop_front();
    dialog_ = Dialog::None;
  }
}

bool PermissionRequests::ask(const Activity& activity, const std::string& name) {
  if (is_notification_switch(name)) return false;
  JavaScope java(jni());
  java.call(activity.object().get(), "requestPermissions", "([Ljava/lang/String;I)V",
            java.array_of(name), kRequestCode);
  if (!java.thrown().empty()) logcat().warning("phone: " + java.thrown());
  return java.thrown().empty();
}

void PermissionRequests::set_timer(int seconds) {
  if (timer_ < 0) {
    timer_ = timerfd_create(CLOCK_MONOTONIC, TFD_CLOEXEC | TFD_NONBLOCK);
    const auto expired = [](int /*descriptor*/, int /*events*/, void* user) {
      auto& self = *static_cast<PermissionRequests*>(user);
      itimerspec left{};
      timerfd_gettime(self.timer_, &left);
      if (left.it_value.tv_sec != 0 || left.it_value.tv_nsec != 0) return 1;  // Set again since.
      self.set_timer(0);
      if (self.dialog_ == Dialog::Asked) self.dialog_ = Dialog::MayHaveGone;
      self.advance();
      return 1;
    };
    ALooper_addFd(activity_host().ui_looper(), timer_, ALOOPER_POLL_CALLBACK, ALOOPER_EVENT_INPUT,
                  expired, this);
  }
  const itimerspec time{.it_value = {.tv_sec = seconds}};
  timerfd_settime(timer_, 0, &time, nullptr);
}

}  // namespace reprise::android
