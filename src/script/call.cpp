#include "script/call.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <exception>
#include <limits>
#include <new>

#include "script/library.h"

namespace reprise::script {
namespace {

constexpr char kNodes = 'n';  // In the registry: the userdata of each node that a script holds.

const char* name_of(Kind kind) { return kKindNames[static_cast<int>(kind)]; }
// A metatable's key in the registry.
const void* key_of(Kind kind) { return &kKindNames[static_cast<int>(kind)]; }

bool to_float(lua_State* lua, int index, float& value) {
  if (lua_type(lua, index) != LUA_TNUMBER) return false;
  const lua_Number number = lua_tonumber(lua, index);
  if (!(std::abs(number) <= std::numeric_limits<float>::max())) return false;
  value = static_cast<float>(number);
  return true;
}

// Returns how many numbers the list begins with.
std::size_t read_list(lua_State* lua, int index, std::span<float> numbers) {
  std::size_t count = 0;
  while (lua_istable(lua, index) && count < numbers.size()) {
    lua_rawgeti(lua, index, static_cast<lua_Integer>(count) + 1);
    const bool read = to_float(lua, -1, numbers[count]);
    lua_pop(lua, 1);
    if (!read) break;
    ++count;
  }
  return count;
}

constexpr int kRaise = -2;

// All of a call that has destructors.
int run_binding(lua_State* lua, Context& script, const Binding& binding) noexcept {
  Vm& vm = script.vm;
  try {
    try {
      Call call(script, lua);
      return binding.run(call);
    } catch (const Fault& fault) {
      const std::string_view name = binding.name;
      const std::string message =
          name.starts_with("private.") ? fault.message : fmt::format("{}: {}", name, fault.message);
      if (fault.is_limit) vm.fail(lua, ErrorCode::TooLarge, message);
      lua_settop(lua, 0);
      lua_pushstring(lua, (vm.has_place(message) ? message : Vm::where(lua) + message).c_str());
    }
  } catch (...) {
    script.thrown = std::current_exception();
  }
  return kRaise;
}

// The task has been resumed with whether all is well, and a result or a message.
int after_wait(lua_State* lua, int /*status*/, lua_KContext /*context*/) {
  return lua_toboolean(lua, -2) != 0 ? 1 : lua_error(lua);
}

int call_binding(lua_State* lua) {
  Context& script = *static_cast<Context*>(lua_touserdata(lua, lua_upvalueindex(1)));
  const Binding& binding = *static_cast<const Binding*>(lua_touserdata(lua, lua_upvalueindex(2)));
  script.vm.enforce(false);
  const int results = run_binding(lua, script, binding);
  script.vm.enforce(true);
  if (script.thrown) script.vm.halt();
  script.vm.check(lua);
  if (results == kRaise) return lua_error(lua);
  return results == Call::kWait ? lua_yieldk(lua, 0, 0, after_wait) : results;
}

int drop_asset(lua_State* lua) {
  static_cast<Boxed<SharedAsset>*>(lua_touserdata(lua, 1))->value.reset();
  return 0;
}

// Its upvalue is the table of methods.
int index_vector(lua_State* lua) {
  const Vec3 vector = static_cast<Boxed<Vec3>*>(lua_touserdata(lua, 1))->value;
  const bool is_letter = lua_type(lua, 2) == LUA_TSTRING && lua_rawlen(lua, 2) == 1;
  const char axis = is_letter ? *lua_tostring(lua, 2) : '\0';
  if (axis >= 'x' && axis <= 'z') {
    lua_pushnumber(lua, axis == 'x' ? vector.x : axis == 'y' ? vector.y : vector.z);
  } else {
    lua_rawget(lua, lua_upvalueindex(1));
  }
  return 1;
}

// In place of a metatable, a script gets the table of methods.
void make_metatable(lua_State* lua, Kind kind) {
  lua_newtable(lua);
  lua_pushstring(lua, name_of(kind));
  lua_setfield(lua, -2, "__name");
  if (kind >= Kind::Model) {
    lua_pushcfunction(lua, drop_asset);
    lua_setfield(lua, -2, "__gc");
  }
  lua_newtable(lua);
  lua_pushvalue(lua, -1);
  lua_setfield(lua, -3, "__metatable");
  if (kind == Kind::Vec3) lua_pushcclosure(lua, index_vector, 1);
  lua_setfield(lua, -2, "__index");
  lua_rawsetp(lua, LUA_REGISTRYINDEX, key_of(kind));
}

void add_binding(Context& script, lua_State* lua, const Binding& binding) {
  const std::string_view path = binding.name;
  const std::size_t split = path.find_first_of(".:");
  const std::string owner(path.substr(0, split));
  const char* name = binding.name + (split + 1);
  if (split == std::string_view::npos) {
    lua_pushglobaltable(lua);
  } else if (path[split] == '.') {
    lua_pushglobaltable(lua);
    luaL_getsubtable(lua, -1, owner.c_str());
  } else {
    lua_rawgetp(lua, LUA_REGISTRYINDEX, std::ranges::find(kKindNames, owner));
    if (*name != '_') lua_getfield(lua, -1, "__metatable");
  }
  lua_pushlightuserdata(lua, &script);
  lua_pushlightuserdata(lua, const_cast<Binding*>(&binding));
  lua_pushcclosure(lua, call_binding, 2);
  lua_setfield(lua, -2, name);
  lua_settop(lua, 0);
}

}  // namespace

void open_bindings(Context& script, lua_State* lua) {
  for (std::size_t i = 0; i < std::size(kKindNames); ++i) make_metatable(lua, static_cast<Kind>(i));
  new_weak_table(lua, "v");
  lua_rawsetp(lua, LUA_REGISTRYINDEX, &kNodes);
  for (const auto bindings : {app_bindings(), asset_bindings(), scene_bindings(), vector_bindings(),
                              view_bindings(), text_bindings()}) {
    for (const Binding& binding : bindings) add_binding(script, lua, binding);
  }
}

void Call::expected(Argument at, std::string_view what) const {
  std::string got = lua_isnone(lua, at.index) ? "nil" : luaL_typename(lua, at.index);
  if (lua_type(lua, at.index) == LUA_TUSERDATA) {
    got = name_of(static_cast<Object*>(lua_touserdata(lua, at.index))->kind);
  } else if (lua_isstring(lua, at.index) != 0) {
    const char* quote = lua_type(lua, at.index) == LUA_TSTRING ? "'" : "";
    got = fmt::format("{0}{1:.40}{0}", quote, lua_tostring(lua, at.index));
  }
  // As Lua counts them, without the object before the colon.
  lua_Debug frame;
  const bool is_method = lua_getstack(lua, 0, &frame) != 0 && lua_getinfo(lua, "n", &frame) != 0 &&
                         std::string_view(frame.namewhat) == "method";
  const std::string label = at.option != nullptr
                                ? fmt::format("'{}'", at.option)
                                : fmt::format("argument {}", at.index - (is_method ? 1 : 0));
  refuse(fmt::format("{} must be {}, not {}", label, what, got));
}

float Call::number(Argument at) const {
  float value = 0;
  if (!to_float(lua, at.index, value)) expected(at, "a finite number");
  return value;
}

float Call::number_within(Argument at, float least, float most, float otherwise) const {
  if (!has(at)) return otherwise;
  const float value = number(at);
  if (value < least || value > most) expected(at, fmt::format("from {} to {}", least, most));
  return value;
}

bool Call::flag(Argument at) const {
  if (!lua_isboolean(lua, at.index)) expected(at, "true or false");
  return lua_toboolean(lua, at.index) != 0;
}

std::string_view Call::text(Argument at, std::size_t most) const {
  std::size_t size = 0;
  const char* data = lua_tolstring(lua, at.index, &size);
  if (data == nullptr) expected(at, "a string");
  if (size > most) expected(at, fmt::format("at most {} bytes", most));
  return {data, size};
}

int Call::choice(Argument at, std::initializer_list<std::string_view> words) const {
  const auto* found = std::ranges::find(words, text(at));
  if (found != words.end()) return static_cast<int>(found - words.begin());
  std::string all;
  for (const std::string_view word : words)
    all += fmt::format("{}'{}'", all.empty() ? "" : " or ", word);
  expected(at, all);
}

Vec3 Call::point(Argument at) const {
  if (is(at.index, Kind::Vec3)) return unbox<Vec3>(at, Kind::Vec3);
  std::array<float, 3> list{};
  if (read_list(lua, at.index, list) < 3) expected(at, "a vec3 or three numbers");
  return {list[0], list[1], list[2]};
}

Vec3 Call::xyz(int index) const {
  if (lua_type(lua, index) != LUA_TNUMBER) return point(index);
  return {number(index), number(index + 1), number(index + 2)};
}

Color Call::color(Argument at) const {
  if (lua_isinteger(lua, at.index) != 0) {
    const lua_Integer rgb = lua_tointeger(lua, at.index);
    if (rgb >= 0 && rgb <= 0xFFFFFF) return srgb(rgb);
  } else if (lua_type(lua, at.index) == LUA_TSTRING) {
    const std::string_view hex = text(at);
    const char* end = hex.data() + hex.size();
    std::uint32_t bits = 0;
    if ((hex.size() == 7 || hex.size() == 9) && hex[0] == '#' &&
        std::from_chars(hex.data() + 1, end, bits, 16).ptr == end) {
      return hex.size() == 7 ? srgb(bits) : srgb(bits >> 8U, (bits & 0xFFU) / 255.0F);
    }
  } else if (std::array<float, 4> list{0, 0, 0, 1}; read_list(lua, at.index, list) >= 3) {
    // An ease may overshoot a little, but this is a colour of 0 to 255.
    if (std::ranges::max(list) > 2) refuse("a colour's numbers go from 0 to 1, not to 255");
    for (float& it : list) it = std::clamp(it, 0.0F, 1.0F);
    for (float& it : std::span(list).first(3)) {
      it = it <= 0.04045F ? it / 12.92F : std::pow((it + 0.055F) / 1.055F, 2.4F);
    }
    return {list[0], list[1], list[2], list[3]};
  }
  expected(at, "a colour, such as 0xff8800, '#ff8800' or {1, 0.5, 0}");
}

bool Call::is(int index, Kind kind) const {
  const auto* found = static_cast<const Object*>(lua_touserdata(lua, index));
  return found != nullptr && found->kind == kind;
}

Object& Call::object(Argument at, Kind kind) const {
  auto* found = static_cast<Object*>(lua_touserdata(lua, at.index));
  if (found == nullptr || found->kind != kind)
    expected(at, fmt::format("of type {}", name_of(kind)));
  // A script's finalizer can bring back an asset that was collected with its table.
  if (kind >= Kind::Model && !static_cast<Boxed<SharedAsset>*>(found)->value) {
    refuse("the asset has been collected");
  }
  return *found;
}

Node Call::node(Argument at) const {
  const Node value = unbox<Node>(at, Kind::Node);
  if (!script.stage.scene.contains(value)) refuse("the node has been removed");
  return value;
}

void Call::options(int index, std::initializer_list<Option> known) const {
  if (!has(index)) return;
  if (!lua_istable(lua, index)) expected(index, "a table");
  for (lua_pushnil(lua); lua_next(lua, index) != 0; lua_pop(lua, 1)) {
    const std::string_view key = lua_type(lua, -2) == LUA_TSTRING ? lua_tostring(lua, -2) : "";
    if (std::ranges::find(known, key, &Option::name) != known.end()) continue;
    std::string all;
    for (const Option& option : known)
      all += fmt::format("{}{}", all.empty() ? "" : ", ", option.name);
    refuse(fmt::format("there is no option '{:.40}'; there are {}", key, all));
  }
  // The values stay on the stack.
  if (lua_checkstack(lua, static_cast<int>(known.size()) + LUA_MINSTACK) == 0)
    refuse("stack overflow");
  for (const auto& [name, target] : known) {
    lua_pushstring(lua, name);
    if (lua_rawget(lua, index) == LUA_TNIL) continue;
    const Argument at(lua_gettop(lua), name);
    if (auto* const* it = std::get_if<bool*>(&target)) **it = flag(at);
    if (auto* const* it = std::get_if<float*>(&target)) **it = number(at);
    if (auto* const* it = std::get_if<std::string_view*>(&target)) **it = text(at);
    if (auto* const* it = std::get_if<Vec3*>(&target)) **it = point(at);
    if (auto* const* it = std::get_if<Color*>(&target)) **it = color(at);
    if (auto* const* it = std::get_if<Argument*>(&target)) **it = at;
  }
}

template <class T>
int Call::box(Kind kind, T value) const {
  new (lua_newuserdatauv(lua, sizeof(Boxed<T>), 0))
      Boxed<T>{{kind, ++script.objects_made}, std::move(value)};
  lua_rawgetp(lua, LUA_REGISTRYINDEX, key_of(kind));
  lua_setmetatable(lua, -2);
  return 1;
}

int Call::push(bool value) const {
  lua_pushboolean(lua, value);
  return 1;
}

int Call::push(int value) const {
  lua_pushinteger(lua, value);
  return 1;
}

int Call::push(double value) const {
  lua_pushnumber(lua, value);
  return 1;
}

int Call::push(std::string_view value) const {
  lua_pushlstring(lua, value.data(), value.size());
  return 1;
}

int Call::push(Vec3 value) const { return box(Kind::Vec3, if_finite(value)); }
int Call::push(Voice value) const { return box(Kind::Voice, value); }
int Call::push_task(TaskId value) const { return box(Kind::Task, value); }

int Call::push(SharedAsset value) const {
  const Kind kind = value->kind;
  return box(kind, std::move(value));
}

int Call::push(Node value) const {
  if (!value) {
    lua_pushnil(lua);
    return 1;
  }
  const auto key =
      static_cast<lua_Integer>(std::uint64_t{value.generation - 1} << 32U | value.slot);
  lua_rawgetp(lua, LUA_REGISTRYINDEX, &kNodes);
  if (lua_rawgeti(lua, -1, key) == LUA_TNIL) {
    lua_pop(lua, 1);
    box(Kind::Node, value);
    lua_pushvalue(lua, -1);
    lua_rawseti(lua, -3, key);
  }
  lua_remove(lua, -2);
  return 1;
}

int Call::push_self() const {
  lua_settop(lua, 1);
  return 1;
}

}  // namespace reprise::script
