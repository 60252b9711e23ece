#pragma once

#include <array>
#include <cstdint>
#include <map>

#include "reprise/math.h"
#include "scene/gltf/document.h"

namespace reprise::gltf {

enum class Component {
  Int8 = 5120,
  Uint8 = 5121,
  Int16 = 5122,
  Uint16 = 5123,
  Uint32 = 5125,
  Float = 5126,
};

// Elements that all lie inside `bytes`, at any alignment.
struct Accessor {
  Bytes bytes;
  std::uint32_t count = 0;
  std::uint32_t width = 0;  // Components in an element.
  std::uint32_t stride = 0;
  Component component = Component::Float;
  bool normalized = false;

  float number(std::size_t element, std::uint32_t part) const;
  Vec3 vec3(std::size_t element) const {
    return {number(element, 0), number(element, 1), number(element, 2)};
  }
  // Of a scalar that is_unsigned.
  std::uint32_t integer(std::size_t element) const;
  std::uint32_t largest_integer() const {
    if (component == Component::Uint8) return UINT8_MAX;
    return component == Component::Uint16 ? UINT16_MAX : UINT32_MAX;
  }
  bool is_unsigned() const {
    return component == Component::Uint8 || component == Component::Uint16 ||
           component == Component::Uint32;
  }
};

// Refuses one past the limit.
std::uint32_t element_count(const Json& accessor);
// An accessor's count, width, component and normalized, with no data.
Accessor describe_accessor(const Json& accessor);

class Accessors {
 public:
  explicit Accessors(Document& document) : document_(document) {}

  // With any sparse part applied.
  const Accessor& get(const Json& index);
  // False too if it has no elements.
  bool has_finite_numbers(const Json& index);
  // Every component as a float. Refuses any that is not finite.
  Bytes floats(const Json& index, std::uint32_t width);

 private:
  void attach(Accessor& accessor, const Json& place);
  void make_dense(Accessor& accessor, const Json& sparse);

  Document& document_;
  std::map<std::uint32_t, Accessor> accessors_;
  std::map<std::uint32_t, Bytes> floats_;
  std::map<std::uint32_t, bool> finite_;
};

// `user` is the place that names the accessor.
void require_width(const Accessor& accessor, const Json& user, std::uint32_t least,
                   std::uint32_t most);

}  // namespace reprise::gltf
