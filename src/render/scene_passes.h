#pragma once

#include <algorithm>
#include <optional>
#include <span>
#include <vector>

#include "render/continuity.h"
#include "render/frame_block.h"
#include "render/lights.h"
#include "render/mesh_draws.h"
#include "render/particles.h"
#include "render/recorded.h"
#include "render/shadows.h"
#include "render/targets.h"
#include "reprise/gpu_settings.h"

namespace reprise::render {

// Records all of a snapshot but its overlay. Each pass is there only if the scene needs it:
//   1. the lights' shadow map;
//   2. the ground's shadow, and its two blurs;
//   3. the backdrop: what is seen through glass, with its blurred levels;
//   4. the scene. If it is scaled, has particles or hooks, or anything in view is blended, it goes
//      to a linear target, and that to the window.
// A model or a style that is new to the scene's staging is first rehearsed: it goes through tiny
// copies of the passes that it may meet, as draws that are only warmed. Thread: the Render role.
class ScenePasses {
 public:
  ScenePasses(Resources& resources, Targets& targets, Pipelines& pipelines,
              const GpuSettings& settings, bool has_hooks)
      : resources_(resources),
        targets_(targets),
        pipelines_(pipelines),
        samples_(settings.msaa),
        has_hooks_(has_hooks),
        may_scale_(std::min(settings.render_scale, settings.min_render_scale) < 1),
        draws_(pipelines, resources),
        in_view_(resources),
        casters_(resources) {}

  Recorded record(const Snapshot& snapshot, rhi::CommandList& list, bool once);
  Continuity& continuity() { return continuity_; }

 private:
  using Quad = std::array<ScreenVertex, 4>;

  // Makes it the snapshot in hand. Returns what holds its map, if it has one.
  const GpuModel* bind_environment(const Snapshot& snapshot);
  void set_lighting(std::uint32_t staging);
  void record_passes();
  // Returns the scene's staging.
  std::uint32_t rehearse_what_is_new();
  void add_new_shaders(std::uint32_t staging, std::vector<DrawItem>& items);
  void rehearse(std::uint32_t staging, std::vector<DrawItem> items);
  void record_light_shadows(const Frustum& camera);
  void record_ground_shadow();
  void record_casters(const glm::mat4& view_projection, MeshShader shader,
                      const rhi::Viewport& viewport = {});
  void record_backdrop(const Batches& batches);
  void record_scene(const Batches& batches, bool linear);
  Size scaled_size() const;

  // These draw into the open pass, or else the window.
  void begin_shading(Holds target);
  void draw(const rhi::Draw& draw);
  void draw_shaded(const Batch& batch, Faces faces);
  void draw_solid_and_surroundings(const Batches& batches);
  void draw_see_through(std::span<const Batch> batches);
  // Those of the pass that have not been drawn yet.
  void draw_particles_beyond(float depth);
  void draw_sky();
  void draw_ground();
  void draw_quad(std::uint32_t variant, const Quad& quad, rhi::TextureHandle image);

  Resources& resources_;
  Targets& targets_;
  Pipelines& pipelines_;
  int samples_;
  bool has_hooks_;
  bool may_scale_;
  Continuity continuity_;
  Lights lights_;
  MeshDraws draws_;
  DrawList in_view_;
  DrawList casters_;
  ParticleDraws particle_draws_;
  std::vector<std::uint32_t> particle_stagings_;  // In which they have been rehearsed.
  std::vector<GpuModel*> models_;
  // Those that were loaded before they were spawned, and so may be spawned at any time.
  std::vector<std::weak_ptr<const ModelData>> preloaded_;

  // Of the list that is being recorded.
  const Snapshot* snapshot_ = nullptr;
  rhi::CommandList* list_ = nullptr;
  bool rehearsing_ = false;
  std::optional<std::uint32_t> ready_in_;  // The staging to which a frame that lags keeps.
  FrameBlock frame_{};
  Holds target_ = Holds::Encoded;
  Lighting lighting_;
  std::span<const ParticleDraw> particles_;
  std::size_t next_particles_ = 0;
  std::optional<GroundView> ground_;
  rhi::TextureHandle ground_image_;
};

}  // namespace reprise::render
