#pragma once

#include <cstdint>
#include <memory>
#include <span>

#include "host/platform_services.h"

namespace reprise::android {

// None before API 30.
ThermalStatus read_thermal_status();
// For the threads with these ids. Null before API 33, and on a phone that takes no hints.
std::unique_ptr<WorkHints> open_work_hints(std::span<const std::int32_t> threads,
                                           Clock::duration target);

}  // namespace reprise::android
