# Packages as hosts load them. tests/script has what a script can and cannot do.
if(NOT REPRISE_WITH_LUA OR CMAKE_CROSSCOMPILING)
  return()
endif()

reprise_test(view_packages SOURCES view_test.cpp LIBRARIES c_api_rig SANITIZE asan tsan_long)

reprise_test(play_packages SOURCES play_test.cpp LIBRARIES reprise_viewer
  NEEDS reprise lua_game game_with_package probe_game sample_game)
