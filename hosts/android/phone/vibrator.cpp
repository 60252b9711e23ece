#include "android/phone/vibrator.h"

#include "android/activity/activity_host.h"
#include "android/activity/java_scope.h"
#include "android/phone/permissions.h"

namespace reprise::android {
namespace {

// The application's, since only the Vibrator that began a vibration can cancel it.
jobject vibrator(JavaScope& java) {
  return java.service(activity_host().application(), "vibrator");
}

// So that the player's setting for games and media applies, and not the one for touch feedback.
jobject game_usage(JavaScope& java) {
  constexpr int kUsageGame = 14;
  jobject builder = java.make("android/media/AudioAttributes$Builder", "()V");
  java.call(builder, "setUsage", "(I)Landroid/media/AudioAttributes$Builder;", kUsageGame);
  return java.call(builder, "build", "()Landroid/media/AudioAttributes;").l;
}

jobject effect_of(JavaScope& java, const Vibration& vibration) {
  constexpr const char* kType = "android/os/VibrationEffect";
  if (vibration.effect && process().api_level >= 29) {
    constexpr int kEffects[] = {2, 0, 5, 1};  // EFFECT_: TICK, CLICK, HEAVY_CLICK, DOUBLE_CLICK.
    return java
        .call_static(kType, "createPredefined", "(I)Landroid/os/VibrationEffect;",
                     kEffects[static_cast<int>(*vibration.effect)])
        .l;
  }
  return java
      .call_static(kType, "createOneShot", "(JI)Landroid/os/VibrationEffect;",
                   jlong{vibration.milliseconds}, vibration.amplitude)
      .l;
}

}  // namespace

Vibration vibration_of(Haptic effect) {
  constexpr int kMilliseconds[] = {10, 20, 40, 80};
  return {kMilliseconds[static_cast<int>(effect)], 255, effect};
}

Result<> check_vibrator() {
  JavaScope java(jni());
  if (java.call(vibrator(java), "hasVibrator", "()Z").z == JNI_FALSE) {
    return Error{ErrorCode::Unsupported, "this device has no vibrator"};
  }
  if (is_granted("android.permission.VIBRATE")) return {};
  return Error{ErrorCode::Denied, "the manifest lacks android.permission.VIBRATE"};
}

void play_vibration(const Vibration& vibration) {
  JavaScope java(jni());
  if (vibration.milliseconds == 0) {
    java.call(vibrator(java), "cancel", "()V");
  } else if (process().api_level < 26) {
    java.call(vibrator(java), "vibrate", "(JLandroid/media/AudioAttributes;)V",
              jlong{vibration.milliseconds}, game_usage(java));
  } else {
    java.call(vibrator(java), "vibrate",
              "(Landroid/os/VibrationEffect;Landroid/media/AudioAttributes;)V",
              effect_of(java, vibration), game_usage(java));
  }
  if (!java.thrown().empty()) logcat().warning("phone: " + java.thrown());
}

}  // namespace reprise::android
