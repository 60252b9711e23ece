#pragma once

#include <reprise/sound.h>

namespace gem_run {

// The game's music and effects, made from numbers.
struct Sounds {
  static reprise::Result<Sounds> make();

  reprise::Sound music, gem, crash;
};

}  // namespace gem_run
