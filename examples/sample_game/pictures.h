#pragma once

#include <reprise/drawing.h>
#include <reprise/overlay.h>

namespace gem_run {

// The game's images, made from numbers. They are white, and get their colour as they are drawn.
struct Pictures {
  static constexpr int kSide = 64;
  enum SparkCell { kGlow, kStar };

  static reprise::Result<Pictures> make();

  reprise::Sprite disc, heart, gem;
  reprise::DynamicTexture sparks;
};

}  // namespace gem_run
