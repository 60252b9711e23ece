#pragma once

#include <cstdint>
#include <span>

#include "reprise/size.h"

namespace reprise {

constexpr int kFilterReach = 2;  // As far as a linear filter looks: one across and one down.
constexpr int kWholeImage = 0xFFFE;

// Gives each clear pixel of an RGBA8 image with straight alpha the colour of the nearest visible
// one, up to `reach` steps across and down. A filter would otherwise mix black into every edge.
void spread_color(std::span<std::uint8_t> pixels, Size size, int reach);

}  // namespace reprise
