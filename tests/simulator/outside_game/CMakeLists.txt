cmake_minimum_required(VERSION 3.22)
project(OutsideGame C CXX)

set(CMAKE_CXX_FLAGS "-Wall -Werror")

# As it would be written for the NDK alone.
add_library(game SHARED ../faulty_game.c bionic_user.c older_phones.cpp)
target_link_libraries(game PRIVATE android log aaudio OpenSLES EGL GLESv3 jnigraphics mediandk)
target_link_options(game PRIVATE LINKER:--no-undefined)

if(NOT ANDROID)
  find_package(RepriseSimulator REQUIRED)
  target_link_libraries(game PRIVATE RepriseSimulator::ndk)
  enable_testing()
  reprise_add_simulator_tests(game TORTURE_RUNS 2 KNOWN_FAILURES known-failures.txt
    FLAGS --args "egl exit_in_destroy")
endif()
