// The thermal status, and performance hints, which only reach the log.
#include "simulator/ndk/power.h"

#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <cstdint>
#include <mutex>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "simulator/extension.h"

struct AThermalManager {};
struct APerformanceHintManager {};
struct APerformanceHintSession {
  std::int64_t reports = 0;
};

namespace {

std::atomic<int> thermal_status = 0;

using ThermalListener = std::pair<void (*)(void* data, int status), void*>;
std::mutex listeners_mutex;

std::vector<ThermalListener>& thermal_listeners() {
  static auto* const listeners = new std::vector<ThermalListener>;
  return *listeners;
}

void log_hint(const std::string& text) { reprise::sim::log_line("PerformanceHint", text); }

std::string in_ms(std::int64_t nanoseconds) {
  return std::to_string((nanoseconds + 500'000) / 1'000'000) + " ms";
}

}  // namespace

void reprise::sim::set_thermal_status(int status) {
  if (thermal_status.exchange(status) == status) return;
  const std::lock_guard lock(listeners_mutex);
  for (const auto& [tell, data] : thermal_listeners()) tell(data, status);
}

extern "C" {

AThermalManager* AThermal_acquireManager() { return new AThermalManager; }
void AThermal_releaseManager(AThermalManager* manager) { delete manager; }
int AThermal_getCurrentThermalStatus(AThermalManager* /*manager*/) { return thermal_status; }

int AThermal_registerThermalStatusListener(AThermalManager* /*manager*/,
                                           ThermalListener::first_type tell, void* data) {
  const std::lock_guard lock(listeners_mutex);
  if (std::ranges::count(thermal_listeners(), ThermalListener(tell, data)) > 0) return EINVAL;
  thermal_listeners().emplace_back(tell, data);
  reprise::sim::log_line("Thermal", "a listener is registered");
  return 0;
}

int AThermal_unregisterThermalStatusListener(AThermalManager* /*manager*/,
                                             ThermalListener::first_type tell, void* data) {
  const std::lock_guard lock(listeners_mutex);
  if (std::erase(thermal_listeners(), ThermalListener(tell, data)) == 0) return EINVAL;
  reprise::sim::log_line("Thermal", "a listener is unregistered");
  return 0;
}

APerformanceHintManager* APerformanceHint_getManager() {
  static APerformanceHintManager manager;
  return &manager;
}

// As on Android, every thread must be a live one of this process.
APerformanceHintSession* APerformanceHint_createSession(APerformanceHintManager* /*manager*/,
                                                        const std::int32_t* threads,
                                                        std::size_t count, std::int64_t target) {
  for (const std::int32_t thread : std::span(threads, count)) {
    if (access(("/proc/self/task/" + std::to_string(thread)).c_str(), F_OK) != 0) return nullptr;
  }
  if (count == 0 || target <= 0) return nullptr;
  log_hint("a session for " + std::to_string(count) + " threads, with a target of " +
           in_ms(target));
  return new APerformanceHintSession;
}

int APerformanceHint_updateTargetWorkDuration(APerformanceHintSession* /*session*/,
                                              std::int64_t target) {
  if (target <= 0) return EINVAL;
  log_hint("a new target of " + in_ms(target));
  return 0;
}

int APerformanceHint_reportActualWorkDuration(APerformanceHintSession* session, std::int64_t work) {
  if (work <= 0) return EINVAL;
  if (++session->reports == 1) log_hint("the first work is reported");
  return 0;
}

void APerformanceHint_closeSession(APerformanceHintSession* session) {
  log_hint("the session is closed");
  delete session;
}

}  // extern "C"
