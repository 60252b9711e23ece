if(NOT TARGET java_tests)
  return()
endif()

# It runs under Robolectric, and so its source is with the Java tests.
file(GENERATE OUTPUT "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/java_rows_bench"
  CONTENT "#!/bin/sh\nexec '${PROJECT_SOURCE_DIR}/tests/java/run' '${PROJECT_BINARY_DIR}' RowRemovalBench\n"
  FILE_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE)
add_dependencies(benchmarks java_tests)
