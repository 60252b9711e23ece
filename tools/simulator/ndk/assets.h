#pragma once

#include <android/asset_manager.h>

namespace reprise::sim {

// Serves the folder that `--assets` names; without that flag it is empty.
AAssetManager* app_asset_manager();

}  // namespace reprise::sim
