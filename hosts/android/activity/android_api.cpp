#include "android/activity/activity_host.h"
#include "android/activity/java.h"
#include "reprise/android.h"

namespace reprise::android {

const Process& process() { return activity_host().process(); }

std::vector<SkippedFile> skipped_obb_files() { return activity_host().skipped_obb_files(); }

JNIEnv* jni() { return attach_thread(process().vm); }

JavaRef current_activity() {
  JavaRef object;
  activity_host().with_current([&](Activity& activity) { object = activity.object(); });
  return object;
}

void on_activity_changed(std::function<void()> changed) {
  activity_host().on_current_changed(std::move(changed));
}

void show_keyboard(std::string_view text) {
  activity_host().with_current([text](Activity& activity) { activity.show_keyboard(text); });
}

void hide_keyboard() {
  activity_host().with_current([](Activity& activity) { activity.hide_keyboard(); });
}

}  // namespace reprise::android
