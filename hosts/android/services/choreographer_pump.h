#pragma once

#include <memory>

#include "host/event_pump.h"

namespace reprise::android {

// Sleeps in the calling thread's looper, and follows its Choreographer. With none, a timer serves.
std::unique_ptr<EventPump> make_choreographer_pump();

}  // namespace reprise::android
