add_executable(game_with_package game.cpp)
target_link_libraries(game_with_package PRIVATE Reprise::desktop Reprise::script)
