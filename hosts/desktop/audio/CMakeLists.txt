find_package(SDL2 CONFIG REQUIRED)
find_package(LibSndFile REQUIRED)

reprise_library(desktop_audio desktop_audio.cpp recording.cpp sdl_backend.cpp)
reprise_use_private_headers(reprise_desktop_audio)
target_link_libraries(reprise_desktop_audio
  PUBLIC reprise_audio PRIVATE SDL2::SDL2 LibSndFile::LibSndFile ${CMAKE_DL_LIBS})
