# The test has no compiled code to sanitize, and borrows the Java tests' jars.
if(CMAKE_CXX_FLAGS MATCHES "-fsanitize")
  return()
endif()

foreach(case refusals library_checks phone_report packages)
  add_test(NAME android_build.${case} COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/android_build_test.sh"
    ${case} "${PROJECT_BINARY_DIR}/tests/java/jars")
  set_tests_properties(android_build.${case} PROPERTIES LABELS android_build TIMEOUT 600)
endforeach()
