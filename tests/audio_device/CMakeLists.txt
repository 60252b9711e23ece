add_library(audio_rig STATIC rig.cpp)
target_include_directories(audio_rig PUBLIC "${PROJECT_SOURCE_DIR}/src")
target_link_libraries(audio_rig PUBLIC reprise_audio test_support)

reprise_test(audio_manager SOURCES manager_test.cpp LIBRARIES audio_rig SANITIZE asan tsan rtsan)
if(CMAKE_CROSSCOMPILING)
  return()
endif()

add_library(pulse_server STATIC pulse_server.cpp)
target_link_libraries(pulse_server PUBLIC test_support)

reprise_test(audio_desktop SOURCES desktop_test.cpp
  LIBRARIES audio_rig pulse_server reprise_desktop_audio reprise_files)
reprise_test(audio_android SOURCES backends_test.cpp contracts_test.cpp recovery_test.cpp
  LIBRARIES audio_rig reprise_android_audio reprise_files reprise_ndk reprise_ndk_headers
  SANITIZE asan tsan_long)
# Where the back end finds libaaudio.so.
set_target_properties(audio_android_test PROPERTIES
  BUILD_RPATH "$<TARGET_FILE_DIR:reprise_ndk>/api-26")
reprise_test(audio_scenarios SOURCES scenarios_test.cpp LIBRARIES audio_rig reprise_files
  NEEDS reprise probe_game)
