find_package(LibSndFile REQUIRED)

if(NOT ANDROID)
  target_include_directories(reprise_ndk_headers SYSTEM INTERFACE
    "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>")
endif()

reprise_simulator_extension(audio
  SOURCES aaudio.cpp aaudio_stream.cpp audio_steps.cpp hardware.cpp mmap_path.cpp
    opensles_engine.cpp opensles_player.cpp speaker_recording.cpp
  LIBRARIES LibSndFile::LibSndFile
  STEPS
    "audio_disconnect"
    "audio_die"
    "audio_route HZ:8000..192000 CHANNELS:1..8 BURST:16..8192"
    "audio_callbacks even|uneven"
    "audio_fail_opens N:0..1000000"
    "audio_dead_opens N:0..1000000"
    "audio_wake MS:0..60000"
    "audio_late_error"
    "audio_underrun"
    "audio_float accepted|refused"
    "microphone granted|denied"
    "expect stream aaudio|opensles|none"
    "expect microphone open|closed"
    "expect tone HZ:20..20000"
  FAULTS
    "audio_disconnect" "audio_die" "audio_route 44100 1 441" "audio_route 48000 2 96"
    "audio_callbacks uneven" "audio_fail_opens 2" "audio_dead_opens 1" "audio_underrun"
    "audio_wake 700" "audio_wake 0"
  FLAGS "--record|Write what the speaker plays to this WAV file")
