#pragma once

#include <cstdint>
#include <span>

#include "scene/images/mip_chain.h"

namespace reprise {

// Whether each IDAT chunk has the right CRC.
bool has_intact_pixels(std::span<const std::uint8_t> file);

// Decodes the PNG that nearly every model has, in half the time of a streaming decoder: 8 bits,
// `channels` 3 or 4, with no interlacing and no transparent colour. The caller has checked that,
// the CRCs, and the chunks before the pixels.
//
// False for a very small or large image, and for any irregular file. The general decoder then fills
// the chain, or names the damage.
bool decode_plain_png(const Job& job, std::span<const std::uint8_t> file, std::size_t channels,
                      MipChain& chain);

}  // namespace reprise
