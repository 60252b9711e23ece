#pragma once

#include <initializer_list>
#include <lua.hpp>
#include <span>
#include <string>
#include <string_view>
#include <variant>

#include "script/context.h"
#include "script/fault.h"
#include "script/objects.h"

// The binding layer. A binding is ordinary C++, which reports by throwing a Fault. No Lua error
// can jump over its destructors, because it runs no script (it reads tables raw, and finalizers are
// put off), and Lua's allocator refuses it nothing. The limits are checked once it has returned.

namespace reprise::script {

// What a value is called in an error: an argument's number, or an option's name.
struct Argument {
  Argument(int position) : index(position) {}
  Argument(int position, const char* name) : index(position), option(name) {}
  int index;
  const char* option = nullptr;
};

// One key of a table of options, and where its value goes. An Argument takes any value.
struct Option {
  const char* name;
  std::variant<bool*, float*, std::string_view*, Vec3*, Color*, Argument*> target;
};

// The arguments and results of one call. Each `push` returns how many values it has pushed.
class Call {
 public:
  // A binding returns this when its task is to wait.
  static constexpr int kWait = -1;

  Call(Context& owner, lua_State* thread) : script(owner), lua(thread) {}

  bool has(Argument at) const { return at.index != 0 && !lua_isnoneornil(lua, at.index); }
  // Finite, as are those in a vector or a colour.
  float number(Argument at) const;
  float number(Argument at, float otherwise) const { return has(at) ? number(at) : otherwise; }
  float number_within(Argument at, float least, float most, float otherwise) const;
  bool flag(Argument at) const;
  std::string_view text(Argument at, std::size_t most = 1024) const;
  std::string_view text_or_empty(Argument at) const { return has(at) ? text(at) : ""; }
  // Its place among the words.
  int choice(Argument at, std::initializer_list<std::string_view> words) const;
  Vec3 point(Argument at) const;
  // Three numbers, or a point.
  Vec3 xyz(int index) const;
  Color color(Argument at) const;
  // One that is still in the scene.
  Node node(Argument at) const;
  const SharedAsset& asset(Argument at, Kind kind) const { return unbox<SharedAsset>(at, kind); }
  template <class T>
  T& unbox(Argument at, Kind kind) const {
    return static_cast<Boxed<T>&>(object(at, kind)).value;
  }
  bool is(int index, Kind kind) const;
  // From a table, if there is one. An unknown key is refused.
  void options(int index, std::initializer_list<Option> known) const;
  [[noreturn]] void expected(Argument at, std::string_view what) const;

  int push(bool value) const;
  int push(int value) const;
  int push(double value) const;
  int push(std::string_view value) const;
  int push(Vec3 value) const;
  int push(Node value) const;  // Always the same userdata for one node, or nil.
  int push(Voice value) const;
  int push(SharedAsset value) const;
  int push_task(TaskId value) const;
  int push_self() const;
  template <class A, class B, class... More>
  int push(const A& first, const B& second, const More&... more) const {
    push(first);
    return 1 + push(second, more...);
  }

  Context& script;
  lua_State* const lua;

 private:
  Object& object(Argument at, Kind kind) const;
  template <class T>
  int box(Kind kind, T value) const;
};

// Its name says where it goes: "vec3", "scene.spawn", "Node:play" or "Vec3:__add". Those in
// "private" are only for the part of the API that is written in Lua.
struct Binding {
  const char* name;
  int (*run)(Call& call);
};

std::span<const Binding> app_bindings();
std::span<const Binding> asset_bindings();
std::span<const Binding> scene_bindings();
std::span<const Binding> vector_bindings();
std::span<const Binding> view_bindings();
std::span<const Binding> text_bindings();

void open_bindings(Context& script, lua_State* lua);

}  // namespace reprise::script
