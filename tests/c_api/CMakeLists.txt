find_package(OpenGLES REQUIRED)

# These go through the shared library, as a host does.
add_library(c_api_rig STATIC embedded.cpp)
target_link_libraries(c_api_rig PUBLIC reprise_shared test_support GTest::gtest)

reprise_test(c_api GPU
  SOURCES avatar_test.cpp camera_test.cpp contract_test.cpp random_calls_test.cpp
    requests_test.cpp scenery_test.cpp stepped.cpp viewer_test.cpp
  LIBRARIES c_api_rig OpenGLES::OpenGLES SANITIZE asan tsan_long)
if(REPRISE_WITH_KTX2)
  target_sources(c_api_test PRIVATE textures_test.cpp)
endif()
if(CMAKE_CROSSCOMPILING)
  return()
endif()

find_path(STB_IMAGE_WRITE_INCLUDE_DIR stb_image_write.h PATH_SUFFIXES stb REQUIRED)
target_include_directories(c_api_test SYSTEM PRIVATE "${STB_IMAGE_WRITE_INCLUDE_DIR}")
target_sources(c_api_test PRIVATE detail_test.cpp reports_test.cpp)
reprise_test(c_memory SOURCES quit_memory_test.cpp ../memory/hoarding_heap.cpp LIBRARIES c_api_rig)
reprise_test(out_of_memory SOURCES out_of_memory_test.cpp LIBRARIES c_api_rig allocation_counter
  SANITIZE asan)

# The files that stand for the parts that a build can leave out come ahead of those parts' libraries.
# So does the C++ library, or a copy of one of its templates could draw a real file in.
set(root "${PROJECT_SOURCE_DIR}")
reprise_test(small_viewer GPU
  SOURCES small_viewer_test.cpp embedded.cpp "${root}/hosts/embedding/desktop_platform.cpp"
    "${root}/hosts/embedding/load_lua_module.cpp" "${root}/hosts/embedding/no_demangler.cpp"
    "${root}/hosts/embedding/no_sound.cpp" "${root}/src/rhi/vulkan/no_vulkan.cpp"
  LIBRARIES stdc++ reprise_c_api reprise_gpu_desktop reprise_desktop_audio ${CMAKE_DL_LIBS})

add_executable(abi_1_host abi_1/host.c)
target_include_directories(abi_1_host BEFORE PRIVATE abi_1)
target_link_libraries(abi_1_host PRIVATE reprise_shared)
add_test(NAME CApiTest.AHostCompiledAgainstTheFirstHeaderWorks COMMAND abi_1_host)
set_tests_properties(CApiTest.AHostCompiledAgainstTheFirstHeaderWorks PROPERTIES LABELS c_api)

reprise_test(c_library SOURCES library_test.cpp process_reports_test.cpp
  LIBRARIES c_api_rig rhi_rig NEEDS c_host bare_driver embedding_host)
target_include_directories(c_library_test PRIVATE "${PROJECT_SOURCE_DIR}/bench")
