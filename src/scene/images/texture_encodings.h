#pragma once

#include <vector>

#include "scene/model_data.h"

// A model is imported before its GPU is known, and its cache entry serves any GPU. So a texture is
// stored as a phone takes it, and transcoded at each upload for a GPU that does not.

namespace reprise {

struct EncodedLevels {
  TextureEncoding encoding = TextureEncoding::Rgba8;
  std::vector<Blob> levels;
};

// The stored encoding, and then those that are transcoded as they are read, best first. The last is
// always Rgba8.
std::vector<EncodedLevels> encodings_of(const Texture& texture);

}  // namespace reprise
