find_package(GTest CONFIG REQUIRED)
include(GoogleTest)

# Test code is compiled far more often than it is hot.
add_compile_options(-O0)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests/bin")
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests/lib")

add_subdirectory(support)

# What a sanitizer's build needs: `./dev sanitize` builds this target and runs the label.
# tsan_long is the rest of ThreadSanitizer's suites, for `./dev long`.
foreach(sanitizer asan tsan tsan_long rtsan)
  add_custom_target(${sanitizer}_tests)
endforeach()
# Every suite, and those that need no GPU.
add_custom_target(suites)
add_custom_target(core_suites)

# reprise_test(NAME SOURCES file... LIBRARIES target... [NEEDS target...] [SANITIZE asan tsan rtsan]
#              [GPU])
# makes the program NAME_test. Its cases get the label NAME and one for each sanitizer. A suite that
# a cross build has, and that needs a GPU driver, says GPU and gets the label gpu.
function(reprise_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "GPU" "" "SOURCES;LIBRARIES;NEEDS;SANITIZE")
  add_executable(${name}_test ${arg_SOURCES})
  reprise_use_private_headers(${name}_test)
  target_link_libraries(${name}_test PRIVATE ${arg_LIBRARIES} test_support suppressions
    GTest::gmock_main)
  if(REPRISE_PRECOMPILE_HEADERS OR NOT CMAKE_CROSSCOMPILING)
    reprise_precompile_headers(${name}_test test GTest::gmock <gmock/gmock.h>)
  endif()
  if(arg_NEEDS)
    add_dependencies(${name}_test ${arg_NEEDS})
  endif()
  foreach(sanitizer IN LISTS arg_SANITIZE)
    add_dependencies(${sanitizer}_tests ${name}_test)
  endforeach()
  add_dependencies(suites ${name}_test)
  set(labels ${name} ${arg_SANITIZE})
  if(arg_GPU)
    list(APPEND labels gpu)
  else()
    add_dependencies(core_suites ${name}_test)
  endif()
  # One label, matched by pattern: a list does not survive the way to the discovered tests.
  # The timeout only ends a hang: one test compiles the whole engine.
  string(JOIN "+" label ${labels})
  gtest_discover_tests(${name}_test DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES
    PROPERTIES LABELS "${label}" TIMEOUT 1500 ENVIRONMENT RC_PARAMS=seed=1)
endfunction()

# reprise_test_on_swiftshader(NAME FILTER) runs those cases of a suite on a second Vulkan driver.
set(REPRISE_SWIFTSHADER /usr/lib/chromium/vk_swiftshader_icd.json CACHE FILEPATH
  "SwiftShader's driver file")
function(reprise_test_on_swiftshader name filter)
  add_test(NAME ${name}.OnSwiftShader COMMAND ${name}_test --gtest_brief=1 --gtest_filter=${filter})
  set_tests_properties(${name}.OnSwiftShader PROPERTIES LABELS swiftshader TIMEOUT 1500
    ENVIRONMENT "VK_DRIVER_FILES=${REPRISE_SWIFTSHADER}" REQUIRED_FILES "${REPRISE_SWIFTSHADER}"
    FAIL_REGULAR_EXPRESSION "falling back; 0 tests from")
endfunction()

file(GLOB folders CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" "*/CMakeLists.txt")
list(TRANSFORM folders REPLACE "/CMakeLists.txt" "")
list(REMOVE_ITEM folders support)
if(CMAKE_CROSSCOMPILING)
  # These start other programs of this computer, or need its windows or its simulator.
  list(REMOVE_ITEM folders android android_build examples java package play rhi sample_game simulator)
endif()
foreach(folder IN LISTS folders)
  add_subdirectory(${folder})
endforeach()
