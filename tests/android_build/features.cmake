# Fails if an Android build can ask vcpkg for a feature that vcpkg.json lacks, or if its lists of
# parts do not become the right options.
cmake_minimum_required(VERSION 3.22)
set(REPRISE_DECODERS lua-text,webp)
set(REPRISE_WITHOUT view-sound)
include("${reprise_root}/tools/android/choose_parts.cmake")
if(NOT (REPRISE_WITH_LUA_TEXT AND REPRISE_WITH_WEBP AND REPRISE_WITH_VULKAN)
    OR REPRISE_WITH_LUA OR REPRISE_WITH_VIEW_SOUND OR NOT chosen_decoders STREQUAL "lua-text;webp")
  message(FATAL_ERROR "The options are not those that the lists name.")
endif()

file(READ "${reprise_root}/vcpkg.json" manifest)
file(STRINGS "${reprise_root}/tools/android/use_vcpkg.cmake" lines
  REGEX "APPEND VCPKG_MANIFEST_FEATURES ")
string(REPLACE "list(APPEND VCPKG_MANIFEST_FEATURES" "" lines "${lines}")
string(REGEX MATCHALL "[a-z0-9-]+" features "${lines}")
foreach(feature tests ${features} ${decoders})
  string(JSON unused GET "${manifest}" features ${feature})
endforeach()
