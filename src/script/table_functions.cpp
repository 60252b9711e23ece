// The table functions that loop. A __len, or a border far out, can make any of them endless.

#include <algorithm>
#include <climits>

#include "script/library.h"
#include "script/vm.h"

namespace reprise::script {
namespace {

lua_Integer length_of_list(lua_State* lua) {
  luaL_checktype(lua, 1, LUA_TTABLE);
  return luaL_len(lua, 1);
}

// Lua's integers wrap.
lua_Integer plus(lua_Integer a, lua_Unsigned b) {
  return static_cast<lua_Integer>(static_cast<lua_Unsigned>(a) + b);
}
lua_Unsigned distance(lua_Integer from, lua_Integer to) {
  return static_cast<lua_Unsigned>(to) - static_cast<lua_Unsigned>(from);
}

// From the table at 1.
void copy(lua_State* lua, lua_Integer from, lua_Unsigned count, int table, lua_Integer to,
          bool backwards) {
  Vm& vm = Vm::of(lua);
  for (lua_Unsigned done = 0; done < count; ++done) {
    vm.poll(lua);
    const lua_Unsigned offset = backwards ? count - 1 - done : done;
    lua_geti(lua, 1, plus(from, offset));
    lua_seti(lua, table, plus(to, offset));
  }
}

int insert(lua_State* lua) {
  const lua_Integer end = plus(length_of_list(lua), 1);
  lua_Integer place = end;
  if (lua_gettop(lua) == 3) {
    place = luaL_checkinteger(lua, 2);
    luaL_argcheck(lua, place >= 1 && place <= end, 2, "position out of bounds");
    copy(lua, place, distance(place, end), 1, plus(place, 1), true);
  } else if (lua_gettop(lua) != 2) {
    return luaL_error(lua, "wrong number of arguments to 'insert'");
  }
  lua_seti(lua, 1, place);
  return 0;
}

int remove(lua_State* lua) {
  const lua_Integer last = length_of_list(lua);
  const lua_Integer place = luaL_optinteger(lua, 2, last);
  luaL_argcheck(lua, place == last || (place >= 1 && place - 1 <= last), 2,
                "position out of bounds");
  lua_geti(lua, 1, place);
  if (place < last) copy(lua, place + 1, distance(place, last), 1, place, false);
  lua_pushnil(lua);
  lua_seti(lua, 1, std::max(place, last));
  return 1;
}

int move(lua_State* lua) {
  const int target = lua_isnoneornil(lua, 5) ? 1 : 5;
  luaL_checktype(lua, 1, LUA_TTABLE);
  luaL_checktype(lua, target, LUA_TTABLE);
  const lua_Integer first = luaL_checkinteger(lua, 2);
  const lua_Integer last = luaL_checkinteger(lua, 3);
  const lua_Integer to = luaL_checkinteger(lua, 4);
  if (first <= last) {
    const lua_Unsigned span = distance(first, last);
    luaL_argcheck(lua, span < LUA_MAXINTEGER, 3, "too many elements to move");
    luaL_argcheck(lua, span <= distance(to, LUA_MAXINTEGER), 4, "destination wrap around");
    copy(lua, first, span + 1, target, to, first < to && to <= last);
  }
  lua_pushvalue(lua, target);
  return 1;
}

int concat(lua_State* lua) {
  Vm& vm = Vm::of(lua);
  const lua_Integer length = length_of_list(lua);
  std::size_t size = 0;
  const char* separator = luaL_optlstring(lua, 2, "", &size);
  const lua_Integer first = luaL_optinteger(lua, 3, 1);
  const lua_Integer last = luaL_optinteger(lua, 4, length);
  luaL_Buffer text;
  luaL_buffinit(lua, &text);
  for (lua_Integer index = first; index <= last; ++index) {
    vm.poll(lua);
    lua_geti(lua, 1, index);
    if (lua_isstring(lua, -1) == 0) {
      return luaL_error(lua, "invalid value (%s) at index %I in table for 'concat'",
                        luaL_typename(lua, -1), index);
    }
    luaL_addvalue(&text);
    if (index == last) break;
    luaL_addlstring(&text, separator, size);
  }
  luaL_pushresult(&text);
  return 1;
}

int unpack(lua_State* lua) {
  Vm& vm = Vm::of(lua);
  const lua_Integer first = luaL_optinteger(lua, 2, 1);
  const lua_Integer last = lua_isnoneornil(lua, 3) ? luaL_len(lua, 1) : luaL_checkinteger(lua, 3);
  if (first > last) return 0;
  const int count =
      static_cast<int>(std::min<lua_Unsigned>(distance(first, last), INT_MAX / 2)) + 1;
  if (lua_checkstack(lua, count + LUA_MINSTACK) == 0)
    return luaL_error(lua, "too many results to unpack");
  for (int i = 0; i < count; ++i) {
    vm.poll(lua);
    lua_geti(lua, 1, first + i);
  }
  return count;
}

// Of the two values on the top of the stack, whether the upper must come first.
bool upper_is_first(lua_State* lua) {
  if (lua_isnil(lua, 2)) return lua_compare(lua, -1, -2, LUA_OPLT) != 0;
  lua_pushvalue(lua, 2);
  lua_pushvalue(lua, -2);
  lua_pushvalue(lua, -4);
  lua_call(lua, 2, 1);
  const bool first = lua_toboolean(lua, -1) != 0;
  lua_pop(lua, 1);
  return first;
}

// Of the runs [begin, middle) and [middle, end) of the table at 3, into that at 4.
void merge(lua_State* lua, lua_Integer begin, lua_Integer middle, lua_Integer end) {
  Vm& vm = Vm::of(lua);
  lua_Integer left = begin;
  lua_Integer right = middle;
  for (lua_Integer place = begin; place < end; ++place) {
    vm.poll(lua);
    bool takes_right = left == middle;
    if (left < middle && right < end) {
      lua_rawgeti(lua, 3, left);
      lua_rawgeti(lua, 3, right);
      takes_right = upper_is_first(lua);
      lua_pop(lua, 2);
    }
    lua_rawgeti(lua, 3, takes_right ? right++ : left++);
    lua_rawseti(lua, 4, place);
  }
}

}  // namespace

// Stable, where Lua's own reads the clock for its pivots, and so orders equal values by chance.
int sort_table(lua_State* lua) {
  const lua_Integer count = length_of_list(lua);
  if (count < 2) return 0;
  luaL_argcheck(lua, count < INT_MAX, 1, "array too big");
  if (!lua_isnoneornil(lua, 2)) luaL_checktype(lua, 2, LUA_TFUNCTION);
  lua_settop(lua, 2);
  lua_createtable(lua, static_cast<int>(count), 0);
  lua_createtable(lua, static_cast<int>(count), 0);
  copy(lua, 1, count, 3, 1, false);
  for (lua_Integer run = 1; run < count; run *= 2) {
    for (lua_Integer begin = 1; begin <= count; begin += 2 * run) {
      merge(lua, begin, std::min(begin + run, count + 1), std::min(begin + 2 * run, count + 1));
    }
    lua_insert(lua, 3);
  }
  lua_copy(lua, 1, 4);
  lua_copy(lua, 3, 1);
  copy(lua, 1, count, 4, 1, false);
  return 0;
}

void set_table_functions(lua_State* lua) {
  static constexpr luaL_Reg kFunctions[] = {{"insert", insert},
                                            {"remove", remove},
                                            {"move", move},
                                            {"concat", concat},
                                            {"unpack", unpack},
                                            {"sort", sort_table},
                                            {}};
  luaL_setfuncs(lua, kFunctions, 0);
}

}  // namespace reprise::script
