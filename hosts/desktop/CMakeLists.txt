add_subdirectory(audio)

find_package(SDL2 CONFIG REQUIRED)
find_package(SPNG REQUIRED)

reprise_library(desktop_host close_signals.cpp console_log.cpp desktop.cpp desktop_host.cpp
  headless_screen.cpp sdl_devices.cpp sdl_input.cpp sdl_screen.cpp text_editor.cpp write_png.cpp)
target_sources(reprise_desktop_host PRIVATE desktop_phone.cpp folder_watcher.cpp trace_file.cpp
  watched_disk.cpp
  script/input_names.cpp script/line_reader.cpp script/script.cpp script/script_player.cpp)
reprise_use_private_headers(reprise_desktop_host)
target_link_libraries(reprise_desktop_host
  PUBLIC reprise_engine reprise_settings
  PRIVATE reprise_desktop_audio reprise_gpu_desktop reprise_timeline SDL2::SDL2 SPNG::SPNG)

# What a game links to become a desktop program.
reprise_library(desktop game_main.cpp)
reprise_use_private_headers(reprise_desktop)
target_link_libraries(reprise_desktop PUBLIC reprise_desktop_host)
