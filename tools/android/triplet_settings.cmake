# How vcpkg compiles the dependencies. Its own Android triplets are for API 28, and for speed alone.
set(VCPKG_CMAKE_SYSTEM_NAME Android)
set(VCPKG_CMAKE_SYSTEM_VERSION 24)
set(VCPKG_CRT_LINKAGE static)
set(VCPKG_LIBRARY_LINKAGE static)
set(VCPKG_BUILD_TYPE release)
# So that a change to this file rebuilds them.
set(VCPKG_HASH_ADDITIONAL_FILES "${CMAKE_CURRENT_LIST_FILE}")

# CMakeLists.txt gives fmt's headers the same definition.
set(VCPKG_C_FLAGS "-flto -gline-tables-only -fvisibility=hidden -fno-asynchronous-unwind-tables")
set(VCPKG_CXX_FLAGS "${VCPKG_C_FLAGS} -DFMT_USE_LOCALE=0")
if(PORT MATCHES "^(fmt|freetype|harfbuzz|libunibreak|libzip|tinyxml2)$")
  set(VCPKG_C_FLAGS_RELEASE -Oz)
else()
  set(VCPKG_C_FLAGS_RELEASE -Os)
endif()
set(VCPKG_CXX_FLAGS_RELEASE ${VCPKG_C_FLAGS_RELEASE})

# These are LGPL, so an app's user must be able to replace them.
if(PORT MATCHES "^(libsndfile|mpg123)$")
  set(VCPKG_LIBRARY_LINKAGE dynamic)
  set(VCPKG_C_FLAGS "-gline-tables-only -ffunction-sections -fdata-sections")
  set(VCPKG_CXX_FLAGS "${VCPKG_C_FLAGS}")
  set(VCPKG_LINKER_FLAGS "-Wl,--gc-sections,-z,max-page-size=16384,-z,common-page-size=16384")
endif()

if(PORT STREQUAL "libjpeg-turbo")
  list(APPEND VCPKG_CMAKE_CONFIGURE_OPTIONS -DWITH_TURBOJPEG=OFF)
elseif(PORT STREQUAL "harfbuzz")
  # Apple's shaping tables, which no font of Android's has.
  string(APPEND VCPKG_CXX_FLAGS " -DHB_NO_AAT")
elseif(PORT STREQUAL "icu")
  # Without bitcode, which its configure script and its data tools may not read.
  set(VCPKG_C_FLAGS "-gline-tables-only -fvisibility=hidden -ffunction-sections -fdata-sections")
  set(VCPKG_CXX_FLAGS "${VCPKG_C_FLAGS}")
elseif(PORT STREQUAL "zstd")
  # One decoder of each kind, in place of several that are tuned to the data, halves its size.
  string(APPEND VCPKG_C_FLAGS
    " -DHUF_FORCE_DECOMPRESS_X1 -DZSTD_FORCE_DECOMPRESS_SEQUENCES_SHORT -DZSTD_NO_INLINE")
endif()
