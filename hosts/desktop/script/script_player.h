#pragma once

#include <functional>
#include <string>

#include "desktop/desktop.h"

namespace reprise::desktop {

using OpenModel = std::function<Result<>(const std::string& path)>;

// Drives the engine as a host app does, by the script at `path`, or by standard input for "-".
// `open` does the step of that name. Without it this is a game, which starts before the first step.
Result<> play_script(Desktop& desktop, const std::string& path, const OpenModel& open = {});

}  // namespace reprise::desktop
