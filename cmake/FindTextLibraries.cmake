# Finds what text needs beside FreeType, as the targets TextLibraries::harfbuzz, ::icuuc, ::unibreak
# and ::fontconfig, or ::tinyxml2 on Android. Debian and vcpkg have no CMake file for them in common.
# Of ICU only the bidirectional algorithm is called, which needs none of its data.
set(_text_libraries harfbuzz:hb.h icuuc:unicode/ubidi.h unibreak:linebreak.h)
if(ANDROID)
  list(APPEND _text_libraries tinyxml2:tinyxml2.h)
else()
  list(APPEND _text_libraries fontconfig:fontconfig/fontconfig.h)
endif()

set(_text_required "")
foreach(_text_entry IN LISTS _text_libraries)
  string(REGEX MATCH "^(.+):(.+)$" _text_entry "${_text_entry}")
  set(_text_name ${CMAKE_MATCH_1})
  find_path(${_text_name}_INCLUDE_DIR ${CMAKE_MATCH_2} PATH_SUFFIXES ${_text_name})
  find_library(${_text_name}_LIBRARY ${_text_name})
  list(APPEND _text_required ${_text_name}_LIBRARY ${_text_name}_INCLUDE_DIR)
  if(${_text_name}_LIBRARY AND ${_text_name}_INCLUDE_DIR AND NOT TARGET TextLibraries::${_text_name})
    add_library(TextLibraries::${_text_name} UNKNOWN IMPORTED)
    set_target_properties(TextLibraries::${_text_name} PROPERTIES
      IMPORTED_LOCATION "${${_text_name}_LIBRARY}"
      INTERFACE_INCLUDE_DIRECTORIES "${${_text_name}_INCLUDE_DIR}")
  endif()
endforeach()

include(FindPackageHandleStandardArgs)
find_package_handle_standard_args(TextLibraries REQUIRED_VARS ${_text_required})
