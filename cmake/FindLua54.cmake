# Finds Lua 5.4, compiled as C, as the target Lua54::lua.
find_path(Lua54_INCLUDE_DIR lua.hpp PATH_SUFFIXES lua5.4 lua54)
find_library(Lua54_LIBRARY NAMES lua5.4 lua54 lua)

include(FindPackageHandleStandardArgs)
find_package_handle_standard_args(Lua54 REQUIRED_VARS Lua54_LIBRARY Lua54_INCLUDE_DIR)

if(Lua54_FOUND AND NOT TARGET Lua54::lua)
  add_library(Lua54::lua UNKNOWN IMPORTED)
  set_target_properties(Lua54::lua PROPERTIES IMPORTED_LOCATION "${Lua54_LIBRARY}"
    INTERFACE_INCLUDE_DIRECTORIES "${Lua54_INCLUDE_DIR}")
endif()
