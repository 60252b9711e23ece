// vec3.

#include <fmt/core.h>

#include "script/call.h"

namespace reprise::script {
namespace {

int multiply(Call& call) {
  const int factor = lua_type(call.lua, 1) == LUA_TNUMBER ? 1 : 2;
  return call.push(call.point(3 - factor) * call.number(factor));
}

int to_text(Call& call) {
  const Vec3 it = call.point(1);
  return call.push(std::string_view(fmt::format("vec3({}, {}, {})", it.x, it.y, it.z)));
}

// clang-format off
constexpr Binding kBindings[] = {
    {"vec3", [](Call& call) { return call.push(call.xyz(1)); }},
    {"Vec3:length", [](Call& call) { return call.push(length(call.point(1))); }},
    {"Vec3:normalized", [](Call& call) { return call.push(normalize(call.point(1))); }},
    {"Vec3:dot", [](Call& call) { return call.push(dot(call.point(1), call.point(2))); }},
    {"Vec3:cross", [](Call& call) { return call.push(cross(call.point(1), call.point(2))); }},
    {"Vec3:lerp", [](Call& call) {
       return call.push(lerp(call.point(1), call.point(2), call.number(3)));
     }},
    {"Vec3:__add", [](Call& call) { return call.push(call.point(1) + call.point(2)); }},
    {"Vec3:__sub", [](Call& call) { return call.push(call.point(1) - call.point(2)); }},
    {"Vec3:__mul", multiply},
    {"Vec3:__div", [](Call& call) { return call.push(call.point(1) / call.number(2)); }},
    {"Vec3:__unm", [](Call& call) { return call.push(Vec3() - call.point(1)); }},
    {"Vec3:__eq", [](Call& call) {
       return call.push(call.is(1, Kind::Vec3) && call.is(2, Kind::Vec3) &&
                        call.point(1) == call.point(2));
     }},
    {"Vec3:__newindex", [](Call&) -> int { refuse("a vector never changes; make a new one"); }},
    {"Vec3:__tostring", to_text},
};
// clang-format on

}  // namespace

std::span<const Binding> vector_bindings() { return kBindings; }

}  // namespace reprise::script
