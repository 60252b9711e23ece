#pragma once

#include <span>

#include "rhi/command_list.h"
#include "rhi/recipes.h"

namespace reprise::rhi {

// What a back end draws: a list's passes and draws, or the few of them that are to be warmed.
// Whatever the recipes cannot complete is left out.
struct Work {
  std::span<const TexturePass> passes;
  std::span<const Draw> draws;  // To the surface.
  const CommandList& list;      // For the frame data, the clear colour and the view.
  const Recipes& recipes;
};

}  // namespace reprise::rhi
