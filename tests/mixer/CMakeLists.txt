find_package(hwy CONFIG REQUIRED)
reprise_test(mixer SOURCES voice_test.cpp bus_test.cpp resampler_test.cpp kernel_check.cpp
  LIBRARIES reprise_mixer hwy::hwy SANITIZE asan)
if(REPRISE_WITH_WAV)
  reprise_test(mixer_threads SOURCES thread_test.cpp LIBRARIES reprise_mixer SANITIZE tsan rtsan)
endif()
# It writes its files with encoders that Android's libsndfile is built without.
if(REPRISE_WITH_WAV AND REPRISE_WITH_MP3 AND REPRISE_WITH_FLAC AND REPRISE_WITH_OPUS AND NOT ANDROID)
  find_package(LibSndFile REQUIRED)
  reprise_test(sound_files SOURCES file_test.cpp odd_file_test.cpp limit_test.cpp guide_test.cpp
    LIBRARIES reprise_mixer LibSndFile::LibSndFile Xiph::vorbis allocation_counter
    SANITIZE asan)
  if(TARGET reprise AND NOT CMAKE_CROSSCOMPILING)
    reprise_test(mix_command SOURCES mix_command_test.cpp LIBRARIES reprise_mixer NEEDS reprise)
  endif()
endif()

if(CMAKE_CROSSCOMPILING)
  return()
endif()

# The kernels for 64-bit ARM, built by the cross compiler and run under qemu.
set(neon_sources
  "${CMAKE_CURRENT_SOURCE_DIR}/kernel_check.cpp" "${CMAKE_CURRENT_SOURCE_DIR}/neon_main.cpp"
  "${PROJECT_SOURCE_DIR}/src/audio/mixer/kernels.cpp"
  "${PROJECT_SOURCE_DIR}/src/audio/mixer/sinc_table.cpp")
add_custom_command(OUTPUT neon_kernels
  COMMAND aarch64-linux-gnu-g++ -std=c++20 -O2 -static -march=armv8-a+crypto
    -DHWY_COMPILE_ONLY_STATIC "-I${PROJECT_SOURCE_DIR}/src" "-I${PROJECT_SOURCE_DIR}/tests"
    ${neon_sources} -o neon_kernels
  DEPENDS ${neon_sources} kernel_check.h "${PROJECT_SOURCE_DIR}/src/audio/mixer/kernels.h"
    "${PROJECT_SOURCE_DIR}/src/audio/mixer/sinc_table.h")
add_custom_target(mixer_neon ALL DEPENDS neon_kernels)
add_test(NAME Kernels.NeonAgreesWithTheReference
  COMMAND qemu-aarch64 "${CMAKE_CURRENT_BINARY_DIR}/neon_kernels")
set_tests_properties(Kernels.NeonAgreesWithTheReference PROPERTIES LABELS mixer_neon)

# Built only on request; docs/audio.md says how. The parsers are compiled again, for coverage.
if(CMAKE_CXX_COMPILER_ID STREQUAL Clang)
  find_package(nlohmann_json CONFIG REQUIRED)
  add_executable(audio_files_fuzzer EXCLUDE_FROM_ALL files_fuzzer.cpp
    "${PROJECT_SOURCE_DIR}/src/audio/mixer/formats/container.cpp"
    "${PROJECT_SOURCE_DIR}/src/audio/mixer/formats/loop_tags.cpp"
    "${PROJECT_SOURCE_DIR}/tools/cli/mix/cues.cpp")
  reprise_use_private_headers(audio_files_fuzzer)
  target_compile_options(audio_files_fuzzer PRIVATE -O1 -fsanitize=fuzzer)
  target_link_options(audio_files_fuzzer PRIVATE -fsanitize=fuzzer)
  target_link_libraries(audio_files_fuzzer PRIVATE reprise_mixer nlohmann_json::nlohmann_json)
endif()
