cmake_minimum_required(VERSION 3.22)
project(MixerOnly LANGUAGES C CXX)

find_package(Reprise CONFIG REQUIRED COMPONENTS mixer)
add_executable(mix main.cpp)
target_link_libraries(mix PRIVATE Reprise::mixer)
