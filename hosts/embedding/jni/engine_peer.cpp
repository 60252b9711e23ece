#include "embedding/jni/engine_peer.h"

#include <array>
#include <memory>
#include <string>

#include "embedding/jni/byte_array.h"

namespace reprise::jni {

EnginePeer::EnginePeer(JNIEnv* env, jobject events, jobject asset_manager)
    : events_(android::global_ref(env, events)),
      asset_manager_(android::global_ref(env, asset_manager)),
      on_event_(env->GetMethodID(env->GetObjectClass(events), "onEvent", "(III[B[F)V")) {
  env->GetJavaVM(&vm_);
}

reprise_config EnginePeer::config() {
  return {
      .struct_size = sizeof(reprise_config),
      .user = this,
      .on_state =
          [](void* peer, reprise_state state) {
            tell(peer, {.kind = Kind::State, .code = state});
            if (state == REPRISE_STATE_DESTROYED) delete static_cast<EnginePeer*>(peer);
          },
      .on_error = [](void* peer, reprise_view view, reprise_result code,
                     const char* message) { tell(peer, {Kind::Error, view, code, message}); },
      .on_message = [](void* peer, const char* text,
                       size_t size) { tell(peer, {.kind = Kind::Message, .bytes = {text, size}}); },
      .on_progress =
          [](void* peer, reprise_view view, float fraction) {
            tell(peer, {.kind = Kind::Progress, .subject = view, .numbers = {&fraction, 1}});
          },
      .on_opened = [](void* peer, reprise_view view, reprise_result result,
                      const char* message) { tell(peer, {Kind::Opened, view, result, message}); },
      .on_ready = [](void* peer, reprise_view view) { tell(peer, {Kind::Ready, view}); }};
}

reprise_result EnginePeer::capture(reprise_engine engine, reprise_view view, int width, int height,
                                   int id) {
  const auto done = [](void* request, reprise_result result, const char* message,
                       const reprise_bitmap* bitmap) {
    if (bitmap == nullptr) {
      answer(request, {.kind = Kind::Captured, .code = result, .bytes = message});
      return;
    }
    const std::array size = {static_cast<float>(bitmap->width), static_cast<float>(bitmap->height)};
    const std::string_view pixels(reinterpret_cast<const char*>(bitmap->rgba),
                                  std::size_t{4} * bitmap->width * bitmap->height);
    answer(request, {.kind = Kind::Captured, .bytes = pixels, .numbers = size});
  };
  auto* request = new Request{this, static_cast<std::uint32_t>(id)};
  const reprise_result result = reprise_capture(engine, view, width, height, done, request);
  if (result != REPRISE_OK) delete request;
  return result;
}

reprise_result EnginePeer::pick(reprise_engine engine, reprise_view view, float x, float y,
                                int id) {
  const auto done = [](void* request, const reprise_hit* hit) {
    if (hit == nullptr) {
      answer(request, {.kind = Kind::Picked});
      return;
    }
    const std::string names = std::string(hit->node) + '\0' + hit->material;
    const std::array numbers = {hit->position[0], hit->position[1], hit->position[2],
                                hit->distance};
    answer(request, {.kind = Kind::Picked, .bytes = names, .numbers = numbers});
  };
  auto* request = new Request{this, static_cast<std::uint32_t>(id)};
  const reprise_result result = reprise_pick(engine, view, x, y, done, request);
  if (result != REPRISE_OK) delete request;
  return result;
}

void EnginePeer::tell(void* peer, const Event& event) {
  const auto& self = *static_cast<EnginePeer*>(peer);
  JNIEnv* env = android::attach_thread(self.vm_);
  if (env == nullptr) return;
  const auto count = static_cast<jsize>(event.numbers.size());
  jfloatArray numbers = env->NewFloatArray(count);
  if (numbers != nullptr) {
    if (count != 0) env->SetFloatArrayRegion(numbers, 0, count, event.numbers.data());
    jbyteArray bytes = array_of(env, event.bytes);
    log_pending_exception(env);  // Java is then told with a null array.
    env->CallVoidMethod(self.events_.get(), self.on_event_, static_cast<jint>(event.kind),
                        static_cast<jint>(event.subject), event.code, bytes, numbers);
    // This thread never returns to Java, which is what would free its local references.
    env->DeleteLocalRef(bytes);
    env->DeleteLocalRef(numbers);
  }
  log_pending_exception(env);
}

void EnginePeer::answer(void* request, Event event) {
  const std::unique_ptr<Request> asked(static_cast<Request*>(request));
  event.subject = asked->id;
  tell(asked->peer, event);
}

}  // namespace reprise::jni
