#include "scene/drawing_state.h"

#include <algorithm>

namespace reprise {

void SceneDrawing::capture_particles(const NodeTree& tree, DrawingData& data) {
  data.clear();
  captured_.clear();
  for (const auto& [slot, emitter] : emitters) {
    const ParticleStyle& style = emitter.style;
    const bool shown = tree[slot].shown && !emitter.particles.empty();
    data.groups.push_back({.world = tree[slot].world,
                           .first = data.particles.size(),
                           .count = shown ? emitter.particles.size() : 0,
                           .texture = shown ? capture(style.texture) : nullptr,
                           .blend = style.blend,
                           .facing = style.facing,
                           .columns = style.columns,
                           .rows = style.rows,
                           .aspect = style.aspect});
    if (shown) {
      data.particles.insert(data.particles.end(), emitter.particles.begin(),
                            emitter.particles.end());
    }
  }
}

void SceneDrawing::capture_copy(CopyDrawing& copy, DrawingData& data) {
  copy.captured_at = data.copies.size();
  copy.reach = 0;
  data.copies.push_back({copy.geometry, data.materials.size(), copy.materials.size()});
  for (const auto& [index, own] : copy.materials) {
    MaterialOverride& captured = data.materials.emplace_back();
    captured.material = index;
    captured.base_color = capture(own.base_color);
    if (own.code.shader == nullptr) continue;
    captured.shader = own.code.shader;
    captured.parameters = own.code.parameters;
    for (std::size_t i = 0; i < captured.textures.size(); ++i) {
      captured.textures[i] = capture(own.code.textures[i]);
    }
    copy.reach = std::max(copy.reach, own.code.reach);
  }
}

std::shared_ptr<const TextureVersion> SceneDrawing::capture(const DynamicTexture& texture) {
  const std::shared_ptr<TextureState>& state = TextureState::of(texture);
  if (!state) return nullptr;
  captured_.emplace_back(state, state->latest->number);
  return state->latest;
}

bool SceneDrawing::has_stale_texture() const {
  return std::ranges::any_of(captured_, [](const auto& entry) {
    const std::shared_ptr<const TextureState> state = entry.first.lock();
    return state && state->latest->number != entry.second;
  });
}

void SceneDrawing::remove(NodeTree::Slot slot) {
  const auto found = emitters.find(slot);
  if (found == emitters.end()) return;
  particle_count -= found->second.particles.size();
  emitters.erase(found);
}

}  // namespace reprise
