reprise_test(settings SOURCES settings_test.cpp LIBRARIES reprise_settings SANITIZE asan)

# Built only on request. The parsers are compiled again, for coverage.
if(CMAKE_CXX_COMPILER_ID STREQUAL Clang)
  set(parsers settings/arguments.cpp settings/setting_keys.cpp
    settings/settings_file.cpp files/archive_mount.cpp files/decompose.cpp files/saves.cpp
    files/zip_source.cpp)
  list(TRANSFORM parsers PREPEND "${PROJECT_SOURCE_DIR}/src/")
  add_executable(sources_fuzzer EXCLUDE_FROM_ALL sources_fuzzer.cpp ${parsers})
  reprise_use_private_headers(sources_fuzzer)
  target_compile_options(sources_fuzzer PRIVATE -O1 -fsanitize=fuzzer)
  target_link_options(sources_fuzzer PRIVATE -fsanitize=fuzzer)
  target_link_libraries(sources_fuzzer PRIVATE reprise_settings test_support)
endif()
