# Games link this as Reprise::script. It uses the engine only through the public headers.
find_package(Lua54 REQUIRED)
reprise_library(script
  app_calls.cpp asset_calls.cpp call.cpp fault.cpp library.cpp loads.cpp ordered_next.cpp package.cpp
  package_app.cpp patterns.cpp scene_calls.cpp script.cpp stage.cpp table_functions.cpp tasks.cpp
  values.cpp vector_calls.cpp view_calls.cpp vm.cpp)
target_link_libraries(reprise_script PUBLIC reprise_engine PRIVATE Lua54::lua)
