# Defines LibVorbis::LibVorbis: libvorbis, with libogg.
find_path(LibVorbis_INCLUDE_DIR vorbis/codec.h)
find_library(LibVorbis_LIBRARY vorbis)
find_library(LibVorbis_OGG_LIBRARY ogg)

include(FindPackageHandleStandardArgs)
find_package_handle_standard_args(LibVorbis REQUIRED_VARS
  LibVorbis_LIBRARY LibVorbis_OGG_LIBRARY LibVorbis_INCLUDE_DIR)
if(LibVorbis_FOUND AND NOT TARGET LibVorbis::LibVorbis)
  add_library(LibVorbis::LibVorbis INTERFACE IMPORTED GLOBAL)
  target_include_directories(LibVorbis::LibVorbis INTERFACE "${LibVorbis_INCLUDE_DIR}")
  target_link_libraries(LibVorbis::LibVorbis INTERFACE
    "${LibVorbis_LIBRARY}" "${LibVorbis_OGG_LIBRARY}")
endif()
