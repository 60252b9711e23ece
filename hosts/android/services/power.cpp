#include "android/services/power.h"

#include <algorithm>
#include <utility>

#include "android/services/optional_symbol.h"

namespace reprise::android {
namespace {

std::int64_t nanoseconds(Clock::duration time) {
  return std::max<std::int64_t>(std::chrono::nanoseconds(time).count(), 1);
}

class PerformanceHints final : public WorkHints {
 public:
  PerformanceHints(std::span<const std::int32_t> threads, Clock::duration target)
      : target_(target) {
    using Create = void*(void*, const std::int32_t*, std::size_t, std::int64_t);
    auto* get_manager = optional_symbol<void*()>("APerformanceHint_getManager");
    void* manager = get_manager != nullptr ? get_manager() : nullptr;
    if (manager == nullptr) return;
    session_ = optional_symbol<Create>("APerformanceHint_createSession")(
        manager, threads.data(), threads.size(), nanoseconds(target));
  }
  ~PerformanceHints() override {
    if (is_open()) optional_symbol<void(void*)>("APerformanceHint_closeSession")(session_);
  }
  PerformanceHints(const PerformanceHints&) = delete;
  PerformanceHints& operator=(const PerformanceHints&) = delete;

  bool is_open() const { return session_ != nullptr; }

  void report(Clock::duration work, Clock::duration target) override {
    // A new target is a call into another process, and a measured period wavers.
    if (std::chrono::abs(target - target_) > target / 8) {
      target_ = target;
      set_target_(session_, nanoseconds(target));
    }
    report_(session_, nanoseconds(work));
  }

 private:
  using Tell = int(void*, std::int64_t);

  Tell* set_target_ = optional_symbol<Tell>("APerformanceHint_updateTargetWorkDuration");
  Tell* report_ = optional_symbol<Tell>("APerformanceHint_reportActualWorkDuration");
  Clock::duration target_;
  void* session_ = nullptr;
};

}  // namespace

ThermalStatus read_thermal_status() {
  auto* acquire = optional_symbol<void*()>("AThermal_acquireManager");
  void* manager = acquire != nullptr ? acquire() : nullptr;
  if (manager == nullptr) return ThermalStatus::None;
  const int status = optional_symbol<int(void*)>("AThermal_getCurrentThermalStatus")(manager);
  optional_symbol<void(void*)>("AThermal_releaseManager")(manager);
  // An error is -1.
  return static_cast<ThermalStatus>(
      std::clamp(status, 0, static_cast<int>(ThermalStatus::Shutdown)));
}

std::unique_ptr<WorkHints> open_work_hints(std::span<const std::int32_t> threads,
                                           Clock::duration target) {
  auto hints = std::make_unique<PerformanceHints>(threads, target);
  return hints->is_open() ? std::move(hints) : nullptr;
}

}  // namespace reprise::android
