// Touches what other people's games touch as they start, and logs what it finds. It has both entry
// points, and as a GameActivity it logs its callbacks.

#include <android/configuration.h>
#include <android/log.h>
#include <android/native_activity.h>
#include <android/sensor.h>
#include <android/trace.h>
#include <dlfcn.h>
#include <game-activity/GameActivity.h>
#include <pthread.h>
#include <sys/system_properties.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <cstring>
#include <iterator>
#include <thread>

#define LOG(...) __android_log_print(ANDROID_LOG_INFO, "game", __VA_ARGS__)

namespace {

GameActivityMotionEvent kept_motion;

void ask_java(ANativeActivity* activity) {
  JNIEnv* env = nullptr;
  activity->vm->AttachCurrentThread(&env, nullptr);
  const auto call = [&](jobject object, const char* name) {
    return env->CallObjectMethod(object,
                                 env->GetMethodID(env->GetObjectClass(object), name, "()L"));
  };
  const auto text = [&](jobject string) {
    return env->GetStringUTFChars(static_cast<jstring>(string), nullptr);
  };
  jclass version = env->FindClass("android/os/Build$VERSION");
  LOG("java: sdk %d, extra '%s'",
      env->GetStaticIntField(version, env->GetStaticFieldID(version, "SDK_INT", "I")),
      text(call(call(activity->clazz, "getIntent"), "getDataString")));
  LOG("files in %s", text(call(call(activity->clazz, "getFilesDir"), "getAbsolutePath")));
  env->CallVoidMethod(activity->clazz, env->GetMethodID(nullptr, "finish", "()V"));
}

void try_java_strings(JNIEnv* env) {
  // The table begins with four reserved slots.
  void* slots[sizeof(JNINativeInterface) / sizeof(void*)];
  std::memcpy(static_cast<void*>(slots), env->functions, sizeof slots);
  LOG("%td JNI functions are missing", std::count(slots + 4, std::end(slots), nullptr));

  jstring narrow = env->NewStringUTF("né€");
  jstring wide = env->NewString(env->GetStringChars(narrow, nullptr), env->GetStringLength(narrow));
  char tail[8];
  env->GetStringUTFRegion(wide, 1, 2, tail);
  LOG("%d units in %d bytes end in %s", env->GetStringLength(wide), env->GetStringUTFLength(wide),
      tail);
}

void look_for(const char* library, const char* function) {
  void* handle = dlopen(library, RTLD_NOW);
  LOG("%s %s", library,
      handle != nullptr && dlsym(handle, function) != nullptr ? "found" : "missing");
}

void inspect_asset(AAssetManager* assets, const char* name) {
  AAsset* asset = AAssetManager_open(assets, name, AASSET_MODE_BUFFER);
  if (asset == nullptr) return;
  off_t start = 0;
  off_t length = 0;
  char text[8] = {};
  const int file = AAsset_openFileDescriptor(asset, &start, &length);
  const bool stored = file >= 0 && pread(file, text, length, start) == length;
  LOG("%s is %s %s", name, !stored ? "compressed" : start > 0 ? "inside the APK:" : "loose:", text);
  close(file);
  AAsset_close(asset);
}

void log_stack_size() {
  std::thread([] {
    pthread_attr_t attributes;
    std::size_t size = 0;
    pthread_getattr_np(pthread_self(), &attributes);
    pthread_attr_getstacksize(&attributes, &size);
    pthread_attr_destroy(&attributes);
    LOG("a stack of %zu KiB", size >> 10);
  }).join();
}

void log_configuration(ANativeActivity* activity) {
  AConfiguration* config = AConfiguration_new();
  AConfiguration_fromAssetManager(config, activity->assetManager);
  LOG("orientation %d at %d dpi", AConfiguration_getOrientation(config),
      AConfiguration_getDensity(config));
  AConfiguration_delete(config);
}

}  // namespace

extern "C" JNIEXPORT jint JNI_OnLoad(JavaVM* /*vm*/, void* /*reserved*/) {
  LOG("JNI_OnLoad");
  return JNI_VERSION_1_6;
}

JNIEXPORT void ANativeActivity_onCreate(ANativeActivity* activity, void*, size_t) {
  ATrace_beginSection("a \"quoted\" phase");
  ask_java(activity);
  try_java_strings(activity->env);
  look_for("libandroid.so", "AChoreographer_postFrameCallback64");
  look_for("libGLESv3.so", "glBindVertexArray");
  look_for("libaaudio.so", "AAudio_createStreamBuilder");
  char model[PROP_VALUE_MAX];
  __system_property_get("ro.product.model", model);
  LOG("model %s", model);
  LOG("sensor %s", ASensor_getName(ASensorManager_getDefaultSensor(
                       ASensorManager_getInstanceForPackage(""), ASENSOR_TYPE_ACCELEROMETER)));
  std::puts("printed");
  for (const char* name : {"a.png", "b.glb"}) inspect_asset(activity->assetManager, name);
  log_stack_size();
  activity->callbacks->onNativeWindowRedrawNeeded = [](ANativeActivity*, ANativeWindow* window) {
    ANativeWindow_setFrameRate(window, 120, 0);
  };
  activity->callbacks->onConfigurationChanged = log_configuration;
  ATrace_setCounter("lives", 3);
  ATrace_endSection();
}

void GameActivity_onCreate(GameActivity* activity, void* state, size_t size) {
  LOG("created with '%.*s'", static_cast<int>(size), size > 0 ? static_cast<char*>(state) : "");
  GameActivityCallbacks& on = *activity->callbacks;
  on.onSaveInstanceState = [](GameActivity*, SaveInstanceStateRecallback keep, void* context) {
    keep("level 3", 7, context);
  };
  on.onNativeWindowResized = [](GameActivity*, ANativeWindow*, int32_t width, int32_t height) {
    LOG("resized to %dx%d", width, height);
  };
  on.onNativeWindowDestroyed = [](GameActivity*, ANativeWindow*) { LOG("window destroyed"); };
  on.onDestroy = [](GameActivity*) { LOG("activity destroyed"); };
  on.onTrimMemory = [](GameActivity*, int level) { LOG("trim %d", level); };
  on.onTextInputEvent = [](GameActivity*, const GameTextInputState* text) {
    LOG("text %s, cursor %d", text->text_UTF8, text->selection.end);
  };
  on.onWindowInsetsChanged = [](GameActivity* self) {
    ARect bars;
    GameActivity_getWindowInsets(self, GAMECOMMON_INSETS_TYPE_SYSTEM_BARS, &bars);
    LOG("top inset %d", bars.top);
  };
  on.onTouchEvent = [](GameActivity*, const GameActivityMotionEvent* event) {
    LOG("motion %d at %g, from %g", event->action, GameActivityPointerAxes_getX(event->pointers),
        GameActivityMotionEvent_getHistoricalX(event, 0, 0));
    kept_motion = *event;
    return true;
  };
  // As the glue does, it reads and frees an event after its callback has returned.
  on.onKeyUp = [](GameActivity* self, const GameActivityKeyEvent* event) {
    LOG("kept a motion from %g", GameActivityMotionEvent_getHistoricalX(&kept_motion, 0, 0));
    GameActivityMotionEvent_destroy(&kept_motion);
    if (event->keyCode == AKEYCODE_BACK) GameActivity_finish(self);
    return true;
  };
}
