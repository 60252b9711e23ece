find_package(JPEG REQUIRED)
find_package(OpenGLES REQUIRED)
find_package(Vulkan REQUIRED)

# Memory is a matter of a whole process, so each side has a program that holds nothing else.
add_executable(bare_driver bare_driver.cpp "${PROJECT_SOURCE_DIR}/hosts/gpu/glibc_heap.cpp")
reprise_use_private_headers(bare_driver)
target_link_libraries(bare_driver PRIVATE test_support OpenGLES::OpenGLES Vulkan::Vulkan)

add_executable(embedding_host embedding_host.cpp)
target_link_libraries(embedding_host PRIVATE reprise_shared allocation_counter)

reprise_benchmark(embedding SOURCES embedding_bench.cpp rows.cpp LIBRARIES filament_peer JPEG::JPEG
  NEEDS bare_driver embedding_host)
if(TARGET embedding_bench)
  target_include_directories(embedding_bench PRIVATE ..)
endif()
