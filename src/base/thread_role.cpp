#include "base/thread_role.h"

namespace reprise {
namespace {

thread_local unsigned current_roles = 0;

unsigned bit(Role role) { return 1U << static_cast<unsigned>(role); }

}  // namespace

RoleScope::RoleScope(std::initializer_list<Role> roles) : outer_roles_(current_roles) {
  current_roles = 0;
  for (const Role role : roles) current_roles |= bit(role);
}

RoleScope::~RoleScope() { current_roles = outer_roles_; }

bool plays(Role role) { return (current_roles & bit(role)) != 0; }

const char* role_name(Role role) {
  switch (role) {
    case Role::Event:
      return "event";
    case Role::Game:
      return "game";
    case Role::Render:
      return "render";
    case Role::Rhi:
      return "rhi";
  }
  return "unknown";
}

}  // namespace reprise
