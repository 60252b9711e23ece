find_package(filament CONFIG QUIET)
if(NOT filament_FOUND)
  return()
endif()

add_library(filament_peer STATIC filament_peer.cpp)
target_include_directories(filament_peer PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}")
target_link_libraries(filament_peer PUBLIC reprise_base
  PRIVATE test_support filament::filament filament::gltfio_core)
