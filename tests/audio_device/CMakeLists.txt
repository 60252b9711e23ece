add_library(pulse_server STATIC pulse_server.cpp)
target_link_libraries(pulse_server PUBLIC test_support)

add_library(audio_rig STATIC rig.cpp)
target_include_directories(audio_rig PUBLIC "${PROJECT_SOURCE_DIR}/src")
target_link_libraries(audio_rig PUBLIC reprise_audio test_support)

reprise_test(audio_manager SOURCES manager_test.cpp LIBRARIES audio_rig SANITIZE asan tsan rtsan)
reprise_test(audio_desktop SOURCES desktop_test.cpp
  LIBRARIES audio_rig pulse_server reprise_desktop_audio reprise_files)
