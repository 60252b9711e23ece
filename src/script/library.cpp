#include "script/library.h"

#include <initializer_list>

#include "script/vm.h"

// These are Lua's C functions: an error jumps out of them, so nothing here has a destructor.

namespace reprise::script {
namespace {

// Their addresses are keys in the registry.
constexpr char kWatchers = 'w';  // From a table with a __gc to the userdata that dies with it.
constexpr char kWatcherType = 't';
constexpr char kCollected = 'c';  // Tables whose __gc has yet to run.

int call_original(lua_State* lua) { return lua_tocfunction(lua, lua_upvalueindex(1))(lua); }

// In the table on the top of the stack. The function that was there becomes its upvalue.
void wrap(lua_State* lua, const char* name, lua_CFunction wrapper) {
  lua_getfield(lua, -1, name);
  lua_pushcclosure(lua, wrapper, 1);
  lua_setfield(lua, -2, name);
}

void erase(lua_State* lua, const char* name) {
  lua_pushnil(lua);
  lua_setfield(lua, -2, name);
}

int raw_field(lua_State* lua, int table, const char* name) {
  lua_pushstring(lua, name);
  return lua_rawget(lua, table);
}

int watcher_died(lua_State* lua) {
  if (Vm::of(lua).closing()) return 0;
  lua_rawgetp(lua, LUA_REGISTRYINDEX, &kCollected);
  lua_getiuservalue(lua, 1, 1);
  lua_rawseti(lua, 2, static_cast<lua_Integer>(lua_rawlen(lua, 2)) + 1);
  lua_rawgetp(lua, LUA_REGISTRYINDEX, &kWatchers);
  lua_getiuservalue(lua, 1, 1);
  lua_pushnil(lua);
  lua_rawset(lua, -3);
  return 0;
}

void watch(lua_State* lua, int table) {
  lua_rawgetp(lua, LUA_REGISTRYINDEX, &kWatchers);
  lua_pushvalue(lua, table);
  if (lua_rawget(lua, -2) != LUA_TNIL) return;
  lua_pushvalue(lua, table);
  lua_newuserdatauv(lua, 0, 1);
  lua_pushvalue(lua, table);
  lua_setiuservalue(lua, -2, 1);
  lua_rawgetp(lua, LUA_REGISTRYINDEX, &kWatcherType);
  lua_setmetatable(lua, -2);
  lua_rawset(lua, -4);
}

int set_metatable(lua_State* lua) {
  if (lua_istable(lua, 1) == 0 || lua_istable(lua, 2) == 0) return call_original(lua);
  lua_settop(lua, 2);
  const int call = raw_field(lua, 2, "__call");
  luaL_argcheck(lua, call == LUA_TNIL || call == LUA_TFUNCTION, 2, "__call must be a function");
  if (raw_field(lua, 2, "__gc") == LUA_TNIL ||
      luaL_getmetafield(lua, 1, "__metatable") != LUA_TNIL) {
    return call_original(lua);
  }
  constexpr int kFinalizer = 4;
  const auto set_finalizer = [lua](bool present) {
    lua_pushliteral(lua, "__gc");
    present ? lua_pushvalue(lua, kFinalizer) : lua_pushnil(lua);
    lua_rawset(lua, 2);
  };
  set_finalizer(false);
  lua_pushvalue(lua, 2);
  lua_setmetatable(lua, 1);
  set_finalizer(true);
  watch(lua, 1);
  lua_settop(lua, 1);
  return 1;
}

int collect_garbage(lua_State* lua) {
  static constexpr const char* kAllowed[] = {"collect", "count", "step", nullptr};
  luaL_checkoption(lua, 1, "collect", kAllowed);
  Vm::of(lua).check(lua);
  return call_original(lua);
}

int load_text(lua_State* lua) {
  std::size_t size = 0;
  const char* text = luaL_checklstring(lua, 1, &size);
  const bool has_environment = lua_isnone(lua, 4) == 0;
  Vm& vm = Vm::of(lua);
  const bool compiled = vm.compile(lua, {}, {text, size});
  vm.check(lua);
  if (!compiled) {
    lua_pushnil(lua);
    lua_insert(lua, -2);
    return 2;
  }
  if (has_environment) {
    lua_pushvalue(lua, 4);
    if (lua_setupvalue(lua, -2, 1) == nullptr) lua_pop(lua, 1);
  }
  return 1;
}

int ordered_pairs(lua_State* lua) {
  luaL_checkany(lua, 1);
  if (luaL_getmetafield(lua, 1, "__pairs") != LUA_TNIL) return call_original(lua);
  lua_pushcfunction(lua, ordered_next);
  lua_pushvalue(lua, 1);
  lua_pushnil(lua);
  return 3;
}

// Without an argument, Lua's own would read the clock. It has an upvalue, so Lua must call it.
int repeatable_seed(lua_State* lua) {
  if (lua_isnone(lua, 1) != 0) lua_pushinteger(lua, 0);
  lua_pushvalue(lua, lua_upvalueindex(1));
  lua_insert(lua, 1);
  lua_call(lua, lua_gettop(lua) - 1, LUA_MULTRET);
  return lua_gettop(lua);
}

// For a function that works on each of its arguments, which may all be the same long string.
int with_bounded_arguments(lua_State* lua) {
  Vm& vm = Vm::of(lua);
  std::uint64_t bytes = 0;
  for (int i = lua_gettop(lua); i > 0; --i) {
    if (lua_type(lua, i) == LUA_TSTRING) bytes += lua_rawlen(lua, i);
  }
  if (lua_gettop(lua) > 8000 || bytes > vm.limit_bytes()) {
    return luaL_error(lua, "too many arguments, or too long");
  }
  if (lua_gettop(lua) > 8) vm.check(lua);
  return call_original(lua);
}

// Lua's own would count to any number, to repeat nothing.
int repeat_string(lua_State* lua) {
  std::size_t size = 0;
  std::size_t separator = 0;
  luaL_checklstring(lua, 1, &size);
  luaL_checkinteger(lua, 2);
  luaL_optlstring(lua, 3, "", &separator);
  if (size + separator > 0) return call_original(lua);
  lua_settop(lua, 1);
  return 1;
}

lua_State* coroutine_at(lua_State* lua, int index) {
  luaL_checktype(lua, index, LUA_TTHREAD);
  lua_State* thread = lua_tothread(lua, index);
  if (is_task(thread)) luaL_error(lua, "a task cannot be resumed or closed as a coroutine");
  return thread;
}

// Returns how many results it has moved here, or -1 and the error.
int resume_with(lua_State* lua, lua_State* thread, int arguments) {
  Vm& vm = Vm::of(lua);
  vm.check(lua);
  if (lua_checkstack(thread, arguments) == 0) luaL_error(lua, "too many arguments to resume");
  lua_xmove(lua, thread, arguments);
  int results = 0;
  vm.enter(thread);
  const int status = lua_resume(thread, lua, arguments, &results);
  vm.enter(lua);
  if (status != LUA_OK && status != LUA_YIELD) {
    lua_xmove(thread, lua, 1);
    return -1;
  }
  if (lua_checkstack(lua, results + 1) == 0) {
    lua_pop(thread, results);
    luaL_error(lua, "too many results to resume");
  }
  lua_xmove(thread, lua, results);
  return results;
}

// Runs its pending __close handlers. If it ends with an error, that is moved here.
bool close_thread(lua_State* lua, lua_State* thread) {
  Vm& vm = Vm::of(lua);
  vm.check(lua);
  // Lua starts its count of nested C calls again for the handlers.
  if (vm.c_stack_bytes() > (64U << 10U)) luaL_error(lua, "C stack overflow");
  vm.enter(thread);
  const int status = lua_resetthread(thread);
  vm.enter(lua);
  if (status != LUA_OK) lua_xmove(thread, lua, 1);
  return status == LUA_OK;
}

int resume_coroutine(lua_State* lua) {
  const int results = resume_with(lua, coroutine_at(lua, 1), lua_gettop(lua) - 1);
  const int count = results < 0 ? 1 : results;
  lua_pushboolean(lua, results >= 0);
  lua_insert(lua, -count - 1);
  return count + 1;
}

int resume_wrapped(lua_State* lua) {
  lua_State* thread = lua_tothread(lua, lua_upvalueindex(1));
  const int results = resume_with(lua, thread, lua_gettop(lua));
  if (results >= 0) return results;
  if (lua_status(thread) > LUA_YIELD) {
    lua_xmove(lua, thread, 1);
    close_thread(lua, thread);
  }
  return lua_error(lua);
}

int wrap_coroutine(lua_State* lua) {
  luaL_checktype(lua, 1, LUA_TFUNCTION);
  lua_State* thread = lua_newthread(lua);
  lua_pushvalue(lua, 1);
  lua_xmove(lua, thread, 1);
  lua_pushcclosure(lua, resume_wrapped, 1);
  return 1;
}

int close_coroutine(lua_State* lua) {
  lua_State* thread = coroutine_at(lua, 1);
  lua_Debug frame;
  if (thread == lua || (lua_status(thread) == LUA_OK && lua_getstack(thread, 0, &frame) != 0)) {
    return luaL_error(lua, "cannot close a running coroutine");
  }
  const bool closed = close_thread(lua, thread);
  lua_pushboolean(lua, closed);
  if (!closed) lua_insert(lua, -2);
  return closed ? 1 : 2;
}

void open_base(lua_State* lua) {
  luaL_requiref(lua, LUA_GNAME, luaopen_base, 1);
  for (const char* name : {"dofile", "loadfile", "print", "warn"}) erase(lua, name);
  wrap(lua, "setmetatable", set_metatable);
  wrap(lua, "collectgarbage", collect_garbage);
  wrap(lua, "load", load_text);
  if (Vm::of(lua).repeatable()) {
    wrap(lua, "pairs", ordered_pairs);
    lua_register(lua, "next", ordered_next);
  }

  lua_newtable(lua);
  lua_rawsetp(lua, LUA_REGISTRYINDEX, &kCollected);
  lua_newtable(lua);
  lua_pushcfunction(lua, watcher_died);
  lua_setfield(lua, -2, "__gc");
  lua_rawsetp(lua, LUA_REGISTRYINDEX, &kWatcherType);
  new_weak_table(lua, "k");
  lua_rawsetp(lua, LUA_REGISTRYINDEX, &kWatchers);
}

}  // namespace

void new_weak_table(lua_State* lua, const char* mode) {
  lua_newtable(lua);
  lua_newtable(lua);
  lua_pushstring(lua, mode);
  lua_setfield(lua, -2, "__mode");
  lua_setmetatable(lua, -2);
}

void open_library(lua_State* lua) {
  open_base(lua);

  luaL_requiref(lua, LUA_COLIBNAME, luaopen_coroutine, 1);
  static constexpr luaL_Reg kCoroutines[] = {
      {"resume", resume_coroutine}, {"wrap", wrap_coroutine}, {"close", close_coroutine}, {}};
  luaL_setfuncs(lua, kCoroutines, 0);

  luaL_requiref(lua, LUA_STRLIBNAME, luaopen_string, 1);
  erase(lua, "dump");
  wrap(lua, "rep", repeat_string);
  for (const char* name : {"char", "format", "pack"}) wrap(lua, name, with_bounded_arguments);
  set_pattern_functions(lua);

  luaL_requiref(lua, LUA_UTF8LIBNAME, luaopen_utf8, 1);
  wrap(lua, "char", with_bounded_arguments);

  luaL_requiref(lua, LUA_TABLIBNAME, luaopen_table, 1);
  set_table_functions(lua);

  luaL_requiref(lua, LUA_MATHLIBNAME, luaopen_math, 1);
  for (const char* name : {"min", "max"}) wrap(lua, name, with_bounded_arguments);
  if (Vm::of(lua).repeatable()) {
    wrap(lua, "randomseed", repeatable_seed);
    lua_getfield(lua, -1, "randomseed");
    lua_call(lua, 0, 0);
  }
  lua_settop(lua, 0);
}

bool push_finalizer(lua_State* lua) {
  lua_rawgetp(lua, LUA_REGISTRYINDEX, &kCollected);
  for (auto last = static_cast<lua_Integer>(lua_rawlen(lua, -1)); last > 0; --last) {
    lua_rawgeti(lua, -1, last);
    lua_pushnil(lua);
    lua_rawseti(lua, -3, last);
    if (luaL_getmetafield(lua, -1, "__gc") != LUA_TNIL) {
      lua_replace(lua, -3);
      return true;
    }
    lua_pop(lua, 1);
  }
  lua_pop(lua, 1);
  return false;
}

}  // namespace reprise::script
