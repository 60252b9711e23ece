# Compiles Lua 5.4.8 from source. Some loops in its core can take minutes and call no hook, so a
# system's Lua cannot keep a package to its time limit.
include(RepriseCrate)

set(REPRISE_LUA_DIR "" CACHE PATH "The folder 'src' of Lua 5.4.8, to use in place of a download")

# Replaces `old` with `new` in the caller's variable for that file.
function(reprise_edit_lua file old new)
  string(FIND "${${file}}" "${old}" at)
  if(at EQUAL -1)
    message(FATAL_ERROR "REPRISE_LUA_DIR is not Lua 5.4.8: its ${file}.c lacks '${old}'.")
  endif()
  string(REPLACE "${old}" "${new}" text "${${file}}")
  set(${file} "${text}" PARENT_SCOPE)
endfunction()

# Writes the files that it changes into the folder `to`. src/script/vm.cpp has the function that they
# call, whose last argument says whether an error will be raised.
function(reprise_bound_lua_loops from to)
  set(files ldo lgc ltable lvm)
  foreach(file IN LISTS files)
    file(READ "${from}/${file}.c" ${file})
  endforeach()

  # A cycle of __call metamethods moves the whole stack at each turn. So each must be a function.
  reprise_edit_lua(ldo "l_unlikely(ttisnil(tm))" "l_unlikely(!ttisfunction(tm))")

  # A chain of weak keys may take a pass for each link. Once it is late, the collection keeps the
  # values whose keys are still in doubt.
  reprise_edit_lua(lgc "dir = !dir;" "dir = changed && reprise_lua_is_late(g->ud, 0) ? 2 : !dir;")
  reprise_edit_lua(lgc "hasww = 1;"
    "{ if (inv < 2) hasww = 1; else { marked = 1; markvalue(g, gval(n)); } }")

  # A table's keys may all collide once it has grown.
  reprise_edit_lua(ltable "Node *old = gnode(ot, j);" [[Node *old = gnode(ot, j);
    if (j % 256 == 255 && reprise_lua_is_late(G(L)->ud, 1)) { freehash(L, ot); luaM_error(L); }]])

  # So may those of each table in a chain of 2,000 __index or __newindex.
  reprise_edit_lua(lvm "loop < MAXTAGLOOP;"
    "loop < MAXTAGLOOP && (loop < 4 || !reprise_lua_is_late(G(L)->ud, 1));")

  foreach(file IN LISTS files)
    file(CONFIGURE OUTPUT "${to}/${file}.c" @ONLY
      CONTENT "int reprise_lua_is_late(void *vm, int raises);\n#line 1\n@${file}@")
  endforeach()
endfunction()

# Writes a header that renames Lua's symbols, so that a game may link a Lua of its own too.
function(reprise_rename_lua from header)
  file(GLOB headers "${from}/*.h")
  set(names lua_ident luai_ctype_ luaP_opmodes luaT_typenames_)
  foreach(file IN LISTS headers)
    file(READ "${file}" text)
    string(REGEX MATCHALL "\nLUA[A-Z]*_(API|FUNC) [^(]*[ *(]lua[A-Za-z]*_[A-Za-z0-9_]+\\)? *\\(" found
      "${text}")
    list(TRANSFORM found REPLACE ".*[ *(](lua[A-Za-z0-9_]+)\\)? *\\($" "\\1")
    list(APPEND names ${found})
  endforeach()
  list(TRANSFORM names REPLACE ".+" "#define \\0 reprise_\\0\n")
  string(JOIN "" text ${names})
  file(CONFIGURE OUTPUT "${header}" CONTENT "@text@" @ONLY)
endfunction()

# Adds Lua to a target, and makes reprise_lua_headers for the tests that call it.
function(reprise_add_lua target)
  set(from "${REPRISE_LUA_DIR}")
  if(NOT from)
    reprise_get_crate(crate lua-src 548.1.2
      bdc4e1aff422ad5f08cffb4719603dcdbc2be2307f4c1510d7aab74b7fa88ca8 Lua
      "Or set REPRISE_LUA_DIR to a copy of it, or turn REPRISE_WITH_LUA off.")
    set(from "${crate}/lua-5.4.8")
  elseif(NOT EXISTS "${from}/lvm.c")
    message(FATAL_ERROR "REPRISE_LUA_DIR has no lvm.c.")
  endif()
  set(to "${PROJECT_BINARY_DIR}/_deps/lua")
  reprise_bound_lua_loops("${from}" "${to}")
  reprise_rename_lua("${from}" "${to}/lua_names.h")
  file(CONFIGURE OUTPUT "${to}/lua.hpp" CONTENT
    "#include <lua_names.h>\nextern \"C\" {\n#include <lauxlib.h>\n#include <lualib.h>\n}\n")
  add_library(reprise_lua_headers INTERFACE)
  target_include_directories(reprise_lua_headers SYSTEM INTERFACE "${to}" "${from}")

  # Without io, os, package and debug, which no package may have.
  set(files api auxlib baselib code corolib ctype debug dump func lex mathlib mem object opcodes
    parser state string strlib tablib tm undump utf8lib zio)
  list(TRANSFORM files REPLACE ".+" "${from}/l\\0.c")
  list(APPEND files "${to}/ldo.c" "${to}/lgc.c" "${to}/ltable.c" "${to}/lvm.c")
  target_sources(${target} PRIVATE ${files})
  target_include_directories(${target} SYSTEM PRIVATE "${to}" "${from}")
  set(level $<IF:$<PLATFORM_ID:Android>,-Os,-O2>)
  # With LUA_USE_POSIX, a pcall on Android makes no system call to save the signal mask.
  set_source_files_properties(${files} PROPERTIES SKIP_PRECOMPILE_HEADERS ON
    COMPILE_DEFINITIONS $<$<BOOL:${UNIX}>:LUA_USE_POSIX>
    COMPILE_OPTIONS "-w;-fvisibility=hidden;-include;${to}/lua_names.h;${level}")

  file(READ "${from}/lua.h" header)
  string(REGEX MATCH "\\* Copyright \\(C\\).*SOFTWARE\\.\n" licence "${header}")
  file(CONFIGURE OUTPUT "${PROJECT_BINARY_DIR}/licenses/lua/copyright" CONTENT "@licence@" @ONLY)
endfunction()
