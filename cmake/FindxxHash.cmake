# Finds xxHash's header, which is all that XXH_INLINE_ALL needs, as the target xxHash::header.
find_path(xxHash_INCLUDE_DIR xxhash.h)

include(FindPackageHandleStandardArgs)
find_package_handle_standard_args(xxHash REQUIRED_VARS xxHash_INCLUDE_DIR)

if(xxHash_FOUND AND NOT TARGET xxHash::header)
  add_library(xxHash::header INTERFACE IMPORTED)
  target_include_directories(xxHash::header INTERFACE "${xxHash_INCLUDE_DIR}")
endif()
