#pragma once

#include <string>
#include <vector>

#include "desktop/desktop.h"
#include "reprise/result.h"

namespace reprise::cli {

// The flags of `reprise play` that say how the model is shown.
struct LookFlags {
  std::string camera;
  std::string environment;
  bool sky = false;
  std::string background;
  bool no_shadows = false;
  bool ground_shadow = false;
  std::string variant;
  std::string animation;
  std::string animations;
  std::vector<std::string> wear;
};

Result<> check_look(const LookFlags& flags);
// After the model has been asked for, since a variant and an animation belong to it.
Result<> apply_look(const LookFlags& flags, desktop::Desktop& desktop);

}  // namespace reprise::cli
