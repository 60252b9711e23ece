#include "android/phone/window_wishes.h"

#include "android/activity/java_scope.h"
#include "android/services/android_host.h"

namespace reprise::android {
namespace {

void keep_screen_on(JavaScope& java, jobject window, bool on) {
  constexpr int kKeepScreenOn = 0x80;
  java.call(window, on ? "addFlags" : "clearFlags", "(I)V", kKeepScreenOn);
}

void set_immersive(JavaScope& java, jobject window, bool immersive) {
  jobject view = java.call(window, "getDecorView", "()Landroid/view/View;").l;
  if (process().api_level < 30) {
    // SYSTEM_UI_FLAG_: IMMERSIVE_STICKY, FULLSCREEN and HIDE_NAVIGATION, and the three for LAYOUT.
    constexpr int kFlags = 0x1000 | 0x4 | 0x2 | 0x400 | 0x200 | 0x100;
    const int others = java.call(view, "getSystemUiVisibility", "()I").i & ~kFlags;
    java.call(view, "setSystemUiVisibility", "(I)V", immersive ? others | kFlags : others);
    return;
  }
  constexpr int kStatusAndNavigationBars = 0x1 | 0x2;
  constexpr int kShowTransientBarsBySwipe = 2;
  constexpr int kDefaultBehaviour = 1;
  jobject bars =
      java.call(view, "getWindowInsetsController", "()Landroid/view/WindowInsetsController;").l;
  java.call(bars, "setSystemBarsBehavior", "(I)V",
            immersive ? kShowTransientBarsBySwipe : kDefaultBehaviour);
  java.call(bars, immersive ? "hide" : "show", "(I)V", kStatusAndNavigationBars);
}

void set_cutout(JavaScope& java, jobject window, CutoutMode mode) {
  constexpr int kShortEdges = 1;
  constexpr int kNever = 2;
  constexpr int kAlways = 3;
  const int under = process().api_level < 30 ? kShortEdges : kAlways;
  const int wanted = mode == CutoutMode::Avoid ? kNever : under;
  jobject attributes =
      java.call(window, "getAttributes", "()Landroid/view/WindowManager$LayoutParams;").l;
  if (java.get_int(attributes, "layoutInDisplayCutoutMode") == wanted) return;
  java.set_int(attributes, "layoutInDisplayCutoutMode", wanted);
  java.call(window, "setAttributes", "(Landroid/view/WindowManager$LayoutParams;)V", attributes);
}

void set_orientation(JavaScope& java, jobject activity, ScreenOrientation orientation) {
  // SCREEN_ORIENTATION_: FULL_USER, USER_PORTRAIT, USER_LANDSCAPE and LOCKED.
  constexpr int kRequests[] = {13, 12, 11, 14};
  const int wanted = kRequests[static_cast<int>(orientation)];
  if (java.call(activity, "getRequestedOrientation", "()I").i == wanted) return;
  java.call(activity, "setRequestedOrientation", "(I)V", wanted);
}

// The window's own list, since a NativeActivity draws no views. It needs an attached window.
void exclude_gestures(JavaScope& java, jobject window, const std::vector<ScreenArea>& areas,
                      const Activity& activity) {
  if (!activity.has_window()) return;
  jobject list = java.make("java/util/ArrayList", "()V");
  for (const ScreenArea& area : areas) {
    const int left = area.x + activity.origin().left;
    const int top = area.y + activity.origin().top;
    java.call(list, "add", "(Ljava/lang/Object;)Z",
              java.make("android/graphics/Rect", "(IIII)V", left, top, left + area.width,
                        top + area.height));
  }
  java.call(window, "setSystemGestureExclusionRects", "(Ljava/util/List;)V", list);
}

}  // namespace

void apply_wishes(const WindowWishes& wishes, const Activity& activity) {
  jobject object = activity.object().get();
  // One that Android refuses must not keep the others from being granted.
  const auto apply = [object](const auto& wish, const auto& grant) {
    if (!wish) return;
    JavaScope java(jni());
    grant(java, java.call(object, "getWindow", "()Landroid/view/Window;").l, *wish);
    if (!java.thrown().empty()) logcat().warning("phone: " + java.thrown());
  };
  apply(wishes.keep_screen_on, keep_screen_on);
  apply(wishes.immersive, set_immersive);
  apply(wishes.cutout, set_cutout);
  apply(wishes.orientation, [object](JavaScope& java, jobject /*window*/, ScreenOrientation wish) {
    set_orientation(java, object, wish);
  });
  apply(wishes.gesture_exclusion, [&activity](JavaScope& java, jobject window, const auto& areas) {
    exclude_gestures(java, window, areas, activity);
  });
}

}  // namespace reprise::android
