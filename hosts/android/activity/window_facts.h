#pragma once

#include <optional>
#include <vector>

#include "reprise/android.h"
#include "reprise/display.h"

// What no callback tells, asked of the activity's Java object. It needs none of Reprise's Java.
// Thread: UI.
namespace reprise::android {

struct WindowInsets {
  Insets safe_area;
  Insets keyboard;

  bool operator==(const WindowInsets&) const = default;
};

// The larger of each side.
Insets outermost(const Insets& a, const Insets& b);

// Nothing until the activity's view is in a window.
std::optional<WindowInsets> read_window_insets(JNIEnv* env, jobject activity, int api_level);

// Of the activity's display at its present resolution, rising.
std::vector<float> read_refresh_rates(JNIEnv* env, jobject activity);

// Whether it shares the screen with another window, which may have the focus, and no lock screen
// hides the two.
bool is_visible_beside_another(JNIEnv* env, jobject activity);

}  // namespace reprise::android
