# libreprise_lua.so; see lua_module.h.
add_library(reprise_lua_module MODULE lua_module.cpp lua_packages.cpp
  $<TARGET_OBJECTS:reprise_script>)
set_target_properties(reprise_lua_module PROPERTIES OUTPUT_NAME reprise_lua)
reprise_use_private_headers(reprise_lua_module)
target_compile_definitions(reprise_lua_module PRIVATE REPRISE_WITH_LUA=1)
target_link_options(reprise_lua_module PRIVATE
  "LINKER:--version-script=${CMAKE_CURRENT_LIST_DIR}/exports.map,--gc-sections")
set_property(SOURCE load_lua_module.cpp PROPERTY COMPILE_DEFINITIONS
  REPRISE_LUA_MODULE="libreprise_lua${CMAKE_SHARED_MODULE_SUFFIX}")

# Whoever links Reprise::shared has the module built too. The module names that library by its file,
# or it would depend on itself.
target_link_libraries(reprise_lua_module PRIVATE $<TARGET_FILE:reprise_shared> reprise_base)
add_dependencies(reprise_lua_module reprise_shared)
add_library(reprise_lua_module_is_built INTERFACE)
add_dependencies(reprise_lua_module_is_built reprise_lua_module)
target_link_libraries(reprise_shared INTERFACE reprise_lua_module_is_built)
