# The top of an Android build, for build.sh and for Gradle alike: Reprise, its dependencies from
# vcpkg, and a game. It needs ANDROID_NDK, ANDROID_ABI and ANDROID_PLATFORM.
cmake_minimum_required(VERSION 3.22)

cmake_path(SET reprise_root NORMALIZE "${CMAKE_CURRENT_SOURCE_DIR}/../..")
set(REPRISE_GAME_DIR "${reprise_root}examples/sample_game" CACHE PATH "The game's folder")
set(REPRISE_DECODERS draco,flac,ktx2,lua,lua-text,meshopt,mp3,opus,wav,webp CACHE STRING
  "Any of those that are there by default, with commas between, or none")
set(REPRISE_WITHOUT "" CACHE STRING "Any of view-sound,vulkan, which are then left out")

if(NOT EXISTS "${REPRISE_GAME_DIR}/CMakeLists.txt")
  message(FATAL_ERROR "Set REPRISE_GAME_DIR to the folder of a game's CMakeLists.txt.")
endif()

include(choose_parts.cmake)
include(use_vcpkg.cmake)
include(check_tools.cmake)
project(RepriseAndroid LANGUAGES C CXX)
enable_testing()

# Since version 12.2, fmt/core.h declares fmt::format only on request.
add_compile_definitions(FMT_DEPRECATED_HEAVY_CORE FMT_USE_LOCALE=0)
add_link_options("LINKER:-z,max-page-size=16384,-z,common-page-size=16384")
# The only programs are the suites and the simulator. With r26's linker, their read-only part would
# end in a gap that a kernel with 4 KB pages leaves unmapped, and they would not start.
add_link_options("$<$<STREQUAL:$<TARGET_PROPERTY:TYPE>,EXECUTABLE>:LINKER:-znorelro>")
# A library that opens no sound file then needs neither libsndfile.so nor libmpg123.so.
add_link_options(LINKER:--as-needed)

set(optimised "$<NOT:$<CONFIG:Debug>>")
add_compile_options("$<${optimised}:-flto;-gline-tables-only>")
add_link_options("$<${optimised}:-flto;LINKER:--icf=safe,-O2,--pack-dyn-relocs=android>")

# Reprise is compiled for size, and the game is not. Exceptions and backtraces unwind from calls,
# and need no table for every other instruction.
get_directory_property(game_options COMPILE_OPTIONS)
add_compile_options("$<${optimised}:-Oz;-fno-asynchronous-unwind-tables>")
add_subdirectory("${reprise_root}" reprise EXCLUDE_FROM_ALL)
set_directory_properties(PROPERTIES COMPILE_OPTIONS "${game_options}")
include(optimise_for_size.cmake)
add_subdirectory("${REPRISE_GAME_DIR}" game)

# What build.sh packages: the viewer, and the shared libraries at the top of the game's folder.
install(TARGETS reprise_jni DESTINATION . COMPONENT viewer)
get_directory_property(targets DIRECTORY "${REPRISE_GAME_DIR}" BUILDSYSTEM_TARGETS)
foreach(target IN LISTS targets)
  get_target_property(type ${target} TYPE)
  if(type STREQUAL "SHARED_LIBRARY")
    install(TARGETS ${target} DESTINATION . COMPONENT game)
    if(TARGET reprise)
      reprise_add_simulator_tests(${target})
    endif()
  endif()
endforeach()
if(ANDROID_STL STREQUAL "c++_shared")
  foreach(component viewer game)
    install(FILES "${CMAKE_SYSROOT}/usr/lib/${CMAKE_LIBRARY_ARCHITECTURE}/libc++_shared.so"
      DESTINATION . COMPONENT ${component})
  endforeach()
endif()

# Embedding an engine doubled this app's size: https://github.com/jiulongw/swift-unity/issues/81
if(ANDROID_ABI STREQUAL "arm64-v8a" AND NOT CMAKE_BUILD_TYPE STREQUAL "Debug")
  set(budget 3000000)
  if(NOT (chosen_decoders OR REPRISE_WITH_VIEW_SOUND OR REPRISE_WITH_VULKAN))
    set(budget 1600000)
  endif()
  add_test(NAME size_budget COMMAND "${CMAKE_COMMAND}" "-DSTRIP=${CMAKE_STRIP}" -DBUDGET=${budget}
    "-DLIBRARY=$<TARGET_FILE:reprise_jni>" -P "${CMAKE_CURRENT_SOURCE_DIR}/check_size.cmake"
    WORKING_DIRECTORY $<TARGET_FILE_DIR:reprise_jni>)
endif()
