#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "simulator/link/message.h"
#include "simulator/scenario/step.h"

namespace reprise::sim {

// Plays the steps. If they fail as the original did, returns how many were needed for it.
// Thread: several at once.
using Reproduce = std::function<std::optional<std::size_t>(const std::vector<Step>&)>;

// Leaves out steps for as long as the failure stays and the order is one that Android could
// produce, until no single step can go or `deadline` has passed.
std::vector<Step> shrink(std::vector<Step> steps, const Reproduce& reproduce, int jobs,
                         Clock::time_point deadline);

}  // namespace reprise::sim
