#pragma once

// The C API's structs that Java mirrors, each in a subclass of dev.reprise.CStruct.

#include "embedding/jni/java_types.h"
#include "embedding/jni/struct_fields.h"
#include "reprise/reprise.h"

namespace reprise::jni {

template <class Struct>
struct Mirror;

#define FIELD(name) copy(#name, value.name)
#define MIRROR(Struct, java_class, ...)                                   \
  template <>                                                             \
  struct Mirror<Struct> {                                                 \
    static constexpr Text kClass = "dev/reprise/" java_class "$Struct";   \
    static void for_each_field(auto& value, auto&& copy) { __VA_ARGS__; } \
  }

MIRROR(reprise_source, "ModelSource", FIELD(kind), FIELD(path), FIELD(root), FIELD(width),
       FIELD(height), FIELD(package_id), FIELD(state_key));
MIRROR(reprise_camera, "ViewCamera", FIELD(yaw_degrees), FIELD(pitch_degrees), FIELD(zoom),
       FIELD(distance), FIELD(target), FIELD(fov_degrees), FIELD(model_camera), FIELD(pan));
MIRROR(reprise_controls, "CameraControls", FIELD(flags), FIELD(yaw_degrees), FIELD(pitch_degrees),
       FIELD(zoom), FIELD(auto_rotate));
MIRROR(reprise_placement, "Placement", FIELD(kind), FIELD(position), FIELD(rotation), FIELD(scale),
       FIELD(joint));
MIRROR(reprise_anchor, "Anchor", FIELD(position), FIELD(normal), FIELD(node));
MIRROR(reprise_sound, "SoundOptions", FIELD(flags), FIELD(gain), FIELD(start_seconds),
       FIELD(morph));
MIRROR(reprise_status, "PlayStatus", FIELD(animation_source), FIELD(animation),
       FIELD(animation_ended), FIELD(animation_seconds), FIELD(animation_duration), FIELD(sounding),
       FIELD(sound_seconds), FIELD(sound_duration), FIELD(sound_level));
MIRROR(reprise_light, "ViewLight", FIELD(direction), FIELD(color), FIELD(lux), FIELD(ambient),
       FIELD(exposure), FIELD(casts_shadow));
MIRROR(reprise_scenery, "ViewScenery", FIELD(flags), FIELD(rotation_degrees), FIELD(ground_shadow),
       FIELD(fog_color), FIELD(fog_density), FIELD(fog_start));
MIRROR(reprise_animation, "Playback", FIELD(flags), FIELD(speed), FIELD(fade_seconds),
       FIELD(start_seconds), FIELD(source));
MIRROR(reprise_material, "MaterialFactors", FIELD(fields), FIELD(base_color), FIELD(emissive),
       FIELD(metallic), FIELD(roughness));
MIRROR(reprise_model_info, "ModelInfo", FIELD(animations), FIELD(morphs), FIELD(materials),
       FIELD(cameras), FIELD(min), FIELD(max), FIELD(variants), FIELD(warnings), FIELD(is_package));
MIRROR(reprise_memory, "MemoryFigures", FIELD(gpu_textures), FIELD(gpu_buffers), FIELD(gpu_targets),
       FIELD(models_heap), FIELD(models_mapped), FIELD(sounds));
MIRROR(reprise_hit, "Hit", FIELD(distance), FIELD(position), FIELD(node), FIELD(material));
MIRROR(reprise_event, "EngineEvents", FIELD(type), FIELD(request), FIELD(view), FIELD(result),
       FIELD(fraction), FIELD(visible), FIELD(message), FIELD(x), FIELD(y), FIELD(line),
       FIELD(file), FIELD(traceback));

#undef MIRROR
#undef FIELD

template <class Struct>
concept Mirrored = requires { Mirror<Struct>::kClass; };

// Only a thread that Java started finds the app's classes, so call this on one first for each
// struct that a callback passes.
template <Mirrored Struct>
jclass class_of(JNIEnv* env) {
  static auto* const type = static_cast<jclass>(
      env->NewGlobalRef(checked(env, env->FindClass(Mirror<Struct>::kClass.chars))));
  return type;
}

template <Mirrored Struct>
struct JavaType<Struct> {
  using Jni = jobject;
  static constexpr Text kDescriptor = JavaType<Object<Mirror<Struct>::kClass>>::kDescriptor;

  static jobject to_java(JNIEnv* env, const Struct& value) {
    jclass type = class_of<Struct>(env);
    jmethodID make = checked(env, env->GetMethodID(type, "<init>", kSignature<void>.chars));
    jobject object = checked(env, env->NewObject(type, make));
    Mirror<Struct>::for_each_field(value, FieldWriter{env, object});
    return object;
  }
};

// Lends the engine the source's direct buffer, if it has one. Java never changes that.
void lend_bytes(JNIEnv* env, jobject object, reprise_source& source);

// Null stays null.
template <Mirrored Struct>
struct JavaType<const Struct*> : JavaType<Struct> {
  struct Owned {
    FieldReader reader;
    std::optional<Struct> value;
    // NOLINTNEXTLINE(google-explicit-constructor)
    operator const Struct*() const { return value ? &*value : nullptr; }
  };
  static Owned from_java(JNIEnv* env, jobject object) {
    Owned owned{{env, object}, {}};
    if (object != nullptr) {
      Mirror<Struct>::for_each_field(owned.value.emplace(Struct{sizeof(Struct)}), owned.reader);
      if constexpr (std::is_same_v<Struct, reprise_source>) lend_bytes(env, object, *owned.value);
    }
    return owned;
  }
  static jobject to_java(JNIEnv* env, const Struct* value) {
    return value == nullptr ? nullptr : JavaType<Struct>::to_java(env, *value);
  }
};

}  // namespace reprise::jni
