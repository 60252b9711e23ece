// OpenSL ES: what all objects share, the engine and the output mix.

#include <fmt/core.h>

#include <algorithm>

#include "simulator/audio/opensles_objects.h"

namespace reprise::sim {
namespace {

// Interfaces are told apart by their addresses, so the contents need only differ.
constexpr SLInterfaceID_ kIds[] = {{1}, {2}, {3}, {4}, {5}, {6}, {7}};

SLresult realize(SLObjectItf self, SLboolean /*async*/) {
  return on_object<SlObject>(self, [](SlObject& object) {
    if (object.realized) return SL_RESULT_PRECONDITIONS_VIOLATED;
    const SLresult result = object.realize();
    object.realized = result == SL_RESULT_SUCCESS;
    return result;
  });
}

SLresult get_state(SLObjectItf self, SLuint32* state) {
  return on_object<SlObject>(self, [&](SlObject& object) {
    *state = object.realized ? SL_OBJECT_STATE_REALIZED : SL_OBJECT_STATE_UNREALIZED;
    return SL_RESULT_SUCCESS;
  });
}

SLresult get_interface(SLObjectItf self, SLInterfaceID id, void* interface) {
  return on_object<SlObject>(self, [&](SlObject& object) {
    if (!object.realized && id != SL_IID_ANDROIDCONFIGURATION) {
      return SL_RESULT_PRECONDITIONS_VIOLATED;
    }
    for (const auto& [known, found] : object.interfaces) {
      if (known != id) continue;
      *static_cast<void**>(interface) = found;
      return SL_RESULT_SUCCESS;
    }
    return SL_RESULT_FEATURE_UNSUPPORTED;
  });
}

void destroy(SLObjectItf self) {
  AudioLock lock = Hardware::instance().lock();
  SlObject* object = live_object(self);
  if (object == nullptr || !object->destroy(lock)) return;
  if (object->children > 0) {
    report_violation(
        "audio_destroy_order",
        fmt::format("an OpenSL ES {} was destroyed while objects that need it live", object->name));
  }
  object->destroyed = true;
  for (SlObject* parent : object->parents) --parent->children;
}

constexpr SLObjectItf_ kObjectFunctions = {.Realize = realize,
                                           .Resume = kUnsupported,
                                           .GetState = get_state,
                                           .GetInterface = get_interface,
                                           .RegisterCallback = kUnsupported,
                                           .AbortAsyncOperation = [](SLObjectItf) {},
                                           .Destroy = destroy,
                                           .SetPriority = kUnsupported,
                                           .GetPriority = kUnsupported,
                                           .SetLossOfControlInterfaces = kUnsupported};

SLresult create_audio_player(SLEngineItf self, SLObjectItf* created, SLDataSource* source,
                             SLDataSink* sink, SLuint32 count, const SLInterfaceID* wanted,
                             const SLboolean* required) {
  *created = nullptr;
  if (source == nullptr || sink == nullptr) return SL_RESULT_PARAMETER_INVALID;
  return on_object<SlObject>(self, [&](SlObject& engine) {
    return create_player(engine, created, *source, *sink, {wanted, count}, required);
  });
}

SLresult create_output_mix(SLEngineItf self, SLObjectItf* created, SLuint32 count,
                           const SLInterfaceID* /*wanted*/, const SLboolean* required) {
  *created = nullptr;
  if (std::any_of(required, required + count, std::identity())) return kUnsupported();
  return on_object<SlObject>(self, [&](SlObject& engine) {
    *created = Hardware::instance().make<SlObject>()->create("output mix", {&engine});
    return SL_RESULT_SUCCESS;
  });
}

constexpr SLEngineItf_ kEngineFunctions = {.CreateLEDDevice = kUnsupported,
                                           .CreateVibraDevice = kUnsupported,
                                           .CreateAudioPlayer = create_audio_player,
                                           .CreateAudioRecorder = kUnsupported,
                                           .CreateMidiPlayer = kUnsupported,
                                           .CreateListener = kUnsupported,
                                           .Create3DGroup = kUnsupported,
                                           .CreateOutputMix = create_output_mix,
                                           .CreateMetadataExtractor = kUnsupported,
                                           .CreateExtensionObject = kUnsupported,
                                           .QueryNumSupportedInterfaces = kUnsupported,
                                           .QuerySupportedInterfaces = kUnsupported,
                                           .QueryNumSupportedExtensions = kUnsupported,
                                           .QuerySupportedExtension = kUnsupported,
                                           .IsExtensionSupported = kUnsupported};

struct SlEngine final : SlObject {
  SlInterface engine = {&kEngineFunctions, this};
};

}  // namespace

SLObjectItf SlObject::create(const char* object_name, std::vector<SlObject*> needed) {
  name = object_name;
  parents = std::move(needed);
  for (SlObject* parent : parents) ++parent->children;
  self = {&kObjectFunctions, this};
  return reinterpret_cast<SLObjectItf>(&self);
}

SlObject* live_object(const void* interface) {
  SlObject* object = static_cast<const SlInterface*>(interface)->object;
  if (!object->destroyed) return object;
  report_violation("audio_used_after_close",
                   fmt::format("an OpenSL ES {} was used after it was destroyed", object->name));
  return nullptr;
}

}  // namespace reprise::sim

using namespace reprise::sim;

extern "C" {

const SLInterfaceID SL_IID_ANDROIDCONFIGURATION = &kIds[0];
const SLInterfaceID SL_IID_ANDROIDSIMPLEBUFFERQUEUE = &kIds[1];
const SLInterfaceID SL_IID_BUFFERQUEUE = &kIds[2];
const SLInterfaceID SL_IID_ENGINE = &kIds[3];
const SLInterfaceID SL_IID_PLAY = &kIds[4];
const SLInterfaceID SL_IID_RECORD = &kIds[5];
const SLInterfaceID SL_IID_VOLUME = &kIds[6];

SLresult slCreateEngine(SLObjectItf* created, SLuint32, const SLEngineOption*, SLuint32,
                        const SLInterfaceID*, const SLboolean*) {
  const AudioLock lock = Hardware::instance().lock();
  auto* engine = Hardware::instance().make<SlEngine>();
  engine->interfaces = {{SL_IID_ENGINE, &engine->engine}};
  *created = engine->create("engine", {});
  return SL_RESULT_SUCCESS;
}

}  // extern "C"
