# reprise_add_android_game(NAME [ENTRY native|game...] SOURCES file...) makes libNAME.so, for Android
# or, on Linux, for `reprise sim`. ENTRY says whether a NativeActivity (the default), a GameActivity
# or either can load it.
function(reprise_add_android_game name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "ENTRY;SOURCES")
  if(NOT arg_ENTRY)
    set(arg_ENTRY native)
  endif()
  add_library(${name} SHARED ${arg_SOURCES})
  foreach(entry IN LISTS arg_ENTRY)
    if(NOT TARGET Reprise::${entry}_activity)
      message(FATAL_ERROR "${name}: no entry '${entry}'. Use native, or game, which on Android "
        "needs the prefab package of androidx.games:games-activity.")
    endif()
    target_link_libraries(${name} PRIVATE Reprise::${entry}_activity)
  endforeach()
  # Exporting no more than the entry points lets the linker drop what the game does not use.
  set(exports "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/android_game_exports.map")
  target_link_options(${name} PRIVATE "LINKER:--version-script=${exports}" "LINKER:--gc-sections"
    "LINKER:-z,max-page-size=16384")
  set_property(TARGET ${name} APPEND PROPERTY LINK_DEPENDS "${exports}")
endfunction()

# reprise_run_lua_package(TARGET) makes a game of a target that has no C++ of its own: it runs the
# Lua package that is its assets.
function(reprise_run_lua_package target)
  if(NOT TARGET Reprise::script)
    message(FATAL_ERROR "${target}: this Reprise was built without REPRISE_WITH_LUA.")
  endif()
  set(main "${CMAKE_CURRENT_BINARY_DIR}/${target}_main.cpp")
  file(CONFIGURE OUTPUT "${main}"
    CONTENT "#include <reprise/package.h>\n\nREPRISE_APP(reprise::PackageApp)\n")
  target_sources(${target} PRIVATE "${main}")
  target_link_libraries(${target} PRIVATE Reprise::script)
endfunction()
