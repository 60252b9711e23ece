#pragma once

#include <memory>

#include "engine/host.h"

namespace reprise {

// Stands in for a display that refreshes 60 times a second.
std::unique_ptr<EventPump> make_timer_pump();

}  // namespace reprise
