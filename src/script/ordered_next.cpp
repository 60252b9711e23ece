// Lua seeds its hashes with addresses and the time, so that `next` goes another way in each run.

#include <cstdint>
#include <string_view>

#include "script/library.h"
#include "script/objects.h"
#include "script/vm.h"

namespace reprise::script {
namespace {

constexpr char kSortedKeys = 's';  // In the registry: for each table that is being traversed.

// Comparable between two values of one type, which is neither a number nor a string.
std::uint64_t rank_of(lua_State* lua, int index) {
  switch (lua_type(lua, index)) {
    case LUA_TBOOLEAN:
      return lua_toboolean(lua, index);
    case LUA_TUSERDATA:
      return static_cast<const Object*>(lua_touserdata(lua, index))->serial;
    case LUA_TTHREAD:
      return Vm::serial_of(lua_getextraspace(lua_tothread(lua, index)));
    default:
      // A plain C function is no block, but keeps its place among the others.
      const void* address = lua_topointer(lua, index);
      const bool is_plain = address == reinterpret_cast<void*>(lua_tocfunction(lua, index));
      return is_plain ? reinterpret_cast<std::uintptr_t>(address) | 1ULL << 63U
                      : Vm::serial_of(address);
  }
}

bool is_before(lua_State* lua, int a, int b) {
  const int type = lua_type(lua, a);
  if (type != lua_type(lua, b)) return type < lua_type(lua, b);
  if (type == LUA_TNUMBER) return lua_compare(lua, a, b, LUA_OPLT) != 0;
  if (type != LUA_TSTRING) return rank_of(lua, a) < rank_of(lua, b);
  return std::string_view(lua_tostring(lua, a), lua_rawlen(lua, a)) <
         std::string_view(lua_tostring(lua, b), lua_rawlen(lua, b));
}

// Of the table at 1.
void push_sorted_keys(lua_State* lua) {
  lua_newtable(lua);
  const int keys = lua_gettop(lua);
  lua_Integer count = 0;
  for (lua_pushnil(lua); lua_next(lua, 1) != 0;) {
    Vm::of(lua).poll(lua);
    lua_copy(lua, -2, -1);
    lua_rawseti(lua, keys, ++count);
  }
  lua_pushcfunction(lua, sort_table);
  lua_pushvalue(lua, keys);
  lua_pushcclosure(
      lua,
      [](lua_State* sorter) {
        lua_pushboolean(sorter, is_before(sorter, 1, 2));
        return 1;
      },
      0);
  lua_call(lua, 2, 0);
}

// With no sorting, since this is also how a script asks whether a table is empty.
int push_first(lua_State* lua) {
  for (lua_pushnil(lua); lua_next(lua, 1) != 0; lua_pop(lua, 1)) {
    Vm::of(lua).poll(lua);
    if (lua_isnil(lua, 2) || is_before(lua, -2, 2)) lua_copy(lua, -2, 2);
  }
  lua_pushvalue(lua, 2);
  if (lua_isnil(lua, 2)) return 1;
  lua_pushvalue(lua, 2);
  lua_rawget(lua, 1);
  return 2;
}

}  // namespace

int ordered_next(lua_State* lua) {
  constexpr int kCache = 3;
  constexpr int kKeys = 4;
  luaL_checktype(lua, 1, LUA_TTABLE);
  lua_settop(lua, 2);
  if (lua_rawgetp(lua, LUA_REGISTRYINDEX, &kSortedKeys) == LUA_TNIL) {
    new_weak_table(lua, "k");
    lua_copy(lua, -1, kCache);
    lua_rawsetp(lua, LUA_REGISTRYINDEX, &kSortedKeys);
  }
  const auto cache = [lua](bool keys) {
    lua_pushvalue(lua, 1);
    keys ? lua_pushvalue(lua, kKeys) : lua_pushnil(lua);
    lua_rawset(lua, kCache);
  };
  if (lua_isnil(lua, 2)) {
    cache(false);
    return push_first(lua);
  }
  lua_pushvalue(lua, 1);
  if (lua_rawget(lua, kCache) == LUA_TNIL) {
    lua_pop(lua, 1);
    push_sorted_keys(lua);
    cache(true);
  }
  lua_Integer low = 1;
  for (auto high = static_cast<lua_Integer>(lua_rawlen(lua, kKeys)) + 1; low < high;) {
    const lua_Integer middle = (low + high) / 2;
    lua_rawgeti(lua, kKeys, middle);
    is_before(lua, 2, -1) ? high = middle : low = middle + 1;
    lua_pop(lua, 1);
  }
  // The script may have removed some since.
  for (; lua_rawgeti(lua, kKeys, low) != LUA_TNIL; ++low, lua_pop(lua, 2)) {
    lua_pushvalue(lua, -1);
    if (lua_rawget(lua, 1) != LUA_TNIL) return 2;
  }
  cache(false);
  return 1;
}

}  // namespace reprise::script
