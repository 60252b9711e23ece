foreach(folder c_host dear_imgui own_drawing own_renderer physics probe_game sample_game smallest_game)
  add_subdirectory(${folder})
endforeach()

if(REPRISE_WITH_LUA)
  # Runs the package that is its assets, such as lua/chimes, on a phone or in the simulator.
  reprise_add_android_game(lua_game)
  reprise_run_lua_package(lua_game)
  if(NOT ANDROID)
    add_subdirectory(game_with_package)
  endif()
endif()

# A project of its own, which `reprise new` writes out. Here it gets the warnings and the linter.
add_library(starter_game OBJECT starter_game/game.cpp)
target_link_libraries(starter_game PRIVATE Reprise::engine)
