#pragma once

#include <optional>
#include <vector>

#include "android/activity/activity.h"
#include "reprise/phone.h"

namespace reprise::android {

// What a game has asked of its window. What it has not set stays as the manifest has it.
struct WindowWishes {
  std::optional<bool> keep_screen_on;
  std::optional<bool> immersive;
  std::optional<CutoutMode> cutout;
  std::optional<ScreenOrientation> orientation;
  std::optional<std::vector<ScreenArea>> gesture_exclusion;
};

// UI thread. Each is within the API level: see AndroidPhone.
void apply_wishes(const WindowWishes& wishes, const Activity& activity);

}  // namespace reprise::android
