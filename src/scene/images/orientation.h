#pragma once

#include <string_view>

#include "reprise/image.h"

namespace reprise {

// Turns and mirrors the pixels of a JPEG, PNG or WebP file as its EXIF data says to show them.
// That data is often damaged, and is then ignored.
void turn_upright(Image& image, std::string_view file);
// Whether that would change nothing.
bool is_upright(std::string_view file);

}  // namespace reprise
