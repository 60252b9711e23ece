if(NOT REPRISE_WITH_LUA)
  return()
endif()
reprise_test(script SOURCES api_test.cpp containment_test.cpp SANITIZE asan
  LIBRARIES reprise_script engine_rig zip_writer reprise_lua_headers)
# Its own copy of the file takes the place of the library's.
reprise_test(script_no_text SOURCES no_text_test.cpp "${PROJECT_SOURCE_DIR}/src/script/text_calls.cpp"
  LIBRARIES reprise_script engine_rig reprise_lua_headers)
target_compile_definitions(script_no_text_test PRIVATE REPRISE_WITH_LUA_TEXT=0)
