#include "simulator/scenario/input_names.h"

#include <android/input.h>

#include <span>

namespace reprise::sim {
namespace {

struct Named {
  std::string_view name;
  int code;
};

// The build lists the names that the NDK's headers have.
constexpr Named keys[] = {
#define NAME(name) {#name, AKEYCODE_##name},
#include "key_names.inc"
#undef NAME
};

constexpr Named axes[] = {
#define NAME(name) {#name, AMOTION_EVENT_AXIS_##name},
#include "axis_names.inc"
#undef NAME
};

std::optional<int> find(std::span<const Named> table, std::string_view name) {
  for (const Named& entry : table) {
    if (entry.name == name) return entry.code;
  }
  return std::nullopt;
}

}  // namespace

std::optional<int> key_code(std::string_view name) { return find(keys, name); }
std::optional<int> axis_code(std::string_view name) { return find(axes, name); }

}  // namespace reprise::sim
