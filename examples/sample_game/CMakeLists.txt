set(sources game.cpp hud.cpp music.cpp pictures.cpp run.cpp shapes.cpp stage.cpp words.cpp)

if(NOT ANDROID)
  add_executable(sample_game ${sources})
  target_link_libraries(sample_game PRIVATE Reprise::desktop)
endif()

# For a phone or, in a desktop build, for `reprise sim`.
if(COMMAND reprise_add_android_game)
  reprise_add_android_game(gem_run ENTRY native SOURCES ${sources})
endif()
