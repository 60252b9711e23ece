#pragma once

#include "reprise/bytes.h"
#include "reprise/size.h"
#include "scene/job.h"
#include "scene/model_data.h"

// A picture that replaces a material's texture is kept as a model that has nothing else, so that it
// is loaded, cached, shared, restored and freed as models are.

namespace reprise {

// From a file, or with a size from premultiplied RGBA8 pixels.
ModelData import_image(Job& job, const Bytes& bytes, Size pixels, bool srgb);
// Of RGBA8 pixels that are premultiplied.
void straighten_alpha(std::span<std::uint8_t> pixels);
// A texture's alpha is straight. If it `is_see_through`, its clear pixels take the nearest colour.
Texture texture_from_premultiplied(Job& job, Size size, std::span<const std::uint8_t> rgba,
                                   bool srgb, bool is_see_through = false);

}  // namespace reprise
