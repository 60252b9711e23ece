# Defines LibSndFile::LibSndFile, from libsndfile's own CMake package where it has one (vcpkg's
# does, and names the codecs that a static build needs; Debian's does not).
find_package(SndFile CONFIG QUIET)
if(TARGET SndFile::sndfile)
  set(LibSndFile_LIBRARY SndFile::sndfile)
else()
  find_library(LibSndFile_LIBRARY sndfile)
endif()
find_path(LibSndFile_INCLUDE_DIR sndfile.h)

include(FindPackageHandleStandardArgs)
find_package_handle_standard_args(LibSndFile REQUIRED_VARS LibSndFile_LIBRARY LibSndFile_INCLUDE_DIR)
if(LibSndFile_FOUND AND NOT TARGET LibSndFile::LibSndFile)
  add_library(LibSndFile::LibSndFile INTERFACE IMPORTED GLOBAL)
  target_include_directories(LibSndFile::LibSndFile INTERFACE "${LibSndFile_INCLUDE_DIR}")
  target_link_libraries(LibSndFile::LibSndFile INTERFACE "${LibSndFile_LIBRARY}")
endif()
