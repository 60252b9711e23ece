reprise_test(package SOURCES manual_test.cpp package_test.cpp NEEDS reprise gem_run sample_game)
target_compile_definitions(package_test PRIVATE REPRISE_WITH_LUA=$<BOOL:${REPRISE_WITH_LUA}>)

# Built by the test from outside; here it gets the warnings and the linter.
add_library(mixer_only OBJECT mixer_only/main.cpp)
target_link_libraries(mixer_only PRIVATE Reprise::mixer)

add_test(NAME IncludesTest.TheCheckFailsOnACircleOrAnUpwardInclude
  COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/includes_test.sh" "${PROJECT_SOURCE_DIR}/tools/check_includes.sh")
set_tests_properties(IncludesTest.TheCheckFailsOnACircleOrAnUpwardInclude PROPERTIES LABELS package)
