# Finds libdeflate, as the target LibDeflate::LibDeflate. Debian 12 has no CMake file for it.
include("${CMAKE_CURRENT_LIST_DIR}/RepriseFindLibrary.cmake")
reprise_find_library(LibDeflate libdeflate.h deflate)
