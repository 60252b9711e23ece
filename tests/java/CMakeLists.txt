# A JVM cannot load sanitized libraries.
if(CMAKE_CXX_FLAGS MATCHES "-fsanitize")
  return()
endif()

add_library(java_test_support SHARED native/java_test_support.cpp)
reprise_use_private_headers(java_test_support)
target_link_libraries(java_test_support PRIVATE reprise_ndk)

reprise_add_android_game(java_test_game SOURCES native/reporting_game.cpp)
add_library(java_test_embedded SHARED native/reporting_game.cpp)
target_link_libraries(java_test_embedded PRIVATE Reprise::jni)
target_compile_features(java_test_embedded PRIVATE cxx_std_20)

set(out "${CMAKE_CURRENT_BINARY_DIR}")
add_custom_command(OUTPUT jars.stamp
  COMMAND mvn --batch-mode --quiet -f "${CMAKE_CURRENT_SOURCE_DIR}/pom.xml" "-Djars=${out}/jars"
    validate
  COMMAND "${CMAKE_COMMAND}" -E touch jars.stamp
  DEPENDS pom.xml COMMENT "Fetching Robolectric and the Android framework" VERBATIM)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.java app/*.xml
  "${PROJECT_SOURCE_DIR}/hosts/android/java/src/*" "${PROJECT_SOURCE_DIR}/examples/*.java")
add_custom_command(OUTPUT classes.stamp
  COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/compile" "${out}"
  COMMAND "${CMAKE_COMMAND}" -E touch classes.stamp
  DEPENDS compile "${out}/jars.stamp" ${sources} COMMENT "Compiling the Java SDK and its tests"
  VERBATIM)

add_custom_target(java_tests ALL DEPENDS classes.stamp)
add_dependencies(java_tests reprise_jni java_test_support java_test_game java_test_embedded)

add_test(NAME java COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/run" "${PROJECT_BINARY_DIR}")
add_test(NAME java.jetpack COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/jetpack/run" "${PROJECT_BINARY_DIR}")
set_tests_properties(java java.jetpack
  PROPERTIES LABELS java TIMEOUT 1500 SKIP_RETURN_CODE 77)
