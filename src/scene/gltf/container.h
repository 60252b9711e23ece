#pragma once

#include <optional>

#include "reprise/bytes.h"

namespace reprise::gltf {

struct Container {
  Bytes json;
  std::optional<Bytes> binary;  // A .glb's second chunk.
};

// Tells a .glb from a .gltf by its content, and refuses anything else.
Container open_container(const Bytes& file);

}  // namespace reprise::gltf
