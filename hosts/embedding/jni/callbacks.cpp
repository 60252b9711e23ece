#include "embedding/jni/callbacks.h"

#include <android/asset_manager_jni.h>

#include <memory>
#include <tuple>

#include "android/activity/java.h"
#include "embedding/jni/structs.h"

namespace reprise::jni {
namespace {

// The `user` of a callback.
struct Target {
  JavaVM* vm = nullptr;
  android::JavaRef object;
  android::JavaRef asset_manager;  // An engine's AAssetManager lives only as long as this.
};

// Calls `start` with a Target, which the last callback deletes unless `start` fails.
template <Text Descriptor>
reprise_result with_target(Reference<Descriptor> object, auto start) {
  auto target = std::make_unique<Target>();
  object.env->GetJavaVM(&target->vm);
  target->object = android::global_ref(object.env, object.object);
  const reprise_result result = start(target.get());
  if (result == REPRISE_OK) std::ignore = target.release();
  return result;
}

JNIEnv* env_of(void* target) { return android::attach_thread(static_cast<Target*>(target)->vm); }

template <class... Arguments>
bool call(void* target, const char* method, Arguments... arguments) {
  JNIEnv* env = env_of(target);
  return env != nullptr &&
         call_method(env, static_cast<Target*>(target)->object.get(), method, arguments...);
}

// Java's methods only pass things on to the main thread, so they fail only for want of memory.
template <class... Arguments>
void tell(void* target, const char* method, Arguments... arguments) {
  if (!call(target, method, arguments...)) call(target, "onOutOfMemory");
}

void on_state(void* target, reprise_state state) {
  tell(target, "onState", state);
  if (state == REPRISE_STATE_DESTROYED) delete static_cast<Target*>(target);
}

void on_message(void* target, const char* text, std::size_t size) {
  tell(target, "onMessage", std::string_view(text, size));
}

void on_event(void* target, const reprise_event* event) {
  if (event->type != REPRISE_EVENT_PACKAGE_MESSAGE) return tell(target, "onEvent", event);
  tell(target, "onPackageMessage", event->view, std::string_view(event->message, event->size));
}

void on_captured(void* target, reprise_result result, const char* message,
                 const reprise_bitmap* bitmap) {
  const std::unique_ptr<Target> answered(static_cast<Target*>(target));
  if (bitmap == nullptr) {
    tell(target, "onFailed", result, message);
    return;
  }
  JNIEnv* env = env_of(target);
  if (env == nullptr) return;
  // Java copies the pixels before it returns, and never writes to them.
  jobject pixels = env->NewDirectByteBuffer(const_cast<std::uint8_t*>(bitmap->rgba),
                                            jlong{4} * bitmap->width * bitmap->height);
  log_pending_exception(env);
  if (pixels == nullptr) {
    call(target, "onOutOfMemory");
    return;
  }
  tell(target, "onCaptured", bitmap->width, bitmap->height,
       Object<"java/nio/ByteBuffer">{env, pixels});
  env->DeleteLocalRef(pixels);
}

void on_picked(void* target, const reprise_hit* hit) {
  const std::unique_ptr<Target> answered(static_cast<Target*>(target));
  tell(target, "onPicked", hit);
}

void on_released(void* target) {
  const std::unique_ptr<Target> answered(static_cast<Target*>(target));
  call(target, "run");
}

}  // namespace

reprise_result create_engine(Object<"dev/reprise/EngineEvents"> events,
                             Object<"android/content/res/AssetManager"> assets,
                             const char* cache_dir, const char* data_dir, const char* arguments,
                             std::uint64_t app, reprise_engine* engine) {
  class_of<reprise_event>(events.env);
  return with_target(events, [&](Target* target) {
    target->asset_manager = android::global_ref(assets.env, assets.object);
    const reprise_config config = {
        .struct_size = sizeof config,
        .cache_dir = cache_dir,
        .data_dir = data_dir,
        .asset_manager = AAssetManager_fromJava(assets.env, assets.object),
        .arguments = arguments,
        .create_app = reinterpret_cast<reprise_app* (*)(void*)>(app),
        .user = target,
        .on_state = on_state,
        .on_error = [](void* user, reprise_view view, reprise_result code,
                       const char* message) { tell(user, "onError", view, code, message); },
        .on_message = app == 0 ? nullptr : on_message,  // A package's go to its view.
        .on_event = on_event};
    return reprise_create(&config, engine);
  });
}

reprise_result detach_async(reprise_engine engine, reprise_view view,
                            Object<"java/lang/Runnable"> released) {
  return with_target(released, [&](Target* target) {
    return reprise_detach_async(engine, view, on_released, target);
  });
}

reprise_result capture(reprise_engine engine, reprise_view view, std::int32_t width,
                       std::int32_t height, Reply reply) {
  return with_target(reply, [&](Target* target) {
    return reprise_capture(engine, view, width, height, on_captured, target);
  });
}

reprise_result pick(reprise_engine engine, reprise_view view, float x, float y, Reply reply) {
  class_of<reprise_hit>(reply.env);
  return with_target(
      reply, [&](Target* target) { return reprise_pick(engine, view, x, y, on_picked, target); });
}

}  // namespace reprise::jni
