#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <utility>
#include <vector>

#include "scene/drawing_data.h"
#include "scene/node_tree.h"

// What a scene keeps of reprise/drawing.h. Thread: the Game role.

namespace reprise {

// What the game has changed in one copy of a model.
struct CopyDrawing {
  struct OwnMaterial {
    DynamicTexture base_color;
    ShaderMaterial code;
  };

  std::shared_ptr<const ModelData> geometry;  // As in CopyOverrides.
  std::map<std::uint32_t, OwnMaterial> materials;
  std::uint32_t captured_at = kNone;  // In DrawingData::copies.
  float reach = 0;                    // The most of the materials', as of the capture.
};

class SceneDrawing {
 public:
  struct Emitter {
    std::vector<Particle> particles;
    ParticleStyle style;
  };

  // A capture begins with the first, and calls the second for each copy in sight that has changes.
  void capture_particles(const NodeTree& tree, DrawingData& data);
  void capture_copy(CopyDrawing& copy, DrawingData& data);
  // Whether a texture in the last capture has been updated.
  bool has_stale_texture() const;
  void remove(NodeTree::Slot slot);

  std::map<NodeTree::Slot, Emitter> emitters;
  std::size_t particle_count = 0;

 private:
  std::shared_ptr<const TextureVersion> capture(const DynamicTexture& texture);

  std::vector<std::pair<std::weak_ptr<const TextureState>, std::uint64_t>> captured_;
};

}  // namespace reprise
