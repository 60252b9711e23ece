#pragma once

#include <cstddef>

#include "scene/gltf/document.h"

// Defined only in a build that has the decoder.

namespace reprise::gltf {

// A buffer view's EXT_meshopt_compression or KHR_meshopt_compression.
Bytes decode_meshopt(Document& document, const Json& extension);
// These two are called as meshoptimizer's decoders and filters are.
int decode_meshopt_attributes_v1(void* destination, std::size_t count, std::size_t stride,
                                 const unsigned char* source, std::size_t size);
void decode_meshopt_colors(void* data, std::size_t count, std::size_t stride);

}  // namespace reprise::gltf
