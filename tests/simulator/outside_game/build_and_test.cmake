# Installs the simulator from BUILD under WORK, then builds and tests the game beside this file.
file(REMOVE_RECURSE "${WORK}")
macro(run)
  execute_process(COMMAND ${ARGN} COMMAND_ERROR_IS_FATAL ANY OUTPUT_VARIABLE output ECHO_OUTPUT_VARIABLE)
endmacro()
foreach(part tools/simulator tools/cli)
  run("${CMAKE_COMMAND}" --install "${BUILD}/${part}" --prefix "${WORK}/first place")
endforeach()
file(RENAME "${WORK}/first place" "${WORK}/prefix")
run("${CMAKE_COMMAND}" -G Ninja -S "${CMAKE_CURRENT_LIST_DIR}" -B "${WORK}/build"
  "-DCMAKE_PREFIX_PATH=${WORK}/prefix")
run("${CMAKE_COMMAND}" --build "${WORK}/build")
run("${CMAKE_CTEST_COMMAND}" --test-dir "${WORK}/build" --verbose -R "rotate|recreate|torture")
if(NOT output MATCHES "PASS +rotate" OR NOT output MATCHES "KNOWN +recreate" OR
   NOT output MATCHES "2 runs")
  message(FATAL_ERROR "the game's tests did not all run")
endif()
