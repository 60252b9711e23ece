#include "scene/gltf/accessor.h"

#include <fmt/core.h>

#include <cmath>
#include <cstring>

namespace reprise::gltf {
namespace {

constexpr std::uint32_t kMostStride = 4096;  // glTF says 252, which wide vertices pass.

std::uint32_t size_of(Component component) {
  switch (component) {
    case Component::Int8:
    case Component::Uint8:
      return 1;
    case Component::Int16:
    case Component::Uint16:
      return 2;
    case Component::Uint32:
    case Component::Float:
      return 4;
  }
  return 0;
}

Component read_component(const Json& json) {
  const auto component = static_cast<Component>(json.integer());
  if (size_of(component) == 0) json.fail("is not a component type of glTF");
  return component;
}

// MAT2 and MAT3 are left out: nothing that is imported may use them.
std::uint32_t read_width(const Json& json) {
  const std::string_view type = json.text();
  if (type == "SCALAR") return 1;
  if (type == "VEC2" || type == "VEC3" || type == "VEC4") return type.back() - '0';
  if (type == "MAT4") return 16;
  json.fail("must be SCALAR, VEC2, VEC3, VEC4 or MAT4");
}

template <class T>
T load(const Accessor& accessor, std::size_t element, std::uint32_t part) {
  T value;
  std::memcpy(&value, accessor.bytes.data() + element * accessor.stride + part * sizeof(T),
              sizeof(T));
  return value;
}

template <class T>
float load_scaled(const Accessor& accessor, std::size_t element, std::uint32_t part) {
  const auto value = static_cast<float>(load<T>(accessor, element, part));
  constexpr auto kMost = static_cast<float>(std::numeric_limits<T>::max());
  return accessor.normalized ? std::max(value / kMost, -1.0F) : value;
}

}  // namespace

float Accessor::number(std::size_t element, std::uint32_t part) const {
  switch (component) {
    case Component::Int8:
      return load_scaled<std::int8_t>(*this, element, part);
    case Component::Uint8:
      return load_scaled<std::uint8_t>(*this, element, part);
    case Component::Int16:
      return load_scaled<std::int16_t>(*this, element, part);
    case Component::Uint16:
      return load_scaled<std::uint16_t>(*this, element, part);
    case Component::Uint32:
      return load_scaled<std::uint32_t>(*this, element, part);
    case Component::Float:
      break;
  }
  return load<float>(*this, element, part);
}

std::uint32_t Accessor::integer(std::size_t element) const {
  if (component == Component::Uint8) return load<std::uint8_t>(*this, element, 0);
  if (component == Component::Uint16) return load<std::uint16_t>(*this, element, 0);
  return load<std::uint32_t>(*this, element, 0);
}

std::uint32_t element_count(const Json& accessor) {
  const Json count = accessor["count"];
  if (count.integer() > limits::kElements) {
    count.fail(fmt::format("is above the limit of {}", limits::kElements), ErrorCode::TooLarge);
  }
  return count.integer();
}

Accessor describe_accessor(const Json& accessor) {
  Accessor described{.count = element_count(accessor),
                     .width = read_width(accessor["type"]),
                     .component = read_component(accessor["componentType"]),
                     .normalized = accessor["normalized"].flag()};
  described.stride = described.width * size_of(described.component);
  return described;
}

void require_width(const Accessor& accessor, const Json& user, std::uint32_t least,
                   std::uint32_t most) {
  if (accessor.width < least || accessor.width > most) {
    user.fail(
        fmt::format("names an accessor of {} components; it needs {}", accessor.width, least));
  }
}

// Points an accessor at the data that `place` names with its bufferView and byteOffset.
void Accessors::attach(Accessor& accessor, const Json& place) {
  const std::uint32_t element_bytes = accessor.width * size_of(accessor.component);
  const Bytes view = document_.buffer_view(place["bufferView"]);
  const Json stride = document_.follow(place["bufferView"], "bufferViews")["byteStride"];
  accessor.stride = stride.integer(0) == 0 ? element_bytes : stride.integer();
  if (accessor.stride < element_bytes || accessor.stride > kMostStride) {
    stride.fail(fmt::format("must be from {} to {}", element_bytes, kMostStride));
  }
  const std::uint64_t offset = place["byteOffset"].integer(0);
  const std::uint64_t length =
      accessor.count == 0 ? 0 : std::uint64_t{accessor.count - 1} * accessor.stride + element_bytes;
  if (offset + length > view.size()) place.fail("reaches past the end of its buffer view");
  accessor.bytes = view.slice(offset, length);
}

void Accessors::make_dense(Accessor& accessor, const Json& sparse) {
  const std::size_t element_bytes = accessor.width * size_of(accessor.component);
  Accessor indices{.width = 1};
  Accessor values = accessor;
  indices.count = values.count = sparse["count"].integer();
  indices.component = read_component(sparse["indices"]["componentType"]);
  if (!indices.is_unsigned()) sparse["indices"].fail("must be unsigned integers");
  if (indices.count > accessor.count) sparse["count"].fail("exceeds the accessor's count");
  attach(indices, sparse["indices"]);
  attach(values, sparse["values"]);
  document_.job().spend(std::uint64_t{accessor.count} * element_bytes);
  std::vector<std::byte> dense(accessor.count * element_bytes);
  const auto copy = [&](const Accessor& from, std::size_t element, std::size_t to) {
    std::memcpy(&dense[to * element_bytes], from.bytes.data() + element * from.stride,
                element_bytes);
  };
  for (std::size_t i = 0; accessor.stride != 0 && i < accessor.count; ++i) copy(accessor, i, i);
  for (std::size_t i = 0; i < indices.count; ++i) {
    if (indices.integer(i) >= accessor.count) sparse["indices"].fail("holds an index out of range");
    copy(values, i, indices.integer(i));
  }
  accessor.bytes = Bytes::own(std::move(dense));
  accessor.stride = element_bytes;
}

const Accessor& Accessors::get(const Json& index) {
  const Json json = document_.follow(index, "accessors");
  const auto [entry, is_new] = accessors_.try_emplace(index.integer());
  Accessor& accessor = entry->second;
  if (!is_new) return accessor;
  accessor = describe_accessor(json);
  if (json["bufferView"]) {
    attach(accessor, json);
  } else {
    accessor.bytes = Bytes::own(std::vector<std::byte>(accessor.stride));
    accessor.stride = 0;  // All are that one element of zeros.
  }
  if (json["sparse"]) make_dense(accessor, json["sparse"]);
  return accessor;
}

bool Accessors::has_finite_numbers(const Json& index) {
  const Accessor& accessor = get(index);
  const auto [entry, is_new] = finite_.try_emplace(index.integer(), accessor.count > 0);
  const std::size_t count = accessor.stride == 0 ? 0 : accessor.count;  // All zeros.
  for (std::size_t i = 0; is_new && entry->second && i < count * accessor.width; ++i) {
    entry->second = std::isfinite(accessor.number(i / accessor.width, i % accessor.width));
  }
  return entry->second;
}

Bytes Accessors::floats(const Json& index, std::uint32_t width) {
  const Accessor& accessor = get(index);
  require_width(accessor, index, width, width);
  const auto [entry, is_new] = floats_.try_emplace(index.integer());
  if (!is_new) return entry->second;
  document_.job().spend(std::uint64_t{accessor.count} * width * sizeof(float));
  std::vector<float> values(std::size_t{accessor.count} * width);
  for (std::size_t i = 0; i < values.size(); ++i) {
    values[i] = accessor.number(i / width, i % width);
    if (!std::isfinite(values[i])) index.fail("holds a number that is not finite");
  }
  return entry->second = Bytes::own(std::move(values));
}

}  // namespace reprise::gltf
