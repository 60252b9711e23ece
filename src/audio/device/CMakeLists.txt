reprise_library(audio
  audio_system.cpp device_manager.cpp direct_voices.cpp fader.cpp input_line.cpp mixer_source.cpp
  null_backend.cpp output_line.cpp periodic_thread.cpp sound_source.cpp watchdog.cpp)
target_link_libraries(reprise_audio PUBLIC reprise_base reprise_mixer glm::glm)
