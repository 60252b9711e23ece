#pragma once

namespace reprise {

// How a recorded frame differs from its snapshot.
struct Recorded {
  // It shows earlier surroundings, materials or mip levels, while what the new ones need is on its
  // way.
  bool lags = false;
  bool drops_lights = false;
};

}  // namespace reprise
