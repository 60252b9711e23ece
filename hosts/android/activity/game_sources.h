#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "reprise/android.h"
#include "reprise/files.h"
#include "settings/settings_reader.h"

// Where an Android game's files and settings come from.
namespace reprise::android {

// Mounts the APK's assets, then the newest main and the newest patch OBB file in `obb_folder` that
// can be read. Returns those that could not.
Result<std::vector<SkippedFile>> mount_game_files(std::shared_ptr<const Mount> assets,
                                                  const std::string& obb_folder, Files& files);

// Applies reprise.toml, then the command-line file, then `arguments`. Relative folders end up in
// the app's own storage.
Result<> load_game_settings(const Mount& assets, const Process& process, const DeviceFacts& device,
                            std::string_view arguments, Settings& settings);

}  // namespace reprise::android
