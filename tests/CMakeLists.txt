find_package(GTest CONFIG REQUIRED)
find_package(rapidcheck CONFIG REQUIRED)
include(GoogleTest)

# Test code is compiled far more often than it is hot.
add_compile_options(-O0)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests/bin")
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests/lib")

add_subdirectory(support)

# What a sanitizer's build needs: `./dev sanitize` builds this target and runs the label.
foreach(sanitizer asan tsan rtsan)
  add_custom_target(${sanitizer}_tests)
endforeach()

# reprise_test(NAME SOURCES file... LIBRARIES target... [NEEDS target...] [SANITIZE asan tsan rtsan])
# makes the program NAME_test. Its cases get the label NAME and one for each sanitizer.
function(reprise_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES;NEEDS;SANITIZE")
  add_executable(${name}_test ${arg_SOURCES})
  reprise_use_private_headers(${name}_test)
  target_link_libraries(${name}_test PRIVATE ${arg_LIBRARIES} test_support suppressions
    GTest::gmock_main)
  if(arg_NEEDS)
    add_dependencies(${name}_test ${arg_NEEDS})
  endif()
  foreach(sanitizer IN LISTS arg_SANITIZE)
    add_dependencies(${sanitizer}_tests ${name}_test)
  endforeach()
  # One label, matched by pattern: a list does not survive the way to the discovered tests.
  # The timeout only ends a hang: one test compiles the whole engine.
  string(JOIN "+" label ${name} ${arg_SANITIZE})
  gtest_discover_tests(${name}_test DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES
    PROPERTIES LABELS "${label}" TIMEOUT 1500 ENVIRONMENT RC_PARAMS=seed=1)
endfunction()

file(GLOB folders CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" "*/CMakeLists.txt")
list(TRANSFORM folders REPLACE "/CMakeLists.txt" "")
list(REMOVE_ITEM folders support)
foreach(folder IN LISTS folders)
  add_subdirectory(${folder})
endforeach()
