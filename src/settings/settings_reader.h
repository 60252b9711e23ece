#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "reprise/files.h"
#include "reprise/result.h"
#include "reprise/settings.h"

// Each function applies all that its source says or, on an error, nothing. A source holds at most
// 64 KiB. An error names the source, the line and the cause.
namespace reprise {

// What a rule in reprise.toml is matched against. Off Android, only a rule for model "*" matches.
struct DeviceFacts {
  std::string model;
  int api_level = 0;
  // Starts the GPU's driver, so it is called only for a rule that names a GPU. May be null.
  std::function<std::string()> find_gpu_name;
};

Result<> apply_settings_file(const File& toml, const DeviceFacts& device, Settings& settings);
// Applies the mount's reprise.toml, if it has one.
Result<> apply_settings_in(const Mount& mount, const DeviceFacts& device, Settings& settings);

// Launch arguments, such as: --threads=single --gpu vulkan --game.name="Ann Lee"
Result<> apply_arguments(std::string_view text, Settings& settings);
// The same, on any number of lines, with # comments.
Result<> apply_arguments_file(const File& file, Settings& settings);

}  // namespace reprise
