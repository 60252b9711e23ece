# Finds Zstandard, as the target LibZstd::LibZstd. Its own package names the target by linkage.
find_path(LibZstd_INCLUDE_DIR zstd.h)
find_library(LibZstd_LIBRARY zstd)

include(FindPackageHandleStandardArgs)
find_package_handle_standard_args(LibZstd REQUIRED_VARS LibZstd_LIBRARY LibZstd_INCLUDE_DIR)

if(LibZstd_FOUND AND NOT TARGET LibZstd::LibZstd)
  add_library(LibZstd::LibZstd UNKNOWN IMPORTED)
  set_target_properties(LibZstd::LibZstd PROPERTIES
    IMPORTED_LOCATION "${LibZstd_LIBRARY}"
    INTERFACE_INCLUDE_DIRECTORIES "${LibZstd_INCLUDE_DIR}")
endif()
