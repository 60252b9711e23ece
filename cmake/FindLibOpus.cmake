# Defines LibOpus::LibOpus: libopus.
find_path(LibOpus_INCLUDE_DIR opus_multistream.h PATH_SUFFIXES opus)
find_library(LibOpus_LIBRARY opus)

include(FindPackageHandleStandardArgs)
find_package_handle_standard_args(LibOpus REQUIRED_VARS
  LibOpus_LIBRARY LibOpus_INCLUDE_DIR)
if(LibOpus_FOUND AND NOT TARGET LibOpus::LibOpus)
  add_library(LibOpus::LibOpus INTERFACE IMPORTED GLOBAL)
  target_include_directories(LibOpus::LibOpus INTERFACE "${LibOpus_INCLUDE_DIR}")
  target_link_libraries(LibOpus::LibOpus INTERFACE
    "${LibOpus_LIBRARY}")
endif()
