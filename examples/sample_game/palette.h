#pragma once

#include <cstdint>

// Dusk: violet land under a warm sky, so that only the gems are green and only the blocks are red.
namespace gem_run {

constexpr std::uint32_t kInk = 0x1E1745;
constexpr std::uint32_t kNight = 0x2B2370;
constexpr std::uint32_t kViolet = 0x6A4CB4;
constexpr std::uint32_t kRose = 0xD8689C;
constexpr std::uint32_t kHaze = 0xFFA088;
constexpr std::uint32_t kGold = 0xFFC46B;
constexpr std::uint32_t kCream = 0xFFF4E0;
constexpr std::uint32_t kMint = 0x3CF0CC;
constexpr std::uint32_t kRed = 0xFF4F6B;

}  // namespace gem_run
