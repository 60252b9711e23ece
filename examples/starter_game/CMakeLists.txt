cmake_minimum_required(VERSION 3.22)
project(Game LANGUAGES C CXX)

# Says where Reprise is on this computer. Elsewhere, pass -DCMAKE_PREFIX_PATH.
include("${CMAKE_CURRENT_SOURCE_DIR}/local.cmake" OPTIONAL)
if(NOT TARGET Reprise::engine)
  find_package(Reprise 0.2 CONFIG REQUIRED)
endif()

set(sources game.cpp)
set(assets "${CMAKE_CURRENT_SOURCE_DIR}/assets")

# libgame.so: for a phone or, in a Linux build, for the simulator.
reprise_add_android_game(game ENTRY native SOURCES ${sources})

if(NOT ANDROID)
  add_executable(game_desktop ${sources})
  target_link_libraries(game_desktop PRIVATE Reprise::desktop)
  # The program's name is also that of its folder of saves, so no other game should have it.
  set(program "starter-game")
  set_target_properties(game_desktop PROPERTIES OUTPUT_NAME "${program}")
  file(CREATE_LINK "${program}" "${CMAKE_CURRENT_BINARY_DIR}/game" SYMBOLIC)
  # A desktop game reads its files from the folder beside it.
  file(CREATE_LINK "${assets}" "${CMAKE_CURRENT_BINARY_DIR}/assets" SYMBOLIC)

  enable_testing()
  reprise_add_simulator_tests(game SCENARIOS taps.scenario FLAGS --entry native --assets "${assets}")
endif()
