#pragma once

#include <optional>

#include "reprise/bytes.h"
#include "reprise/result.h"

namespace reprise::gltf {

struct Container {
  Bytes json;
  std::optional<Bytes> binary;  // A .glb's second chunk.
  // The binary chunk lacks up to three bytes. This is the error, unless they are only padding.
  std::optional<Error> if_cut;
};

// Tells a .glb from a .gltf by its content, and refuses anything else.
Container open_container(const Bytes& file);

}  // namespace reprise::gltf
