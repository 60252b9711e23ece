find_path(STB_IMAGE_WRITE_INCLUDE_DIR stb_image_write.h PATH_SUFFIXES stb REQUIRED)

find_package(JPEG REQUIRED)
find_path(STB_IMAGE_WRITE_INCLUDE_DIR stb_image_write.h PATH_SUFFIXES stb REQUIRED)

add_library(render_studio STATIC studio.cpp)
reprise_use_private_headers(render_studio)
target_include_directories(render_studio SYSTEM PRIVATE "${STB_IMAGE_WRITE_INCLUDE_DIR}")
target_link_libraries(render_studio PUBLIC reprise_render reprise_gpu_desktop test_support glm::glm)

add_executable(contact_sheet contact_sheet.cpp)
reprise_use_private_headers(contact_sheet)
target_link_libraries(contact_sheet PRIVATE render_studio)

reprise_test(batching SOURCES batching_test.cpp sharing_test.cpp
  LIBRARIES render_studio allocation_counter SANITIZE asan)
reprise_test(steady GPU SOURCES steady_test.cpp LIBRARIES render_studio allocation_counter)
reprise_test(morphs GPU SOURCES morphs_test.cpp ../scene/gltf_builder.cpp
  LIBRARIES render_studio JPEG::JPEG)
target_include_directories(morphs_test SYSTEM PRIVATE "${STB_IMAGE_WRITE_INCLUDE_DIR}")
reprise_test(in_play GPU SOURCES in_play_test.cpp LIBRARIES render_studio ${CMAKE_DL_LIBS})
reprise_test(overlay GPU SOURCES overlay_test.cpp LIBRARIES render_studio SANITIZE asan)
reprise_test(render GPU SOURCES detail_test.cpp models_test.cpp shading_test.cpp LIBRARIES render_studio
  NEEDS contact_sheet)
reprise_test(look GPU SOURCES layers_test.cpp material_charts_test.cpp surroundings_test.cpp
  LIBRARIES render_studio)
if(REPRISE_WITH_KTX2)
  target_sources(look_test PRIVATE compressed_test.cpp)
endif()

if(CMAKE_CROSSCOMPILING)
  return()
endif()
reprise_test_on_swiftshader(look "*/Vulkan")
reprise_test_on_swiftshader(morphs "*/Vulkan")
reprise_test_on_swiftshader(overlay "*/Vulkan")
reprise_test_on_swiftshader(render "*/Vulkan")

include(RepriseShaders)
reprise_test(own_drawing GPU SOURCES hooks_test.cpp own_drawing_test.cpp ../rhi/validation.cpp
  LIBRARIES render_studio allocation_counter)
reprise_add_shader(own_drawing_test probe VERTEX probe.vert FRAGMENT probe.frag)
reprise_shaders(own_drawing_test hook.vert hook.frag)
reprise_test_on_swiftshader(own_drawing "*/Vulkan")

reprise_test(shader_lint SOURCES shader_lint_test.cpp NEEDS reprise_render)
reprise_shaders(shader_lint_test faulty.frag)
