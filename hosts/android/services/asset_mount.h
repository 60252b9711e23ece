#pragma once

#include <memory>

#include "reprise/files.h"

struct AAssetManager;

namespace reprise::android {

// The APK's assets. The mount and its files hold `owner`, which must keep the Java AssetManager
// alive: a global reference.
std::shared_ptr<Mount> asset_mount(AAssetManager* assets, std::shared_ptr<const void> owner);

}  // namespace reprise::android
