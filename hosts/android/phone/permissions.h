#pragma once

#include <deque>
#include <string>
#include <string_view>

#include "android/activity/activity.h"
#include "host/phone_base.h"

namespace reprise::android {

// Any thread.
bool is_granted(std::string_view permission);

// Asks for one permission at a time, as Android demands. Only a subclass of the activity is told
// the answer, so this reads it once the dialog, which pauses the activity, has gone.
// Thread: UI. Lifetime: the process's.
class PermissionRequests {
 public:
  explicit PermissionRequests(PhoneBase& phone) : phone_(phone) {}

  void add(std::string name, PhoneBase::Ticket ticket);
  void clear();
  // After each change of the current activity, or of its state.
  void advance();

 private:
  struct Request {
    std::string name;
    PhoneBase::Ticket ticket;
  };
  enum class Dialog { None, Asked, MayHaveGone };

  bool ask(const Activity& activity, const std::string& name);
  void set_timer(int seconds);

  PhoneBase& phone_;
  std::deque<Request> requests_;
  Dialog dialog_ = Dialog::None;  // Of the first request.
  int timer_ = -1;
};

}  // namespace reprise::android
