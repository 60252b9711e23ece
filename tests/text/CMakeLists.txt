find_package(SPNG REQUIRED)
find_path(STB_TRUETYPE_INCLUDE_DIR stb_truetype.h PATH_SUFFIXES stb REQUIRED)

reprise_test(font SOURCES font_test.cpp LIBRARIES reprise_scene allocation_counter SPNG::SPNG
  SANITIZE asan)
target_include_directories(font_test SYSTEM PRIVATE "${STB_TRUETYPE_INCLUDE_DIR}"
  "${PROJECT_BINARY_DIR}/src/text")
if(ANDROID)
  return()  # The rest reads Debian's fonts.
endif()
target_sources(font_test PRIVATE layout_test.cpp)
if(CMAKE_CROSSCOMPILING)
  return()
endif()

find_package(tinyxml2 CONFIG REQUIRED)
find_package(TextLibraries REQUIRED)
add_executable(no_text_program no_text_program.cpp)
target_link_libraries(no_text_program PRIVATE reprise_scene)
# It replaces malloc, so it is for no sanitizer.
reprise_test(text GPU
  SOURCES pixel_test.cpp system_test.cpp "${PROJECT_SOURCE_DIR}/src/text/android_font_list.cpp"
  LIBRARIES render_studio SPNG::SPNG tinyxml2::tinyxml2 TextLibraries::harfbuzz TextLibraries::icuuc
  NEEDS no_text_program)
