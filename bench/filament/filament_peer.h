#pragma once

#include <memory>
#include <string>

#include "reprise/image.h"
#include "reprise/result.h"

namespace reprise::bench {

// Filament showing one glTF model off screen, framed as Reprise's default camera frames it, with
// one directional light, ambient light, gltfio's ubershaders and no post-processing.
// It draws through GLX, so DISPLAY must name a running X server.
class FilamentPeer {
 public:
  // Creates Filament's engine and loads the model.
  static Result<std::unique_ptr<FilamentPeer>> create(const std::string& path, Size size);

  // Destroys the engine.
  ~FilamentPeer();

  // The light then casts a shadow, into a map of that side, and reflections come from a cube map.
  void add_shadow_and_environment(int shadow_side);

  // Poses the first animation at `seconds`, draws, and returns once the GPU has finished.
  void draw(float seconds, Image* read_back = nullptr);

 private:
  struct Parts;
  explicit FilamentPeer(std::unique_ptr<Parts> parts);

  std::unique_ptr<Parts> parts_;
};

}  // namespace reprise::bench
