#pragma once

#include <android/looper.h>

namespace reprise::sim {

// Gives the calling thread the UI thread's looper, whose callbacks are timed. Returns a descriptor
// that is readable whenever the looper has work.
int prepare_ui_looper();

}  // namespace reprise::sim
