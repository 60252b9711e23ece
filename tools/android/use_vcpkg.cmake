# Puts vcpkg in front of the NDK's toolchain file. It must be included before project().

if(NOT VCPKG_ROOT)
  set(VCPKG_ROOT "$ENV{VCPKG_ROOT}")
endif()
if(NOT EXISTS "${VCPKG_ROOT}/scripts/buildsystems/vcpkg.cmake")
  message(FATAL_ERROR "Set VCPKG_ROOT to a clone of vcpkg.")
endif()

string(REPLACE "_" "-" VCPKG_TARGET_TRIPLET "reprise-${ANDROID_ABI}")
set(VCPKG_OVERLAY_TRIPLETS "${CMAKE_CURRENT_LIST_DIR}/triplets")
if(NOT EXISTS "${VCPKG_OVERLAY_TRIPLETS}/${VCPKG_TARGET_TRIPLET}.cmake")
  message(FATAL_ERROR "ANDROID_ABI is '${ANDROID_ABI}': use arm64-v8a, armeabi-v7a or x86_64.")
endif()

set(VCPKG_MANIFEST_FEATURES ${chosen_decoders})
if(REPRISE_BUILD_TESTS)
  list(APPEND VCPKG_MANIFEST_FEATURES tests)
endif()
if(REPRISE_BUILD_TOOLS)
  list(APPEND VCPKG_MANIFEST_FEATURES simulator)
endif()

set(VCPKG_MANIFEST_DIR "${reprise_root}" CACHE PATH "The folder of vcpkg.json")
# Gradle names its NDK only to CMake, and vcpkg looks for it only in the environment.
set(ENV{ANDROID_NDK_HOME} "${ANDROID_NDK}")
set(VCPKG_CHAINLOAD_TOOLCHAIN_FILE "${ANDROID_NDK}/build/cmake/android.toolchain.cmake")
set(CMAKE_TOOLCHAIN_FILE "${VCPKG_ROOT}/scripts/buildsystems/vcpkg.cmake")
