find_package(SPNG REQUIRED)
find_package(X11 REQUIRED)

reprise_test(play SOURCES play_test.cpp script_test.cpp window_test.cpp NEEDS reprise probe_game
  LIBRARIES reprise_desktop_host reprise_sim_scenario pulse_server reprise_scene SPNG::SPNG X11::X11)

find_package(nlohmann_json CONFIG REQUIRED)
add_executable(loop_game loop_game.cpp)
target_link_libraries(loop_game PRIVATE Reprise::desktop)
reprise_add_android_game(loop_android SOURCES loop_game.cpp)
reprise_test(loop SOURCES loop_test.cpp NEEDS reprise loop_game loop_android
  LIBRARIES reprise_desktop_host SPNG::SPNG nlohmann_json::nlohmann_json)

find_package(SDL2 CONFIG REQUIRED)
reprise_test(desktop_keys SOURCES devices_test.cpp keys_test.cpp
  LIBRARIES reprise_desktop_host reprise_ndk_headers SDL2::SDL2)

# Built only on request. The parser is compiled again, for coverage.
if(CMAKE_CXX_COMPILER_ID STREQUAL Clang)
  add_executable(script_fuzzer EXCLUDE_FROM_ALL
    script_fuzzer.cpp "${PROJECT_SOURCE_DIR}/hosts/desktop/script/script.cpp"
    "${PROJECT_SOURCE_DIR}/hosts/desktop/script/input_names.cpp")
  reprise_use_private_headers(script_fuzzer)
  target_compile_options(script_fuzzer PRIVATE -O1 -fsanitize=fuzzer)
  target_link_options(script_fuzzer PRIVATE -fsanitize=fuzzer)
  target_link_libraries(script_fuzzer PRIVATE reprise_base)
endif()
