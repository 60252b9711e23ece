#pragma once

#include <array>
#include <cstdint>

namespace reprise::text {

using Rgba = std::array<float, 4>;  // Premultiplied sRGB, from 0 to 1.

// `mode` is a CompositeMode of the COLR table. They are those of W3C's Compositing and Blending.
Rgba composite(std::uint32_t mode, const Rgba& source, const Rgba& backdrop);

}  // namespace reprise::text
