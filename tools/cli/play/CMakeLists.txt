add_library(play_script STATIC script.cpp)
reprise_use_private_headers(play_script)
target_link_libraries(play_script PUBLIC reprise_base)

reprise_command(play)
target_sources(reprise PRIVATE line_reader.cpp look_flags.cpp play_command.cpp script_player.cpp)
target_link_libraries(reprise PRIVATE
  play_script reprise_c_api reprise_desktop_host reprise_timeline reprise_viewer)
