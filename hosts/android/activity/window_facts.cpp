#include "android/activity/window_facts.h"

#include <algorithm>
#include <string>
#include <utility>

#include "android/activity/java.h"

namespace reprise::android {
namespace {

// Of WindowInsets.Type: the status, navigation and caption bars, and the cut-out; the keyboard.
constexpr jint kCoveringTypes = 0x01 | 0x02 | 0x04 | 0x80;
constexpr jint kKeyboardType = 0x08;

Insets insets_of_types(JNIEnv* env, jobject window_insets, jint types) {
  const JavaRef sides =
      call_getter(env, window_insets, "getInsets", "(I)Landroid/graphics/Insets;", {.i = types});
  const auto side = [&](const char* name) { return get_int_field(env, sides.get(), name); };
  return {side("left"), side("top"), side("right"), side("bottom")};
}

Insets four_getters(JNIEnv* env, jobject object, const std::string& prefix) {
  const auto side = [&](const char* name) { return ask_int(env, object, (prefix + name).c_str()); };
  return {side("Left"), side("Top"), side("Right"), side("Bottom")};
}

// The system window insets include the keyboard, and the stable ones do not.
WindowInsets insets_before_api_30(JNIEnv* env, jobject window_insets, int api_level) {
  WindowInsets insets{.safe_area = four_getters(env, window_insets, "getSystemWindowInset")};
  const int bar = ask_int(env, window_insets, "getStableInsetBottom");
  if (insets.safe_area.bottom > bar)
    insets.keyboard.bottom = std::exchange(insets.safe_area.bottom, bar);
  if (api_level < 28) return insets;
  const JavaRef cutout =
      call_getter(env, window_insets, "getDisplayCutout", "()Landroid/view/DisplayCutout;");
  insets.safe_area = outermost(insets.safe_area, four_getters(env, cutout.get(), "getSafeInset"));
  return insets;
}

}  // namespace

Insets outermost(const Insets& a, const Insets& b) {
  return {std::max(a.left, b.left), std::max(a.top, b.top), std::max(a.right, b.right),
          std::max(a.bottom, b.bottom)};
}

std::optional<WindowInsets> read_window_insets(JNIEnv* env, jobject activity, int api_level) {
  const JavaRef window = call_getter(env, activity, "getWindow", "()Landroid/view/Window;");
  const JavaRef view = call_getter(env, window.get(), "getDecorView", "()Landroid/view/View;");
  const JavaRef insets =
      call_getter(env, view.get(), "getRootWindowInsets", "()Landroid/view/WindowInsets;");
  if (!insets) return std::nullopt;
  if (api_level < 30) return insets_before_api_30(env, insets.get(), api_level);
  return WindowInsets{insets_of_types(env, insets.get(), kCoveringTypes),
                      insets_of_types(env, insets.get(), kKeyboardType)};
}

std::vector<float> read_refresh_rates(JNIEnv* env, jobject activity) {
  const JavaRef manager =
      call_getter(env, activity, "getWindowManager", "()Landroid/view/WindowManager;");
  const JavaRef display =
      call_getter(env, manager.get(), "getDefaultDisplay", "()Landroid/view/Display;");
  const JavaRef listed = call_getter(env, display.get(), "getSupportedRefreshRates", "()[F");
  if (!listed) return {};
  auto* array = static_cast<jfloatArray>(listed.get());
  std::vector<float> rates(env->GetArrayLength(array));
  env->GetFloatArrayRegion(array, 0, static_cast<jsize>(rates.size()), rates.data());
  std::ranges::sort(rates);
  return rates;
}

bool is_visible_beside_another(JNIEnv* env, jobject activity) {
  if (!ask_boolean(env, activity, "isInMultiWindowMode")) return false;
  jstring name = env->NewStringUTF("keyguard");
  const JavaRef keyguard = call_getter(env, activity, "getSystemService",
                                       "(Ljava/lang/String;)Ljava/lang/Object;", {.l = name});
  env->DeleteLocalRef(name);
  return !ask_boolean(env, keyguard.get(), "isKeyguardLocked");
}

}  // namespace reprise::android
