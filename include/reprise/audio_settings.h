#pragma once

#include <string>
#include <vector>

namespace reprise {

enum class AudioFocus { Gain, Loss, Transient, Duck };

struct AudioSettings {
  // Tried in order, and then the null device. Empty leaves the order to the host.
  std::vector<std::string> backends;
};

}  // namespace reprise
