find_package(OpenGLES REQUIRED)
find_package(X11 REQUIRED COMPONENTS xcb)
include(RepriseShaders)

add_library(rhi_rig STATIC rig.cpp validation.cpp x_server.cpp)
reprise_shaders(rhi_rig quad.vert quad.frag depth.frag)
reprise_use_private_headers(rhi_rig)
target_link_libraries(rhi_rig PUBLIC reprise_gpu_desktop test_support GTest::gtest X11::xcb)

reprise_test(rhi SOURCES compressed_test.cpp drawing_test.cpp game_renderer_test.cpp
  lifetime_test.cpp passes_test.cpp
  LIBRARIES rhi_rig)
reprise_test(rhi_failure SOURCES failure_test.cpp LIBRARIES rhi_rig ${CMAKE_DL_LIBS})
reprise_test_on_swiftshader(rhi "Gpu/Compressed.*/Vulkan:Gpu/Drawing.*/Vulkan:Gpu/Passes.*/Vulkan")
reprise_test(rhi_allocation SOURCES allocation_test.cpp LIBRARIES rhi_rig allocation_counter)
# The simulated NDK comes first, so that its EGL is found before the system's.
reprise_test(rhi_android SOURCES android_test.cpp LIBRARIES reprise_ndk reprise_gpu_android rhi_rig)
# Where the platform finds the simulator's libvulkan.so.
set_target_properties(rhi_android_test PROPERTIES
  BUILD_RPATH "$<TARGET_FILE_DIR:reprise_ndk>/api-24")

reprise_add_android_game(stuck_game SOURCES stuck_game.cpp)
target_link_libraries(stuck_game PRIVATE OpenGLES::OpenGLES)
reprise_test(rhi_programs SOURCES programs_test.cpp LIBRARIES rhi_rig
  NEEDS reprise probe_game own_renderer own_renderer_game stuck_game)
