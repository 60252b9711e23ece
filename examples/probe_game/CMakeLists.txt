if(TARGET Reprise::game_activity)
  set(entries native game)
endif()
reprise_add_android_game(probe_game ENTRY ${entries} SOURCES probe_game.cpp)
