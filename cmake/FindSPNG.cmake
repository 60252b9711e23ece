# Finds the PNG library libspng, as the target SPNG::SPNG.
include("${CMAKE_CURRENT_LIST_DIR}/RepriseFindLibrary.cmake")
find_package(ZLIB QUIET)
reprise_find_library(SPNG spng.h spng spng_static)
if(SPNG_FOUND)
  set_property(TARGET SPNG::SPNG PROPERTY INTERFACE_LINK_LIBRARIES ZLIB::ZLIB)
endif()
