find_package(PkgConfig REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)
pkg_check_modules(test_gl REQUIRED IMPORTED_TARGET egl glesv2)

foreach(source faulty_game.c needy_game.c vulkan_game.c curious_game.cpp)
  cmake_path(GET source STEM game)
  add_library(${game} MODULE ${source})
  reprise_use_private_headers(${game})
  target_link_libraries(${game} PRIVATE reprise_ndk_headers)
endforeach()

reprise_test(sim_scenario SOURCES scenario_test.cpp LIBRARIES reprise_sim_runner NEEDS needy_game
  SANITIZE asan)
reprise_test(sim_ndk SOURCES ndk_test.cpp LIBRARIES reprise_ndk PkgConfig::test_gl)
reprise_test(sim_command SOURCES sim_command_test.cpp LIBRARIES nlohmann_json::nlohmann_json
  NEEDS reprise faulty_game needy_game vulkan_game curious_game probe_game)

add_test(NAME SimPackage.BuildsAndTestsAGameFromAnInstall
  COMMAND "${CMAKE_COMMAND}" "-DBUILD=${PROJECT_BINARY_DIR}"
    "-DWORK=${CMAKE_CURRENT_BINARY_DIR}/outside_game"
    -P "${CMAKE_CURRENT_SOURCE_DIR}/outside_game/build_and_test.cmake")
set_tests_properties(SimPackage.BuildsAndTestsAGameFromAnInstall PROPERTIES LABELS sim_package)

# Built only on request. The parsers are compiled again, for coverage.
if(CMAKE_CXX_COMPILER_ID STREQUAL Clang)
  set(parsers link/elf_file.cpp runner/known_failures.cpp scenario/logcat.cpp
    scenario/logcat_lines.cpp scenario/phone.cpp scenario/scenario.cpp scenario/syntax.cpp
    scenario/text.cpp)
  list(TRANSFORM parsers PREPEND "${PROJECT_SOURCE_DIR}/tools/simulator/")
  add_executable(sim_parsers_fuzzer EXCLUDE_FROM_ALL parsers_fuzzer.cpp ${parsers})
  reprise_use_private_headers(sim_parsers_fuzzer)
  target_compile_options(sim_parsers_fuzzer PRIVATE -O1 -fsanitize=fuzzer)
  target_link_options(sim_parsers_fuzzer PRIVATE -fsanitize=fuzzer)
  target_link_libraries(sim_parsers_fuzzer PRIVATE reprise_sim_scenario)
endif()

# A short seeded batch on the probe game, with other scenarios for each way to run it.
set(seed 0)
foreach(entry native game)
  foreach(layout pipelined single)
    foreach(gpu gles vulkan)
      math(EXPR seed "${seed} + 1")
      reprise_add_simulator_tests(probe_game NAME ProbeGame.${entry}_${layout}_${gpu}
        NO_STOCK_SCENARIOS SEED ${seed} TORTURE_RUNS 3
        FLAGS --entry ${entry} "--args=--threads=${layout} --gpu=${gpu}" TORTURE_FLAGS --expect-sound)
    endforeach()
  endforeach()
endforeach()

file(GLOB kept CONFIGURE_DEPENDS scenarios/*.scenario)
reprise_add_simulator_tests(probe_game NAME ProbeGame SCENARIOS ${kept} TORTURE_RUNS 0)
