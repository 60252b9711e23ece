if(NOT REPRISE_WITH_LUA)
  return()
endif()
reprise_test(script SOURCES api_test.cpp containment_test.cpp SANITIZE asan
  LIBRARIES reprise_script engine_rig zip_writer reprise_lua_headers)
