reprise_benchmark(nodes SOURCES nodes_bench.cpp LIBRARIES render_studio)
reprise_benchmark(particles SOURCES particles_bench.cpp LIBRARIES render_studio)
reprise_benchmark(layouts SOURCES layouts_bench.cpp LIBRARIES render_studio reprise_engine)
reprise_benchmark(frame SOURCES frame_bench.cpp LIBRARIES render_studio filament_peer)
# The simulated NDK comes first, so that its EGL is found before the system's.
reprise_benchmark(pacing SOURCES pacing_bench.cpp LIBRARIES reprise_ndk reprise_android_services)
# Where the platform finds the simulator's libvulkan.so.
set_target_properties(pacing_bench PROPERTIES BUILD_RPATH "$<TARGET_FILE_DIR:reprise_ndk>/api-24")
