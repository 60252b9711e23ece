foreach(folder c_host dear_imgui own_drawing own_renderer physics probe_game sample_game smallest_game)
  add_subdirectory(${folder})
endforeach()

# A project of its own, which `reprise new` writes out. Here it gets the warnings and the linter.
add_library(starter_game OBJECT starter_game/game.cpp)
target_link_libraries(starter_game PRIVATE Reprise::engine)
