#pragma once

// The panel, which has two modes: 60 Hz and its highest rate. One below 65 Hz has that alone.
// Thread: any.

#include <chrono>
#include <vector>

#include "simulator/standalone.h"

namespace reprise::sim {

// Zero withdraws the window's request. Of several windows, the one that asks for most decides.
void request_frame_rate(const ANativeWindow* window, float hertz);

double refresh_rate();
// Of its modes, rising.
std::vector<float> refresh_rates();
std::chrono::nanoseconds vsync_period();

}  // namespace reprise::sim
