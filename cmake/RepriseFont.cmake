# Sets REPRISE_FONT to the built-in font, or fails.
# The font is data, so a cross build takes it from this machine too.
if(NOT REPRISE_FONT AND DEFINED ENV{REPRISE_FONT})
  set(REPRISE_FONT "$ENV{REPRISE_FONT}" CACHE FILEPATH "The built-in font" FORCE)
endif()
find_file(REPRISE_FONT NAMES Karla-Regular.otf Karla-Regular.ttf "Karla[wght].ttf"
  PATHS /usr/share/fonts /usr/local/share/fonts "$ENV{HOME}/.local/share/fonts"
    "$ENV{HOME}/Library/Fonts" /Library/Fonts "$ENV{LOCALAPPDATA}/Microsoft/Windows/Fonts"
  PATH_SUFFIXES truetype/karla opentype/karla karla
  DOC "The built-in font" NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH)
if(NOT EXISTS "${REPRISE_FONT}")
  message(FATAL_ERROR "Install the font Karla (fonts-karla on Debian), or set REPRISE_FONT to a "
    "TTF or OTF file.")
endif()
