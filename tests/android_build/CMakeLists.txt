# The test has no compiled code to sanitize, and borrows the Java tests' jars.
if(CMAKE_CXX_FLAGS MATCHES "-fsanitize")
  return()
endif()

foreach(case refusals library_checks phone_report packages)
  add_test(NAME android_build.${case} COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/android_build_test.sh"
    ${case} "${PROJECT_BINARY_DIR}/tests/java/jars")
  set_tests_properties(android_build.${case} PROPERTIES LABELS android_build TIMEOUT 600)
endforeach()

add_test(NAME android_build.hot_files COMMAND "${CMAKE_COMMAND}"
  "-Dreprise_root=${PROJECT_SOURCE_DIR}/" -P "${PROJECT_SOURCE_DIR}/tools/android/hot_files.cmake")
set_tests_properties(android_build.hot_files PROPERTIES LABELS android_build)

add_test(NAME android_build.features COMMAND "${CMAKE_COMMAND}"
  "-Dreprise_root=${PROJECT_SOURCE_DIR}" -P "${CMAKE_CURRENT_SOURCE_DIR}/features.cmake")
set_tests_properties(android_build.features PROPERTIES LABELS android_build)
