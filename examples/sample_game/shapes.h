#pragma once

#include <reprise/model.h>

#include <memory>

namespace gem_run {

using ModelPtr = std::shared_ptr<const reprise::Model>;

// The game's models, made from numbers.
struct Shapes {
  static reprise::Result<Shapes> make();

  ModelPtr ship, gem, block, dashes, pine, land;
};

}  // namespace gem_run
