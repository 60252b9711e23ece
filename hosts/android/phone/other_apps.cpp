#include "android/phone/other_apps.h"

#include "android/activity/activity_host.h"
#include "android/activity/java_scope.h"

namespace reprise::android {
namespace {

// Before API 28 it can be made only on a thread with a looper.
jobject clipboard(JavaScope& java) {
  return java.service(activity_host().application(), "clipboard");
}

}  // namespace

Result<std::string> view_url(std::string_view url) {
  const Activity* activity = activity_host().current_on_ui_thread();
  // From API 29 Android would ignore it in silence.
  if (activity == nullptr || !activity->is_resumed()) {
    return Error{ErrorCode::WrongState, "open_url: the game is not in front"};
  }
  JavaScope java(jni());
  jobject parsed = java.call_static("android/net/Uri", "parse",
                                    "(Ljava/lang/String;)Landroid/net/Uri;", java.string(url))
                       .l;
  jobject intent = java.make("android/content/Intent", "(Ljava/lang/String;Landroid/net/Uri;)V",
                             java.string("android.intent.action.VIEW"),
                             java.call(parsed, "normalizeScheme", "()Landroid/net/Uri;").l);
  // Only an activity that is safe to reach from a web page answers to this.
  java.call(intent, "addCategory", "(Ljava/lang/String;)Landroid/content/Intent;",
            java.string("android.intent.category.BROWSABLE"));
  java.call(activity->object().get(), "startActivity", "(Landroid/content/Intent;)V", intent);
  if (java.thrown().empty()) return std::string();
  if (java.thrown().starts_with("android.content.ActivityNotFoundException")) {
    return Error{ErrorCode::NotFound, "open_url: no app opens this kind of URL"};
  }
  return Error{ErrorCode::Denied, "open_url: " + java.thrown()};
}

void write_clipboard(std::string_view text) {
  JavaScope java(jni());
  jobject clip =
      java.call_static(
              "android/content/ClipData", "newPlainText",
              "(Ljava/lang/CharSequence;Ljava/lang/CharSequence;)Landroid/content/ClipData;",
              java.string(""), java.string(text))
          .l;
  java.call(clipboard(java), "setPrimaryClip", "(Landroid/content/ClipData;)V", clip);
  if (!java.thrown().empty()) logcat().warning("phone: " + java.thrown());
}

Result<std::string> clipboard_text() {
  const Activity* activity = activity_host().current_on_ui_thread();
  // From API 29 Android would answer as if it were empty.
  if (activity == nullptr || !activity->has_focus()) {
    return Error{ErrorCode::Denied, "read_clipboard: the game does not have the focus"};
  }
  JavaScope java(jni());
  jobject clip = java.call(clipboard(java), "getPrimaryClip", "()Landroid/content/ClipData;").l;
  jobject item = java.call(clip, "getItemAt", "(I)Landroid/content/ClipData$Item;", 0).l;
  // Not coerceToText, which may wait for another app's content provider.
  jobject characters = java.call(item, "getText", "()Ljava/lang/CharSequence;").l;
  std::string text = java.text(java.call(characters, "toString", "()Ljava/lang/String;").l);
  if (!java.thrown().empty()) return Error{ErrorCode::Io, "read_clipboard: " + java.thrown()};
  return text;
}

}  // namespace reprise::android
