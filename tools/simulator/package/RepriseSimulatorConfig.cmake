# find_package(RepriseSimulator) gives:
#   RepriseSimulator::ndk         link a native Android game to it, to compile it for the simulator
#   RepriseSimulator::reprise     the command
#   reprise_add_simulator_tests   see RepriseSimulatorTests.cmake

get_filename_component(_reprise_prefix "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)
set(_reprise_home "${_reprise_prefix}/lib/reprise/simulator")

if(NOT TARGET RepriseSimulator::ndk)
  add_library(RepriseSimulator::ndk SHARED IMPORTED)
  set_target_properties(RepriseSimulator::ndk PROPERTIES
    IMPORTED_LOCATION "${_reprise_home}/libreprise_ndk.so"
    IMPORTED_SONAME libreprise_ndk.so
    INTERFACE_INCLUDE_DIRECTORIES "${_reprise_prefix}/include/reprise-simulator"
    INTERFACE_COMPILE_DEFINITIONS "ANDROID;__ANDROID__;_GNU_SOURCE"
    # The headers are those of API 29, which deprecates calls that a game for older phones needs.
    INTERFACE_COMPILE_OPTIONS -Wno-error=deprecated-declarations
    INTERFACE_POSITION_INDEPENDENT_CODE ON
    INTERFACE_LINK_DIRECTORIES "${_reprise_home}/stubs;${_reprise_home}"
    INTERFACE_LINK_LIBRARIES m)
endif()

if(NOT TARGET RepriseSimulator::reprise)
  add_executable(RepriseSimulator::reprise IMPORTED)
  set_target_properties(RepriseSimulator::reprise PROPERTIES
    IMPORTED_LOCATION "${_reprise_prefix}/bin/reprise")
endif()

# So that find_library(log-lib log) works as it does with the NDK.
list(APPEND CMAKE_LIBRARY_PATH "${_reprise_home}/stubs")

set_property(GLOBAL PROPERTY REPRISE_SIMULATOR_SCENARIOS "${_reprise_prefix}/share/reprise/scenarios")
include("${CMAKE_CURRENT_LIST_DIR}/RepriseSimulatorTests.cmake")
unset(_reprise_prefix)
unset(_reprise_home)
