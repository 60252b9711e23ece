#pragma once

#include <cassert>
#include <initializer_list>

#include "reprise/role.h"

namespace reprise {

// While it lives, the calling thread plays these roles and no other.
class RoleScope {
 public:
  RoleScope(std::initializer_list<Role> roles);
  ~RoleScope();
  RoleScope(const RoleScope&) = delete;
  RoleScope& operator=(const RoleScope&) = delete;

 private:
  unsigned outer_roles_;
};

bool plays(Role role);

// A role, not a thread: a layout may put several roles on one thread.
inline void assert_on([[maybe_unused]] Role role) { assert(plays(role)); }

// In lower case, as settings and logs spell it.
const char* role_name(Role role);

}  // namespace reprise
