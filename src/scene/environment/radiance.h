#pragma once

#include <cstdint>
#include <vector>

#include "reprise/bytes.h"
#include "reprise/math.h"
#include "scene/job.h"

namespace reprise {

// Linear RGB, top row first.
struct Panorama {
  std::uint32_t width = 0;
  std::uint32_t height = 0;
  std::vector<Vec3> pixels;
};

// Reads a Radiance picture, and refuses one that is damaged or past the limits. One larger than
// 2048 x 1024 is averaged down to that as it is read, so memory does not follow the file's size.
Panorama read_radiance(const Job& job, const Bytes& file);

}  // namespace reprise
