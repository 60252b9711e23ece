option(REPRISE_WITH_LUA_TEXT "Let Lua packages draw text, which links the text libraries" ON)

# Games link this as Reprise::script. It uses the engine only through the public headers.
reprise_library(script
  app_calls.cpp asset_calls.cpp call.cpp fault.cpp library.cpp loads.cpp ordered_next.cpp package.cpp
  package_app.cpp patterns.cpp scene_calls.cpp script.cpp stage.cpp table_functions.cpp tasks.cpp
  text_calls.cpp values.cpp vector_calls.cpp view_calls.cpp vm.cpp)
target_link_libraries(reprise_script PUBLIC reprise_engine)
set_property(SOURCE text_calls.cpp PROPERTY COMPILE_DEFINITIONS
  REPRISE_WITH_LUA_TEXT=$<BOOL:${REPRISE_WITH_LUA_TEXT}>)
include(RepriseLua)
reprise_add_lua(reprise_script)
