# These parts alone: the rest of the host needs a whole NDK and a game.
set(parts activity/input_translator.cpp services/asset_mount.cpp services/native_window.cpp)
list(TRANSFORM parts PREPEND "${PROJECT_SOURCE_DIR}/hosts/android/")
reprise_test(android_parts SOURCES input_translator_test.cpp services_test.cpp ${parts}
  LIBRARIES reprise_files reprise_ndk_headers SANITIZE asan)

reprise_add_android_game(inspector_game ENTRY native game SOURCES inspector_game.cpp)
reprise_use_private_headers(inspector_game)

reprise_add_android_game(phone_game ENTRY native game SOURCES phone_game.cpp)
if(NOT ANDROID)
  add_executable(phone_game_desktop phone_game.cpp)
  target_link_libraries(phone_game_desktop PRIVATE Reprise::desktop)
  reprise_test(desktop_phone SOURCES desktop_phone_test.cpp NEEDS phone_game_desktop)
endif()
add_library(phone_guide OBJECT phone_guide.cpp)
target_link_libraries(phone_guide PRIVATE Reprise::engine)
reprise_test(android_phone SOURCES phone_test.cpp LIBRARIES reprise_host
  NEEDS reprise phone_game probe_game)

reprise_add_android_game(typing_game ENTRY native game SOURCES typing_game.cpp)
target_link_libraries(typing_game PRIVATE fmt::fmt)

reprise_test(android_hosts SOURCES hosts_test.cpp input_test.cpp scenarios_test.cpp
  LIBRARIES zip_writer NEEDS reprise typing_game inspector_game probe_game SANITIZE tsan_long)
# A scenario mostly waits, so several play at once, but ThreadSanitizer makes each start costly.
# It also has a thread that wakes ten times a second, so that no process is ever idle.
if(CMAKE_CXX_FLAGS MATCHES "-fsanitize=thread")
  set(jobs 1)
  set(can_idle false)
else()
  set(jobs 4)
  set(can_idle true)
endif()
set_source_files_properties(input_test.cpp PROPERTIES COMPILE_DEFINITIONS CAN_IDLE=${can_idle})
set_source_files_properties(scenarios_test.cpp PROPERTIES COMPILE_DEFINITIONS
  "SCENARIO_JOBS=\"-j${jobs}\"")
