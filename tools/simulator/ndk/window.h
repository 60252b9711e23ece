#pragma once

#include <android/native_window.h>

#include <chrono>

#include "reprise/size.h"

namespace reprise::sim {

// Its frames are reported as those of the activity with this number.
ANativeWindow* make_activity_window(Size size, int activity);

// From now on, no frame is seen before this time, and each replaces the older ones in the queue.
void set_presentation_time(ANativeWindow* window, std::chrono::nanoseconds time);

// Drawing that fails early is still a violation after the window-destroyed callback.
void note_attempt_to_draw(ANativeWindow* window, const char* call);

// The next swap or present sticks for so long, inside the call.
void stall_next_swap(std::chrono::nanoseconds duration);
// The next frame sticks where it begins, and so has its swap still to come. In a game that makes
// none of the calls that begin one, the second swap from now does.
void stall_next_draw(std::chrono::nanoseconds duration);
// Whether either has yet to strike.
bool frame_stall_is_pending();
// If so, the game should soon draw again.
bool has_drawn_lately();

}  // namespace reprise::sim
