add_library(test_support STATIC paths.cpp)
if(NOT ANDROID)
  target_sources(test_support PRIVATE process.cpp xvfb.cpp)
endif()
target_include_directories(test_support PUBLIC "${PROJECT_SOURCE_DIR}/tests")
target_link_libraries(test_support PUBLIC reprise_base)
# In one file only, so that the rest compiles the same in any checkout.
set_source_files_properties(paths.cpp PROPERTIES COMPILE_DEFINITIONS
  "SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\";BINARY_DIR=\"${PROJECT_BINARY_DIR}\"")

# Replaces operator new, so only the tests that count allocations link it.
add_library(allocation_counter OBJECT allocation_counter.cpp)
target_link_libraries(allocation_counter PUBLIC test_support)

add_library(suppressions OBJECT suppressions.cpp)

# What the suites link for make_headless_gpu_platform.
if(ANDROID)
  add_library(reprise_gpu_desktop STATIC android_gpu_platform.cpp)
  reprise_use_private_headers(reprise_gpu_desktop)
  target_link_libraries(reprise_gpu_desktop PUBLIC reprise_gpu_android)
endif()
