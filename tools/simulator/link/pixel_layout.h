#pragma once

#include "reprise/size.h"

namespace reprise::sim {

// Four bytes a pixel, with no padding.
struct PixelLayout {
  Size size;
  bool blue_first = false;
  bool bottom_row_first = false;
};

}  // namespace reprise::sim
