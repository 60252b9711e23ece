#pragma once

#include "reprise/result.h"
#include "simulator/runner/options.h"
#include "simulator/runner/outcome.h"
#include "simulator/scenario/scenario.h"
#include "trace/timeline.h"

namespace reprise::sim {

struct Observers {
  bool echo_log = false;
  Timeline* timeline = nullptr;
};

// Plays a scenario in processes of its own. An error is bad input, not the game's failure.
// Thread: any, several at once.
Result<Outcome> play(const Scenario& scenario, const Options& options, Observers observers = {});

}  // namespace reprise::sim
