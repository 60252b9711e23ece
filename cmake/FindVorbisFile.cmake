# Defines VorbisFile::VorbisFile: libvorbisfile, with libvorbis and libogg.
find_path(VorbisFile_INCLUDE_DIR vorbis/vorbisfile.h)
find_library(VorbisFile_LIBRARY vorbisfile)
find_library(VorbisFile_VORBIS_LIBRARY vorbis)
find_library(VorbisFile_OGG_LIBRARY ogg)

include(FindPackageHandleStandardArgs)
find_package_handle_standard_args(VorbisFile REQUIRED_VARS
  VorbisFile_LIBRARY VorbisFile_VORBIS_LIBRARY VorbisFile_OGG_LIBRARY VorbisFile_INCLUDE_DIR)
if(VorbisFile_FOUND AND NOT TARGET VorbisFile::VorbisFile)
  add_library(VorbisFile::VorbisFile INTERFACE IMPORTED GLOBAL)
  target_include_directories(VorbisFile::VorbisFile INTERFACE "${VorbisFile_INCLUDE_DIR}")
  target_link_libraries(VorbisFile::VorbisFile INTERFACE
    "${VorbisFile_LIBRARY}" "${VorbisFile_VORBIS_LIBRARY}" "${VorbisFile_OGG_LIBRARY}")
endif()
