#pragma once

#include <string>

#include "desktop/desktop.h"

namespace reprise::cli {

// By its path in the operating system. What it refers to must lie in its folder.
Result<ModelSource> file_source(const std::string& path);
Result<> open_model_file(Runtime& runtime, const std::string& path);

// Drives the engine as a host app does, by the script at `path`, or by standard input for "-".
Result<> play_script(desktop::Desktop& desktop, const std::string& path);

}  // namespace reprise::cli
