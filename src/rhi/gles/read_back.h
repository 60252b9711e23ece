#pragma once

#include "reprise/game_renderer.h"
#include "reprise/image.h"

namespace reprise::rhi::gles {

// Fills the image, which has its size already, from the bound surface. It leaves framebuffer 0
// bound; a game's other state neither steers the read nor is changed by it.
void read_back(Image& image, const GlOptions& options, int samples);

}  // namespace reprise::rhi::gles
