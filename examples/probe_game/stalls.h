#pragma once

#include <reprise/engine.h>

// Obeys the simulator's `stall` steps, which arrive on the UI thread.
namespace stalls {

// Game role: call both from App::start and App::quit. The first sleeps through `stall init`.
void game_started(reprise::Engine& engine);
void game_quit();

}  // namespace stalls
