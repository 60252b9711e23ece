# Defines LibSndFile::LibSndFile: libsndfile, which is LGPL and so is to be a shared library.
find_path(LibSndFile_INCLUDE_DIR sndfile.h)
find_library(LibSndFile_LIBRARY sndfile)

include(FindPackageHandleStandardArgs)
find_package_handle_standard_args(LibSndFile REQUIRED_VARS
  LibSndFile_LIBRARY LibSndFile_INCLUDE_DIR)
if(LibSndFile_FOUND AND NOT TARGET LibSndFile::LibSndFile)
  add_library(LibSndFile::LibSndFile INTERFACE IMPORTED GLOBAL)
  target_include_directories(LibSndFile::LibSndFile INTERFACE "${LibSndFile_INCLUDE_DIR}")
  target_link_libraries(LibSndFile::LibSndFile INTERFACE
    "${LibSndFile_LIBRARY}")
endif()
