#pragma once

#include <aaudio/AAudio.h>
#include <dlfcn.h>

#include <string>

#include "reprise/result.h"

namespace reprise {

// The functions of libaaudio.so that the back end calls. The library is never unloaded: Android
// can crash when one with thread-local state is.
struct AAudioLibrary {
  using Setter = void (*)(AAudioStreamBuilder*, int32_t);
  using StreamCall = int32_t (*)(AAudioStream*);

  const char* (*result_text)(aaudio_result_t);
  aaudio_result_t (*create_builder)(AAudioStreamBuilder**);
  aaudio_result_t (*delete_builder)(AAudioStreamBuilder*);
  Setter set_direction, set_format, set_performance_mode, set_sharing_mode;
  Setter set_usage;  // Null before API 28.
  void (*set_data_callback)(AAudioStreamBuilder*, AAudioStream_dataCallback, void*);
  void (*set_error_callback)(AAudioStreamBuilder*, AAudioStream_errorCallback, void*);
  aaudio_result_t (*open)(AAudioStreamBuilder*, AAudioStream**);
  StreamCall start, stop, close, state, rate, channels, format, burst, buffer_size, capacity, xruns;
  aaudio_result_t (*set_buffer_size)(AAudioStream*, int32_t);
  // The NDK's headers leave these out, so they may be null.
  int32_t (*mmap_policy)();
  aaudio_result_t (*set_mmap_policy)(int32_t);

  static Result<AAudioLibrary> load(bool with_usage) {
    void* handle = dlopen("libaaudio.so", RTLD_NOW);
    if (handle == nullptr) return Error{ErrorCode::Unsupported, "this device has no libaaudio.so"};
    const char* missing = nullptr;
    const auto find = [&]<class Function>(Function& function, const char* name) {
      function = reinterpret_cast<Function>(dlsym(handle, name));
      if (function == nullptr) missing = name;
    };
    AAudioLibrary aaudio{};
    find(aaudio.mmap_policy, "AAudio_getMMapPolicy");
    find(aaudio.set_mmap_policy, "AAudio_setMMapPolicy");
    missing = nullptr;
    find(aaudio.result_text, "AAudio_convertResultToText");
    find(aaudio.create_builder, "AAudio_createStreamBuilder");
    find(aaudio.delete_builder, "AAudioStreamBuilder_delete");
    find(aaudio.set_direction, "AAudioStreamBuilder_setDirection");
    find(aaudio.set_format, "AAudioStreamBuilder_setFormat");
    find(aaudio.set_performance_mode, "AAudioStreamBuilder_setPerformanceMode");
    find(aaudio.set_sharing_mode, "AAudioStreamBuilder_setSharingMode");
    if (with_usage) find(aaudio.set_usage, "AAudioStreamBuilder_setUsage");
    find(aaudio.set_data_callback, "AAudioStreamBuilder_setDataCallback");
    find(aaudio.set_error_callback, "AAudioStreamBuilder_setErrorCallback");
    find(aaudio.open, "AAudioStreamBuilder_openStream");
    find(aaudio.start, "AAudioStream_requestStart");
    find(aaudio.stop, "AAudioStream_requestStop");
    find(aaudio.close, "AAudioStream_close");
    find(aaudio.state, "AAudioStream_getState");
    find(aaudio.rate, "AAudioStream_getSampleRate");
    find(aaudio.channels, "AAudioStream_getChannelCount");
    find(aaudio.format, "AAudioStream_getFormat");
    find(aaudio.burst, "AAudioStream_getFramesPerBurst");
    find(aaudio.buffer_size, "AAudioStream_getBufferSizeInFrames");
    find(aaudio.capacity, "AAudioStream_getBufferCapacityInFrames");
    find(aaudio.xruns, "AAudioStream_getXRunCount");
    find(aaudio.set_buffer_size, "AAudioStream_setBufferSizeInFrames");
    if (missing == nullptr) return aaudio;
    return Error{ErrorCode::Unsupported, std::string("libaaudio.so lacks ") + missing};
  }
};

}  // namespace reprise
