reprise_benchmark(audio_latency SOURCES latency_bench.cpp
  LIBRARIES audio_rig reprise_engine reprise_android_audio reprise_ndk reprise_ndk_headers)
# Where the back end finds libaaudio.so.
set_target_properties(audio_latency_bench PROPERTIES
  BUILD_RPATH "$<TARGET_FILE_DIR:reprise_ndk>/api-26")
