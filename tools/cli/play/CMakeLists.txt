reprise_command(play)
target_sources(reprise PRIVATE look_flags.cpp package_reloader.cpp play_command.cpp)
target_link_libraries(reprise PRIVATE
  reprise_c_api reprise_desktop_host reprise_lua_packages reprise_viewer)
