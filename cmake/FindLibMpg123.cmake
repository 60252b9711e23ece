# Defines LibMpg123::LibMpg123: libmpg123, which is LGPL and so is to be a shared library.
find_path(LibMpg123_INCLUDE_DIR mpg123.h)
find_library(LibMpg123_LIBRARY mpg123)

include(FindPackageHandleStandardArgs)
find_package_handle_standard_args(LibMpg123 REQUIRED_VARS
  LibMpg123_LIBRARY LibMpg123_INCLUDE_DIR)
if(LibMpg123_FOUND AND NOT TARGET LibMpg123::LibMpg123)
  add_library(LibMpg123::LibMpg123 INTERFACE IMPORTED GLOBAL)
  target_include_directories(LibMpg123::LibMpg123 INTERFACE "${LibMpg123_INCLUDE_DIR}")
  target_link_libraries(LibMpg123::LibMpg123 INTERFACE
    "${LibMpg123_LIBRARY}")
endif()
