#pragma once

#include <vector>

namespace reprise {

// Distances from a view's edges, in pixels.
struct Insets {
  int left = 0;
  int top = 0;
  int right = 0;
  int bottom = 0;

  bool operator==(const Insets&) const = default;
};

enum class Orientation { Unknown, Portrait, Landscape };

// What the host knows about the screen around a view.
struct Display {
  float density = 1;  // Pixels for each density-independent pixel.
  Orientation orientation = Orientation::Unknown;
  Insets content;    // What lies outside the activity's content rectangle.
  Insets safe_area;  // System bars and cut-outs.
  Insets keyboard;
  // What the panel can run at, in Hz and rising. Only an Android activity knows them.
  std::vector<float> refresh_rates;

  bool operator==(const Display&) const = default;
};

}  // namespace reprise
