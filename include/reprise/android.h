#pragma once

#include <jni.h>

#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "reprise/export.h"
#include "reprise/result.h"

struct AAssetManager;

// For ads, billing and other Java libraries, in a game that runs as a NativeActivity or a
// GameActivity. Thread: any, from App::configure on.
namespace reprise::android {

// Fixed for the life of the process.
struct Process {
  JavaVM* vm = nullptr;
  // Finds the app's classes, which FindClass cannot do on a native thread.
  jobject class_loader = nullptr;
  AAssetManager* assets = nullptr;
  std::string internal_data_path;
  std::string external_data_path;  // Empty without shared storage, as is the next.
  std::string obb_path;
  std::string cache_path;
  int api_level = 0;
};
REPRISE_API const Process& process();

struct SkippedFile {
  std::string path;
  Error error;
};
// The OBB files that the last start could not mount, such as one that is half downloaded. An
// earlier version stands in for each, if there is one. From App::start on.
REPRISE_API std::vector<SkippedFile> skipped_obb_files();

// The calling thread's JNIEnv. A thread that this attaches is detached when it ends.
REPRISE_API JNIEnv* jni();

// A global reference, deleted with its last copy.
using JavaRef = std::shared_ptr<std::remove_pointer_t<jobject>>;

// The live activity that was created or resumed last, or null. Android replaces activities while
// the game runs on, so keep one no longer than a call needs it.
REPRISE_API JavaRef current_activity();
// `changed` runs on the Game role, also while paused, after current_activity has changed.
// It replaces the last function given, and stays across quits.
REPRISE_API void on_activity_changed(std::function<void()> changed);

// A GameActivity edits `text` and reports it as Text input. A NativeActivity sends only keys.
REPRISE_API void show_keyboard(std::string_view text = {});
REPRISE_API void hide_keyboard();

}  // namespace reprise::android
