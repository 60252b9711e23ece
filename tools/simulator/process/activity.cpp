#include "simulator/process/activity.h"

#include <algorithm>

#include "simulator/standalone.h"

namespace reprise::sim {

bool Activity::game_holds_window() const {
  return std::any_of(every_window_.begin(), every_window_.end(), [&](ANativeWindow* window) {
    return reference_count(window) > (window == window_ ? 1 : 0) || has_producer(window);
  });
}

}  // namespace reprise::sim
