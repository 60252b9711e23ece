# Finds Zstandard, as the target LibZstd::LibZstd. Its own package names the target by linkage.
include("${CMAKE_CURRENT_LIST_DIR}/RepriseFindLibrary.cmake")
reprise_find_library(LibZstd zstd.h zstd)
