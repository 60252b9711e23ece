target_sources(reprise PRIVATE game_flags.cpp sim_command.cpp)
target_link_libraries(reprise PRIVATE reprise_sim_runner)
add_dependencies(reprise reprise_app_process)
reprise_command(sim)
