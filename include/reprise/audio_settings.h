#pragma once

#include <string>
#include <vector>

#include "reprise/mixer_settings.h"

namespace reprise {

struct AudioSettings {
  // Tried in order, and then the null device. Empty leaves the order to the host.
  std::vector<std::string> backends;
  // Above 0, a thread mixes this far ahead of the device: more delay, but a slow block no longer
  // crackles. At most 500.
  int mix_ahead_ms = 0;
  // A stream whose callbacks stop for this long is reopened. The limit grows by itself on a device
  // that is uneven. From 10 to 10000.
  int stall_ms = 50;

  MixerSettings mixer;
};

}  // namespace reprise
