#pragma once

#include <jni.h>

#include <span>
#include <string_view>

#include "android/activity/java.h"
#include "reprise/reprise.h"

namespace reprise::jni {

// Passes one engine's callbacks to its dev.reprise.EngineEvents.
// Thread: callbacks come on the Event role; capture and pick are called from any.
// Lifetime: once the engine is created, it deletes itself after the engine's last callback.
class EnginePeer {
 public:
  EnginePeer(JNIEnv* env, jobject events, jobject asset_manager);

  // With this peer's callbacks.
  reprise_config config();
  reprise_result capture(reprise_engine engine, reprise_view view, int width, int height, int id);
  reprise_result pick(reprise_engine engine, reprise_view view, float x, float y, int id);

 private:
  // As EngineEvents numbers them.
  enum class Kind { State, Error, Message, Progress, Opened, Ready, Captured, Picked };

  struct Event {
    Kind kind;
    std::uint32_t subject = 0;  // A view, or the id of a request.
    std::int32_t code = 0;
    std::string_view bytes;
    std::span<const float> numbers;
  };

  // Freed by its answer, which always comes before the last callback.
  struct Request {
    EnginePeer* peer;
    std::uint32_t id;
  };

  static void tell(void* peer, const Event& event);
  static void answer(void* request, Event event);

  JavaVM* vm_ = nullptr;
  android::JavaRef events_;
  android::JavaRef asset_manager_;  // Keeps the AAssetManager alive.
  jmethodID on_event_;
};

}  // namespace reprise::jni
