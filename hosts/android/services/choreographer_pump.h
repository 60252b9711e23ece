#pragma once

#include <memory>

#include "engine/host.h"

namespace reprise::android {

// Sleeps in the calling thread's looper, and follows its Choreographer. Null if it has none.
std::unique_ptr<EventPump> make_choreographer_pump();

}  // namespace reprise::android
