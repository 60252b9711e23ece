// The methods of dev.reprise.Native: the C API, with Java's types.

#include <android/asset_manager_jni.h>
#include <android/native_window_jni.h>
#include <dlfcn.h>

#include <array>
#include <cstdlib>
#include <memory>

#include "embedding/jni/byte_array.h"
#include "embedding/jni/engine_peer.h"

namespace reprise::jni {
namespace {

// A C function whose parameters are all numbers needs nothing but their conversion.
template <auto Function, class... Numbers>
struct Forward {
  static jint call(JNIEnv* /*env*/, jclass /*type*/, jlong engine, Numbers... numbers) {
    return Function(engine, numbers...);
  }
};

template <std::size_t Count>
std::array<float, Count> floats_of(JNIEnv* env, jfloatArray array) {
  std::array<float, Count> values{};
  env->GetFloatArrayRegion(array, 0, Count, values.data());
  return values;
}

void fill(JNIEnv* env, jfloatArray array, std::initializer_list<float> values) {
  env->SetFloatArrayRegion(array, 0, static_cast<jsize>(values.size()), values.begin());
}

void fill(JNIEnv* env, jlongArray array, std::initializer_list<std::uint64_t> values) {
  env->SetLongArrayRegion(array, 0, static_cast<jsize>(values.size()),
                          reinterpret_cast<const jlong*>(values.begin()));
}

jbyteArray last_error(JNIEnv* env, jclass /*type*/) { return array_of(env, reprise_last_error()); }

// Java has loaded the library, and never unloads it.
jlong find_app(JNIEnv* env, jclass /*type*/, jbyteArray file_name) {
  void* library = dlopen(text_of(env, file_name).c_str(), RTLD_NOW | RTLD_NOLOAD);
  if (library == nullptr) return 0;
  void* create_app = dlsym(library, "reprise_embedded_app");
  dlclose(library);
  return reinterpret_cast<jlong>(create_app);
}

jint create(JNIEnv* env, jclass /*type*/, jobject events, jobject assets, jbyteArray cache_dir,
            jbyteArray data_dir, jbyteArray arguments, jlong app, jlongArray engine_and_peer) {
  const std::array texts = {text_of(env, cache_dir), text_of(env, data_dir),
                            text_of(env, arguments)};
  auto peer = std::make_unique<EnginePeer>(env, events, assets);
  if (env->ExceptionCheck() == JNI_TRUE) return REPRISE_NOT_FOUND;  // A shrinker took onEvent.
  reprise_config config = peer->config();
  config.cache_dir = texts[0].c_str();
  config.data_dir = texts[1].c_str();
  config.arguments = texts[2].c_str();
  config.asset_manager = AAssetManager_fromJava(env, assets);
  config.create_app = reinterpret_cast<reprise_app* (*)(void*)>(app);
  reprise_engine engine = 0;
  const reprise_result result = reprise_create(&config, &engine);
  if (result != REPRISE_OK) return result;
  fill(env, engine_and_peer, {engine, reinterpret_cast<std::uintptr_t>(peer.release())});
  return REPRISE_OK;
}

jint send_message(JNIEnv* env, jclass /*type*/, jlong engine, jbyteArray text) {
  const std::string message = text_of(env, text);
  return reprise_send_message(engine, message.data(), message.size());
}

void get_memory(JNIEnv* env, jclass /*type*/, jlong engine, jlongArray figures) {
  reprise_memory memory = {sizeof memory};
  reprise_get_memory(engine, &memory);
  fill(env, figures,
       {memory.gpu_textures, memory.gpu_buffers, memory.gpu_targets, memory.models_heap,
        memory.models_mapped, memory.sounds});
}

// The view, or the error negated.
jint add_view(JNIEnv* /*env*/, jclass /*type*/, jlong engine) {
  reprise_view view = 0;
  const reprise_result result = reprise_add_view(engine, &view);
  return result == REPRISE_OK ? static_cast<jint>(view) : -result;
}

jint attach(JNIEnv* env, jclass /*type*/, jlong engine, jint view, jobject surface, jint width,
            jint height, jfloat density) {
  ANativeWindow* window = ANativeWindow_fromSurface(env, surface);
  if (window == nullptr) return REPRISE_OK;  // It is gone already, and Java is about to hear so.
  const reprise_surface described = {sizeof described, width, height, density, window};
  const reprise_result result = reprise_attach(engine, view, &described);
  ANativeWindow_release(window);
  return result;
}

template <auto Open>
jint open_path(JNIEnv* env, jclass /*type*/, jlong engine, jint view, jbyteArray path) {
  return Open(engine, view, text_of(env, path).c_str());
}

jint open_bytes(JNIEnv* env, jclass /*type*/, jlong engine, jint view, jbyteArray bytes) {
  const jsize size = env->GetArrayLength(bytes);
  auto* copy = static_cast<jbyte*>(std::malloc(size));
  if (copy != nullptr) env->GetByteArrayRegion(bytes, 0, size, copy);
  return reprise_open_bytes(engine, view, copy, size, std::free, copy);
}

jint capture(JNIEnv* /*env*/, jclass /*type*/, jlong engine, jlong peer, jint view, jint width,
             jint height, jint request) {
  return reinterpret_cast<EnginePeer*>(peer)->capture(engine, view, width, height, request);
}

jint pick(JNIEnv* /*env*/, jclass /*type*/, jlong engine, jlong peer, jint view, jfloat x, jfloat y,
          jint request) {
  return reinterpret_cast<EnginePeer*>(peer)->pick(engine, view, x, y, request);
}

jint set_camera(JNIEnv* env, jclass /*type*/, jlong engine, jint view, jfloatArray values) {
  const auto [yaw, pitch, zoom, distance, x, y, z, fov, own] = floats_of<9>(env, values);
  const reprise_camera camera = {sizeof camera, yaw,       pitch, zoom,
                                 distance,      {x, y, z}, fov,   static_cast<uint32_t>(own)};
  return reprise_set_camera(engine, view, &camera);
}

jint get_orbit(JNIEnv* env, jclass /*type*/, jlong engine, jint view, jfloatArray values) {
  reprise_camera camera = {sizeof camera};
  const reprise_result result = reprise_get_camera(engine, view, &camera);
  if (result == REPRISE_OK) {
    fill(env, values, {camera.yaw_degrees, camera.pitch_degrees, camera.zoom});
  }
  return result;
}

jint set_light(JNIEnv* env, jclass /*type*/, jlong engine, jint view, jint color,
               jfloatArray values) {
  const auto [x, y, z, lux, ambient, exposure] = floats_of<6>(env, values);
  const reprise_light light = {sizeof light, {x, y, z}, static_cast<uint32_t>(color),
                               lux,          ambient,   exposure};
  return reprise_set_light(engine, view, &light);
}

jint play(JNIEnv* env, jclass /*type*/, jlong engine, jint view, jbyteArray name, jint flags,
          jfloat speed, jfloat fade, jfloat start) {
  const reprise_animation options = {sizeof options, static_cast<uint32_t>(flags), speed, fade,
                                     start};
  return reprise_play_animation(engine, view, text_of(env, name).c_str(), &options);
}

jint set_morph(JNIEnv* env, jclass /*type*/, jlong engine, jint view, jbyteArray name,
               jfloat weight) {
  return reprise_set_morph(engine, view, text_of(env, name).c_str(), weight);
}

jint set_material(JNIEnv* env, jclass /*type*/, jlong engine, jint view, jbyteArray name,
                  jint fields, jint base_color, jint emissive, jfloat metallic, jfloat roughness) {
  const reprise_material material = {sizeof material,
                                     static_cast<uint32_t>(fields),
                                     static_cast<uint32_t>(base_color),
                                     static_cast<uint32_t>(emissive),
                                     metallic,
                                     roughness};
  return reprise_set_material(engine, view, text_of(env, name).c_str(), &material);
}

void get_model_info(JNIEnv* env, jclass /*type*/, jlong engine, jint view, jfloatArray values) {
  reprise_model_info info = {sizeof info};
  reprise_get_model_info(engine, view, &info);
  fill(env, values,
       {info.min[0], info.min[1], info.min[2], info.max[0], info.max[1], info.max[2],
        static_cast<float>(info.cameras)});
}

// Null past the end of the list.
jbyteArray get_name(JNIEnv* env, jclass /*type*/, jlong engine, jint view, jint list, jint index) {
  std::string name;
  std::size_t size = 0;
  reprise_result result = REPRISE_TOO_LARGE;
  while (result == REPRISE_TOO_LARGE) {
    name.resize(size);
    result = reprise_get_name(engine, view, list, index, name.data(), &size);
  }
  return result == REPRISE_OK ? array_of(env, {name.data(), size - 1}) : nullptr;
}

template <class Function>
JNINativeMethod method(const char* name, const char* signature, Function* function) {
  return {name, signature, reinterpret_cast<void*>(function)};
}

bool register_natives(JNIEnv* env) {
  const std::array methods = {
      method("lastError", "()[B", last_error),
      method("findApp", "([B)J", find_app),
      method("create", "(Ldev/reprise/EngineEvents;Landroid/content/res/AssetManager;[B[B[BJ[J)I",
             create),
      method("activate", "(J)I", Forward<reprise_activate>::call),
      method("pause", "(J)I", Forward<reprise_pause>::call),
      method("resume", "(J)I", Forward<reprise_resume>::call),
      method("quit", "(J)I", Forward<reprise_quit>::call),
      method("reenter", "(J)I", Forward<reprise_reenter>::call),
      method("destroy", "(J)I", Forward<reprise_destroy_async>::call),
      method("sendMessage", "(J[B)I", send_message),
      method("trimMemory", "(JI)I", Forward<reprise_trim_memory, jint>::call),
      method("getMemory", "(J[J)V", get_memory),
      method("addView", "(J)I", add_view),
      method("removeView", "(JI)I", Forward<reprise_remove_view, jint>::call),
      method("setVisible", "(JIZ)I", Forward<reprise_set_visible, jint, jboolean>::call),
      method("attach", "(JILandroid/view/Surface;IIF)I", attach),
      method("resize", "(JIII)I", Forward<reprise_resize, jint, jint, jint>::call),
      method("detach", "(JI)I", Forward<reprise_detach, jint>::call),
      method("touch", "(JIIIFF)I",
             Forward<reprise_send_touch, jint, jint, jint, jfloat, jfloat>::call),
      method("openFile", "(JI[B)I", open_path<reprise_open_file>),
      method("openAsset", "(JI[B)I", open_path<reprise_open_asset>),
      method("openBytes", "(JI[B)I", open_bytes),
      method("closeMap", "(JI)I", Forward<reprise_close_map, jint>::call),
      method("capture", "(JJIIII)I", capture),
      method("pick", "(JJIFFI)I", pick),
      method("setBackground", "(JII)I", Forward<reprise_set_background, jint, jint>::call),
      method("setCamera", "(JI[F)I", set_camera),
      method("getOrbit", "(JI[F)I", get_orbit),
      method("setLight", "(JII[F)I", set_light),
      method("play", "(JI[BIFFF)I", play),
      method("stop", "(JIF)I", Forward<reprise_stop_animation, jint, jfloat>::call),
      method("setMorph", "(JI[BF)I", set_morph),
      method("setMaterial", "(JI[BIIIFF)I", set_material),
      method("getModelInfo", "(JI[F)V", get_model_info),
      method("getName", "(JIII)[B", get_name)};
  jclass type = env->FindClass("dev/reprise/Native");
  return type != nullptr && env->RegisterNatives(type, methods.data(), methods.size()) == JNI_OK;
}

}  // namespace
}  // namespace reprise::jni

extern "C" REPRISE_API jint JNI_OnLoad(JavaVM* vm, void* /*reserved*/) {
  JNIEnv* env = nullptr;
  if (vm->GetEnv(reinterpret_cast<void**>(&env), JNI_VERSION_1_6) != JNI_OK) return JNI_ERR;
  return reprise::jni::register_natives(env) ? JNI_VERSION_1_6 : JNI_ERR;
}
