# Defines LibFLAC::LibFLAC: libFLAC, with libogg.
find_path(LibFLAC_INCLUDE_DIR FLAC/stream_decoder.h)
find_library(LibFLAC_LIBRARY FLAC)
find_library(LibFLAC_OGG_LIBRARY ogg)

include(FindPackageHandleStandardArgs)
find_package_handle_standard_args(LibFLAC REQUIRED_VARS
  LibFLAC_LIBRARY LibFLAC_OGG_LIBRARY LibFLAC_INCLUDE_DIR)
if(LibFLAC_FOUND AND NOT TARGET LibFLAC::LibFLAC)
  add_library(LibFLAC::LibFLAC INTERFACE IMPORTED GLOBAL)
  target_include_directories(LibFLAC::LibFLAC INTERFACE "${LibFLAC_INCLUDE_DIR}")
  target_link_libraries(LibFLAC::LibFLAC INTERFACE
    "${LibFLAC_LIBRARY}" "${LibFLAC_OGG_LIBRARY}")
endif()
