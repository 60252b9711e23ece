#pragma once

// Stalls a role of any Reprise game inside a call that it makes anyway: each role gives ATrace the
// name of its work as it begins it. Thread: any.

#include <chrono>
#include <string_view>

namespace reprise::sim {

// `role` is "game", "render" or "init". Stalls that have yet to strike add up.
void stall_role(std::string_view role, std::chrono::nanoseconds duration);
bool role_stall_is_pending(std::string_view role);

// Sleeps if the role that does this work is to be stalled.
void begin_work(std::string_view section);

}  // namespace reprise::sim
