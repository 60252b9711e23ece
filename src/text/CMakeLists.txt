include(RepriseFont)
file(READ "${REPRISE_FONT}" font HEX)
if(NOT font MATCHES "^(00010000|4f54544f|74727565|74746366)")
  message(FATAL_ERROR "${REPRISE_FONT} is not a TTF or OTF file.")
endif()
string(REGEX REPLACE "(..)" "0x\\1," font "${font}")
file(CONFIGURE OUTPUT builtin_font.h
  CONTENT "#pragma once\nconstexpr unsigned char kBuiltinFont[] = {@font@};\n" @ONLY)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${REPRISE_FONT}")

find_package(Freetype REQUIRED)
find_package(SPNG REQUIRED)
find_package(TextLibraries REQUIRED)

reprise_library(text
  bitmap_glyph.cpp builtin_typeface.cpp color_blend.cpp color_glyph.cpp glyph_bitmap.cpp layout.cpp
  outlines.cpp paragraph.cpp system_fonts.cpp typeface.cpp unicode.cpp)
target_include_directories(reprise_text SYSTEM PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
if(ANDROID)
  target_sources(reprise_text PRIVATE android_font_list.cpp android_fonts.cpp)
  set(system_fonts TextLibraries::tinyxml2)
else()
  target_sources(reprise_text PRIVATE fontconfig_fonts.cpp)
  set(system_fonts TextLibraries::fontconfig)
endif()
# A program that draws no text must not load these, whatever its linker's default is.
target_link_libraries(reprise_text PUBLIC reprise_base PRIVATE SPNG::SPNG
  -Wl,--push-state,--as-needed
  TextLibraries::harfbuzz TextLibraries::icuuc TextLibraries::unibreak ${system_fonts}
  Freetype::Freetype
  -Wl,--pop-state)
if(FREETYPE_LIBRARIES MATCHES "freetyped?\\.a(;|$)")
  set_property(SOURCE outlines.cpp PROPERTY COMPILE_DEFINITIONS REPRISE_STATIC_FREETYPE)
endif()
