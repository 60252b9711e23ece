// The part of Android that joins Java to the NDK, for dev.reprise.test.Ndk. It is preloaded, so its
// functions come before the simulator's.

#include <EGL/egl.h>
#include <android/asset_manager_jni.h>
#include <android/looper.h>
#include <android/native_activity.h>
#include <android/native_window_jni.h>
#include <dlfcn.h>

#include <atomic>
#include <cstdlib>
#include <string>
#include <vector>

#include "simulator/standalone.h"

#define EXPORT extern "C" __attribute__((visibility("default")))
#define NDK(Returns, name) EXPORT Returns Java_dev_reprise_test_Ndk_##name

namespace {

namespace sim = reprise::sim;

struct TestActivity {
  ANativeActivity handle{};
  ANativeActivityCallbacks callbacks{};
  ANativeWindow* window = nullptr;
};

// The UI thread's.
jclass ndk_class = nullptr;
AAssetManager* assets = nullptr;
std::string data_folder;
std::string audio_calls;

std::atomic<bool> gpu_held;
std::atomic<bool> gpu_stuck;

ANativeWindow* window_of(jlong window) { return reinterpret_cast<ANativeWindow*>(window); }

std::string text_of(JNIEnv* env, jstring text) {
  const char* characters = env->GetStringUTFChars(text, nullptr);
  std::string copy = characters;
  env->ReleaseStringUTFChars(text, characters);
  return copy;
}

template <class Function>
Function* game_function(const char* name) {
  return reinterpret_cast<Function*>(
      dlsym(dlopen("libjava_test_game.so", RTLD_LAZY | RTLD_NOLOAD), name));
}

}  // namespace

EXPORT ANativeWindow* ANativeWindow_fromSurface(JNIEnv* env, jobject surface) {
  jmethodID find = env->GetStaticMethodID(ndk_class, "windowOf", "(Landroid/view/Surface;)J");
  ANativeWindow* window = window_of(env->CallStaticLongMethod(ndk_class, find, surface));
  if (env->ExceptionCheck() == JNI_TRUE) return nullptr;
  ANativeWindow_acquire(window);
  return window;
}

EXPORT AAssetManager* AAssetManager_fromJava(JNIEnv*, jobject) { return assets; }

EXPORT EGLBoolean eglSwapBuffers(EGLDisplay display, EGLSurface surface) {
  gpu_stuck = gpu_held.load();
  if (gpu_stuck) gpu_held.wait(true);
  gpu_stuck = false;
  static auto* const next =
      reinterpret_cast<decltype(eglSwapBuffers)*>(dlsym(RTLD_NEXT, "eglSwapBuffers"));
  return next(display, surface);
}

// The simulator's own are for the activities that it makes.
EXPORT void ANativeActivity_finish(ANativeActivity*) {}
EXPORT void ANativeActivity_setWindowFormat(ANativeActivity*, int32_t) {}

// A game cannot see these three, so they are noted on their way into its library.
EXPORT void reprise_game_audio_focus(int change) {
  audio_calls += "focus " + std::to_string(change) + ";";
  game_function<void(int)>("reprise_game_audio_focus")(change);
}

EXPORT void reprise_game_set_audio_hints(int rate, int burst) {
  audio_calls += "hints " + std::to_string(rate) + " " + std::to_string(burst) + ";";
  game_function<void(int, int)>("reprise_game_set_audio_hints")(rate, burst);
}

EXPORT void reprise_game_audio_route_changed() {
  audio_calls += "route;";
  game_function<void()>("reprise_game_audio_route_changed")();
}

NDK(void, start)(JNIEnv* env, jclass type, jint api_level, jstring assets_folder, jstring data) {
  ndk_class = static_cast<jclass>(env->NewGlobalRef(type));
  sim::set_api_level(api_level);
  ALooper_prepare(0);
  assets = sim::make_asset_manager(text_of(env, assets_folder));
  data_folder = text_of(env, data);
}

NDK(void, pollLooper)(JNIEnv*, jclass) { ALooper_pollOnce(0, nullptr, nullptr, nullptr); }

NDK(jstring, takeAudioCalls)(JNIEnv* env, jclass) {
  jstring calls = env->NewStringUTF(audio_calls.c_str());
  audio_calls.clear();
  return calls;
}

NDK(jstring, violations)(JNIEnv* env, jclass) {
  std::string all;
  for (const std::string& violation : sim::violations()) all += violation + "\n";
  return env->NewStringUTF(all.c_str());
}

NDK(void, holdGpu)(JNIEnv*, jclass, jboolean held) {
  gpu_held = held == JNI_TRUE;
  gpu_held.notify_all();
}

NDK(jboolean, gpuIsStuck)(JNIEnv*, jclass) { return gpu_stuck ? JNI_TRUE : JNI_FALSE; }

NDK(jlong, makeWindow)(JNIEnv*, jclass, jint width, jint height) {
  return reinterpret_cast<jlong>(sim::make_window({width, height}));
}

NDK(void, resizeWindow)(JNIEnv*, jclass, jlong window, jint width, jint height) {
  sim::resize_window(window_of(window), {width, height});
}

NDK(void, destroyWindow)(JNIEnv*, jclass, jlong window) {
  sim::mark_window_destroyed(window_of(window));
  ANativeWindow_release(window_of(window));
}

NDK(jint, referenceCount)(JNIEnv*, jclass, jlong window) {
  return sim::reference_count(window_of(window));
}

NDK(jint, frameCount)(JNIEnv*, jclass, jlong window) { return sim::frame_count(window_of(window)); }

NDK(jintArray, lastFrame)(JNIEnv* env, jclass, jlong window) {
  const std::vector<std::uint8_t> rgba = sim::last_frame(window_of(window)).rgba;
  std::vector<jint> argb;
  for (std::size_t at = 0; at < rgba.size(); at += 4) {
    argb.push_back(rgba[at + 3] << 24 | rgba[at] << 16 | rgba[at + 1] << 8 | rgba[at + 2]);
  }
  jintArray array = env->NewIntArray(argb.size());
  env->SetIntArrayRegion(array, 0, argb.size(), argb.data());
  return array;
}

NDK(jlong, createActivity)(JNIEnv* env, jclass, jobject object, jint api_level) {
  auto* activity = new TestActivity;
  ANativeActivity& handle = activity->handle;
  handle.callbacks = &activity->callbacks;
  env->GetJavaVM(&handle.vm);
  handle.env = env;
  handle.clazz = env->NewGlobalRef(object);
  handle.internalDataPath = data_folder.c_str();
  handle.sdkVersion = api_level;
  handle.assetManager = assets;
  game_function<ANativeActivity_createFunc>("ANativeActivity_onCreate")(&handle, nullptr, 0);
  return reinterpret_cast<jlong>(activity);
}

NDK(void, tellActivity)(JNIEnv* env, jclass, jlong pointer, jstring name, jlong value) {
  auto* activity = reinterpret_cast<TestActivity*>(pointer);
  ANativeActivity* handle = &activity->handle;
  const ANativeActivityCallbacks& on = activity->callbacks;
  const std::string event = text_of(env, name);
  if (event == "start") on.onStart(handle);
  if (event == "resume") on.onResume(handle);
  if (event == "pause") on.onPause(handle);
  if (event == "stop") on.onStop(handle);
  if (event == "configuration") on.onConfigurationChanged(handle);
  if (event == "focus") on.onWindowFocusChanged(handle, static_cast<int>(value));
  if (event == "window") on.onNativeWindowCreated(handle, activity->window = window_of(value));
  if (event == "no window") on.onNativeWindowDestroyed(handle, activity->window);
  if (event == "save") {
    std::size_t size = 0;
    std::free(on.onSaveInstanceState(handle, &size));
  }
  if (event == "destroy") {
    on.onDestroy(handle);
    env->DeleteGlobalRef(handle->clazz);
    delete activity;
  }
}
