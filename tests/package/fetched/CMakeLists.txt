cmake_minimum_required(VERSION 3.22)
project(FetchedGame LANGUAGES C CXX)

set(REPRISE_BUILD_TOOLS OFF CACHE BOOL "")
include(FetchContent)
FetchContent_Declare(Reprise GIT_REPOSITORY "${REPRISE_URL}" GIT_TAG main)
FetchContent_MakeAvailable(Reprise)

add_executable(game "${reprise_SOURCE_DIR}/examples/smallest_game/game.cpp")
target_link_libraries(game PRIVATE Reprise::desktop)
