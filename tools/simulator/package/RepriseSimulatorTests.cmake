# reprise_add_simulator_tests(GAME [NAME prefix] [SCENARIOS file...] [NO_STOCK_SCENARIOS]
#                             [TORTURE_RUNS n] [SEED n] [KNOWN_FAILURES file]
#                             [FLAGS flag...] [TORTURE_FLAGS flag...])
# adds to CTest, for the library target GAME, a test PREFIX.SCENARIO for each game-neutral scenario
# and each of SCENARIOS, and PREFIX.torture with 20 runs (0 leaves it out). PREFIX is GAME's name.
# All have the label `simulator`, and leave their failures in reprise-failures/PREFIX.
function(reprise_add_simulator_tests game)
  cmake_parse_arguments(PARSE_ARGV 1 arg "NO_STOCK_SCENARIOS" "NAME;TORTURE_RUNS;SEED;KNOWN_FAILURES"
    "SCENARIOS;FLAGS;TORTURE_FLAGS")
  if(arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "reprise_add_simulator_tests: unknown ${arg_UNPARSED_ARGUMENTS}")
  endif()
  if(NOT DEFINED arg_NAME)
    set(arg_NAME ${game})
  endif()
  if(NOT DEFINED arg_TORTURE_RUNS)
    set(arg_TORTURE_RUNS 20)
  endif()
  if(NOT DEFINED arg_SEED)
    set(arg_SEED 1)
  endif()

  if(TARGET RepriseSimulator::reprise)
    set(command RepriseSimulator::reprise)
  else()
    # Built in the same tree, as with FetchContent.
    set(command reprise)
    add_custom_target(${arg_NAME}.simulator ALL)
    add_dependencies(${arg_NAME}.simulator reprise)
  endif()
  set(flags --out "${CMAKE_CURRENT_BINARY_DIR}/reprise-failures/${arg_NAME}" ${arg_FLAGS})
  if(arg_KNOWN_FAILURES)
    get_filename_component(known "${arg_KNOWN_FAILURES}" ABSOLUTE)
    list(APPEND flags --known-failures "${known}")
  endif()
  if(NOT arg_NO_STOCK_SCENARIOS)
    get_property(folder GLOBAL PROPERTY REPRISE_SIMULATOR_SCENARIOS)
    file(GLOB stock "${folder}/*.scenario")
    list(PREPEND arg_SCENARIOS ${stock})
  endif()

  foreach(scenario IN LISTS arg_SCENARIOS)
    get_filename_component(path "${scenario}" ABSOLUTE)
    get_filename_component(name "${scenario}" NAME_WLE)
    add_test(NAME "${arg_NAME}.${name}"
      COMMAND ${command} sim "$<TARGET_FILE:${game}>" "${path}" ${flags})
    set_tests_properties("${arg_NAME}.${name}" PROPERTIES LABELS simulator)
  endforeach()
  if(arg_TORTURE_RUNS GREATER 0)
    add_test(NAME "${arg_NAME}.torture" COMMAND ${command} torture "$<TARGET_FILE:${game}>"
      --seed ${arg_SEED} --runs ${arg_TORTURE_RUNS} ${flags} ${arg_TORTURE_FLAGS})
    set_tests_properties("${arg_NAME}.torture" PROPERTIES LABELS simulator PROCESSORS 2)
  endif()
endfunction()
