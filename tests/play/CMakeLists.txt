find_package(SPNG REQUIRED)
find_package(X11 REQUIRED)

reprise_test(play SOURCES play_test.cpp script_test.cpp window_test.cpp NEEDS reprise
  LIBRARIES play_script pulse_server SPNG::SPNG X11::X11)

# Built only on request. The parser is compiled again, for coverage.
if(CMAKE_CXX_COMPILER_ID STREQUAL Clang)
  add_executable(script_fuzzer EXCLUDE_FROM_ALL
    script_fuzzer.cpp "${PROJECT_SOURCE_DIR}/tools/cli/play/script.cpp")
  reprise_use_private_headers(script_fuzzer)
  target_compile_options(script_fuzzer PRIVATE -O1 -fsanitize=fuzzer)
  target_link_options(script_fuzzer PRIVATE -fsanitize=fuzzer)
  target_link_libraries(script_fuzzer PRIVATE reprise_base)
endif()
