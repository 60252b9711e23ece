#include "simulator/ndk/role_stalls.h"

#include <atomic>
#include <cstdint>
#include <thread>

namespace reprise::sim {
namespace {

// Relaxed, so that they put no order on the game's threads that a sanitizer would believe.
constexpr auto relaxed = std::memory_order_relaxed;

std::atomic<std::int64_t>& pending_ns(std::string_view role) {
  static std::atomic<std::int64_t> roles[3];
  return roles[role == "game" ? 0 : role == "render" ? 1 : 2];
}

struct Work {
  std::string_view section, role;
};

constexpr Work works[] = {{"game", "init"},   {"tick", "game"},    {"snapshot", "game"},
                          {"resume", "game"}, {"suspend", "game"}, {"save", "game"},
                          {"quit", "game"},   {"record", "render"}};

}  // namespace

void stall_role(std::string_view role, std::chrono::nanoseconds duration) {
  pending_ns(role).fetch_add(duration.count(), relaxed);
}

bool role_stall_is_pending(std::string_view role) { return pending_ns(role).load(relaxed) > 0; }

void begin_work(std::string_view section) {
  for (const Work& work : works) {
    if (work.section != section) continue;
    std::this_thread::sleep_for(
        std::chrono::nanoseconds(pending_ns(work.role).exchange(0, relaxed)));
  }
}

}  // namespace reprise::sim
