#pragma once

// The C API's calls that take a callback, with a Java object in its place. The object is held until
// its last call, and is called on the Event role.

#include "embedding/jni/java_types.h"
#include "reprise/reprise.h"

namespace reprise::jni {

using Reply = Object<"dev/reprise/Reply">;

// `app` is what find_app gave, or zero.
reprise_result create_engine(Object<"dev/reprise/EngineEvents"> events,
                             Object<"android/content/res/AssetManager"> assets,
                             const char* cache_dir, const char* data_dir, const char* arguments,
                             std::uint64_t app, reprise_engine* engine);
reprise_result detach_async(reprise_engine engine, reprise_view view,
                            Object<"java/lang/Runnable"> released);
reprise_result capture(reprise_engine engine, reprise_view view, std::int32_t width,
                       std::int32_t height, Reply reply);
reprise_result pick(reprise_engine engine, reprise_view view, float x, float y, Reply reply);

}  // namespace reprise::jni
