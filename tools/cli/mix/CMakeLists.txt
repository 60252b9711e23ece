reprise_command(mix)
target_sources(reprise PRIVATE cues.cpp mix_command.cpp wav_output.cpp)
target_link_libraries(reprise PRIVATE reprise_mixer)
