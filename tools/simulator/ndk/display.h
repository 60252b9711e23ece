#pragma once

// The panel, which has two modes: 60 Hz and its highest rate. Thread: any.

#include <chrono>

struct ANativeWindow;

namespace reprise::sim {

void set_highest_refresh_rate(int hertz);
// Zero withdraws the window's request. Of several windows, the one that asks for most decides.
void request_frame_rate(const ANativeWindow* window, float hertz);

int refresh_rate();
std::chrono::nanoseconds vsync_period();

}  // namespace reprise::sim
