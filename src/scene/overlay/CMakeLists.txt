find_path(STB_TRUETYPE_INCLUDE_DIR stb_truetype.h PATH_SUFFIXES stb REQUIRED)

target_sources(reprise_scene PRIVATE
  builtin_glyphs.cpp builtin_typeface.cpp glyph_atlas.cpp overlay.cpp sprite.cpp truetype.cpp)
target_include_directories(reprise_scene SYSTEM PRIVATE "${STB_TRUETYPE_INCLUDE_DIR}")
