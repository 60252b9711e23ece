find_package(JPEG REQUIRED)
find_package(ZLIB REQUIRED)
find_path(STB_IMAGE_WRITE_INCLUDE_DIR stb_image_write.h PATH_SUFFIXES stb REQUIRED)

reprise_test(scene
  SOURCES cache_test.cpp environment_test.cpp extensions_test.cpp exporter_test.cpp framing_test.cpp gltf_builder.cpp orientation_test.cpp
    import_test.cpp math_test.cpp png_test.cpp refusal_test.cpp replace_model_test.cpp scene_test.cpp skeleton_test.cpp
  LIBRARIES reprise_scene allocation_counter JPEG::JPEG ZLIB::ZLIB glm::glm
  SANITIZE asan)
target_include_directories(scene_test SYSTEM PRIVATE "${STB_IMAGE_WRITE_INCLUDE_DIR}")

if(REPRISE_WITH_DRACO AND REPRISE_WITH_MESHOPT AND REPRISE_WITH_WEBP)
  find_package(draco CONFIG REQUIRED)
  find_package(meshoptimizer CONFIG REQUIRED)
  find_package(WebP REQUIRED)
  target_sources(scene_test PRIVATE compression_test.cpp)
  target_link_libraries(scene_test PRIVATE draco::draco meshoptimizer::meshoptimizer WebP::webp)
endif()

if(REPRISE_WITH_KTX2)
  target_sources(scene_test PRIVATE ktx2_test.cpp)
endif()

# Always compiled, so that it cannot rot; docs/scenes.md says how to link and run it.
add_library(import_fuzz_target OBJECT import_fuzzer.cpp)
reprise_use_private_headers(import_fuzz_target)
target_link_libraries(import_fuzz_target PUBLIC reprise_scene)
if(CMAKE_CXX_FLAGS MATCHES "fuzzer-no-link")
  add_executable(import_fuzzer)
  target_link_libraries(import_fuzzer PRIVATE import_fuzz_target)
  target_link_options(import_fuzzer PRIVATE -fsanitize=fuzzer)
endif()
