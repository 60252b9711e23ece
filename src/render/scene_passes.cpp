#include "render/scene_passes.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <glm/ext/matrix_transform.hpp>
#include <glm/ext/vector_uint3_sized.hpp>
#include <limits>
#include <utility>

#include "render/rehearsal.h"
#include "scene/environment/environment_access.h"
#include "scene/environment/filter.h"

namespace reprise::render {
namespace {

constexpr int kMostBackdropSide = 768;  // The shorter one.
constexpr float kSolidAlpha = 0.99F;
constexpr float kNearest = -std::numeric_limits<float>::infinity();

static_assert(rhi::kHookedFormat == rhi::PixelFormat::Srgb8Alpha8, "that of the linear target");

constexpr Size kRehearsalSize = {4, 4};

constexpr rhi::Sampler kMipped = {.wrap_u = rhi::Wrap::Clamp, .wrap_v = rhi::Wrap::Clamp};
constexpr rhi::Sampler kOneLevel = {
    .mip = rhi::MipFilter::None, .wrap_u = rhi::Wrap::Clamp, .wrap_v = rhi::Wrap::Clamp};

// `vertex` takes each corner of a square from -1 to 1.
template <class MakeVertex>
std::array<ScreenVertex, 4> make_quad(const MakeVertex& vertex) {
  return {vertex({-1, -1}), vertex({1, -1}), vertex({-1, 1}), vertex({1, 1})};
}

// Its values are the image's coordinates, and then `more`.
std::array<ScreenVertex, 4> whole_target(glm::vec2 more = {}) {
  return make_quad(
      [&](glm::vec2 corner) { return ScreenVertex{{corner, 0, 1}, {corner * 0.5F + 0.5F, more}}; });
}

bool contains(const Bounds& box, Vec3 point) {
  return box.min.x < point.x && point.x < box.max.x && box.min.y < point.y && point.y < box.max.y &&
         box.min.z < point.z && point.z < box.max.z;
}

Faces faces_of(const Batch& batch) { return batch.style.double_sided ? Faces::Both : Faces::Front; }

std::uint32_t shadow_variant(std::ptrdiff_t casters) {
  return (casters > 0 ? kShadow : 0) | (casters > 1 ? kMoreShadows : 0);
}

std::uint32_t surroundings_of(const Snapshot& snapshot) {
  const Environment& environment = snapshot.environment;
  // By all of the scene's lights, so that the programs do not change as the camera turns.
  const auto casters = std::ranges::count_if(
      snapshot.lights, [&](const PlacedLight& light) { return casts_shadow(snapshot, light); });
  return shadow_variant(casters) | (environment.fog.density > 0 ? kFog : 0) |
         (environment.map ? kEnvironmentMap : 0) | (environment.sky ? kHasSky : 0) |
         (environment.shadows && environment.ground_shadow > 0 ? kHasGround : 0);
}

}  // namespace

Recorded ScenePasses::record(const Snapshot& snapshot, rhi::CommandList& list, bool once) {
  if (snapshot.models.empty() && !snapshot.environment.sky && snapshot.drawing.groups.empty() &&
      !has_hooks_) {
    if (!once) continuity_.forget(list.view());
    return {};
  }
  list_ = &list;
  models_.clear();
  for (const auto& model : snapshot.models) {
    models_.push_back(model ? &resources_.model(model, list) : nullptr);
    if (model && models_.back()->rehearsals.empty() &&
        std::ranges::count(snapshot.items, models_.size() - 1, &DrawItem::model) == 0) {
      preloaded_.push_back(model);
    }
  }
  for (const ReplacedTexture& replaced : snapshot.textures) resources_.model(replaced.image, list);
  continuity_.begin(snapshot, models_, list);
  const GpuModel* map = bind_environment(snapshot);
  std::uint32_t staging = rehearse_what_is_new();

  const Look* look = continuity_.look_to_keep(snapshot, models_, staging, map);
  const std::optional<Snapshot> kept =
      look != nullptr ? with_look(snapshot, staging, *look) : std::nullopt;
  if (kept) bind_environment(*kept);
  if (look != nullptr) ready_in_ = staging = look->staging;
  set_lighting(staging);
  const bool draws = !snapshot.items.empty() || snapshot_->environment.sky ||
                     !snapshot.drawing.particles.empty() || has_hooks_;
  if (draws) record_passes();
  ready_in_.reset();
  if (!once) continuity_.remember(list.view(), *snapshot_, staging);
  // Or they would be made anew each time that a particle or a pane of glass came into view.
  if ((staging & kMayBeLinear) != 0) targets_.keep(rhi::PixelFormat::Srgb8Alpha8, list);
  if ((staging & kMayHaveGlass) != 0) targets_.keep(rhi::PixelFormat::Rgba16F, list);
  if ((staging & kShadow) != 0) targets_.keep(rhi::PixelFormat::Depth24, list);
  return {.lags = look != nullptr, .drops_lights = draws && lights_.has_dropped()};
}

void ScenePasses::set_lighting(std::uint32_t staging) {
  lighting_.variant = staging & (kFog | kEnvironmentMap | kShadow | kMoreShadows);
  lighting_.shadow = {.sampler = kOneLevel};
  lighting_.backdrop = {};
}

void ScenePasses::record_passes() {
  const Snapshot& snapshot = *snapshot_;
  rhi::CommandList& list = *list_;
  const Frustum camera(frame_.view_projection);
  draws_.begin(snapshot, list);
  const int one_shadow = (lighting_.variant & kShadow) != 0 ? 1 : 0;
  lights_.choose(snapshot, camera,
                 (lighting_.variant & kMoreShadows) != 0 ? kMaxShadows : one_shadow);
  record_light_shadows(camera);
  record_ground_shadow();

  const Batches batches = in_view_.build(snapshot, models_, camera, list, ready_in_);
  particles_ = particle_draws_.build(snapshot, pipelines_, resources_, list);
  if (std::ranges::any_of(batches.see_through, &Batch::is_glass)) record_backdrop(batches);
  record_scene(batches, scaled_size() != snapshot.size || !particles_.empty() || has_hooks_ ||
                            std::ranges::any_of(batches.see_through, &Batch::is_blended));
}

std::uint32_t ScenePasses::rehearse_what_is_new() {
  std::uint32_t staging = surroundings_of(*snapshot_) | (may_scale_ ? kMayBeLinear : 0);
  if (has_hooks_ || !snapshot_->drawing.groups.empty()) staging |= kMayBeLinear;
  int casters = 0;
  const auto add = [&](const GpuModel* model) {
    if (model == nullptr) return;
    staging |= (model->has_blended ? kMayBeLinear : 0) | (model->has_glass ? kMayHaveGlass : 0);
    if (snapshot_->environment.shadows) casters = std::max(casters, model->shadow_casters);
  };
  std::ranges::for_each(models_, add);
  std::erase_if(preloaded_, [&](const std::weak_ptr<const ModelData>& waiting) {
    const std::shared_ptr<const ModelData> data = waiting.lock();
    if (data) add(&resources_.model(data, *list_));
    return !data;
  });
  std::vector<DrawItem> items = continuity_.take_new_items(staging, *list_);
  if (!snapshot_->drawing.materials.empty()) add_new_shaders(staging, items);
  rehearse(staging, std::move(items));
  if (casters > 0) rehearse(staging | shadow_variant(casters), {});
  return staging;
}

void ScenePasses::add_new_shaders(std::uint32_t staging, std::vector<DrawItem>& items) {
  for (const DrawItem& item : snapshot_->items) {
    if (item.overrides == kNone) continue;
    GpuModel& model = *models_[item.model];
    bool is_new = false;
    for (const GpuPrimitive& primitive : model.meshes[item.mesh]) {
      const MaterialOverride* own =
          snapshot_->drawing.find(item.overrides, primitive.data->material_in(item.variant));
      const ShaderRehearsal wanted{staging, item.mesh, own != nullptr ? own->shader : nullptr};
      if (wanted.shader == nullptr || std::ranges::count(model.shaders, wanted) > 0) continue;
      model.shaders.push_back(wanted);
      is_new = true;
    }
    if (is_new) items.push_back(item);
  }
}

void ScenePasses::rehearse(std::uint32_t staging, std::vector<DrawItem> items) {
  const auto is_new = [&](const GpuModel* model) {
    return model != nullptr && find_rehearsal(*model, staging) == nullptr;
  };
  std::vector<std::shared_ptr<const ModelData>> absent;
  for (const auto& waiting : preloaded_) {
    std::shared_ptr<const ModelData> data = waiting.lock();
    if (data && is_new(&resources_.model(data, *list_))) absent.push_back(std::move(data));
  }
  const bool new_particles =
      !snapshot_->drawing.groups.empty() && std::ranges::count(particle_stagings_, staging) == 0;
  if (items.empty() && absent.empty() && !new_particles && std::ranges::none_of(models_, is_new))
    return;
  Snapshot rehearsal{.size = kRehearsalSize,
                     .environment = snapshot_->environment,
                     .camera = snapshot_->camera,
                     .models = snapshot_->models,
                     .items = std::move(items)};
  if (!rehearsal.items.empty()) {
    rehearsal.materials = snapshot_->materials;
    rehearsal.animated_uvs = snapshot_->animated_uvs;
    rehearsal.textures = snapshot_->textures;
    rehearsal.joints = snapshot_->joints;
    rehearsal.weights = snapshot_->weights;
    rehearsal.drawing.copies = snapshot_->drawing.copies;
    rehearsal.drawing.materials = snapshot_->drawing.materials;
    for (DrawItem& item : rehearsal.items) item.bounds = kRehearsalBounds;
  }
  if (new_particles) {
    particle_stagings_.push_back(staging);
    rehearsal.drawing.groups.push_back({.count = 1});
    rehearsal.drawing.particles.emplace_back();
  }
  for (const auto& data : absent) {
    rehearsal.models.push_back(data);
    models_.push_back(&resources_.model(data, *list_));
  }
  for (std::uint32_t index = 0; index < models_.size(); ++index) {
    if (!is_new(models_[index])) continue;
    models_[index]->rehearsals.push_back({staging, list_->take_ticket()});
    add_rehearsal_items(index, rehearsal);
  }
  const Snapshot* real = std::exchange(snapshot_, &rehearsal);
  rehearsing_ = true;
  draws_.begin(rehearsal, *list_);
  set_lighting(staging);

  const glm::mat4 sees_all(0);
  lights_.choose(rehearsal, Frustum(sees_all), 0);
  if ((staging & kShadow) != 0) {
    lighting_.shadow.texture = targets_.take(kRehearsalSize, rhi::PixelFormat::Depth24, 1, *list_);
    list_->begin_pass({.depth = lighting_.shadow.texture});
    record_casters(sees_all, MeshShader::Shadow);
    list_->end_pass();
  }
  record_ground_shadow();
  const Batches batches = in_view_.build(rehearsal, models_, Frustum(sees_all), *list_);
  particles_ = particle_draws_.build(rehearsal, pipelines_, resources_, *list_);
  if ((staging & kMayHaveGlass) != 0) record_backdrop(batches);
  if ((staging & kMayBeLinear) != 0) record_scene(batches, true);
  if (!has_hooks_) record_scene(batches, false);

  rehearsing_ = false;
  snapshot_ = real;
  models_.resize(real->models.size());
}

Size ScenePasses::scaled_size() const {
  const auto scaled = [scale = snapshot_->render_scale](int side) {
    return std::max(static_cast<int>(std::lround(static_cast<float>(side) * scale)), 1);
  };
  return {scaled(snapshot_->size.width), scaled(snapshot_->size.height)};
}

const GpuModel* ScenePasses::bind_environment(const Snapshot& snapshot) {
  snapshot_ = &snapshot;
  frame_ = make_frame_block(snapshot);
  if (!snapshot.environment.map) return nullptr;
  const std::shared_ptr<const ModelData> data =
      EnvironmentAccess::data_of(*snapshot.environment.map);
  const GpuModel& map = resources_.model(data, *list_);
  lighting_.environment = {map.environment, kMipped};
  frame_.mirror_level = static_cast<float>(data->environment.levels - kRoughnessLevels);
  return &map;
}

void ScenePasses::record_light_shadows(const Frustum& camera) {
  const bool in_atlas = (lighting_.variant & kMoreShadows) != 0;
  const int side = shadow_side(snapshot_->size, in_atlas);
  rhi::TextureHandle& map = lighting_.shadow.texture;
  for (int index = 0; index < lights_.caster_count(); ++index) {
    const std::optional<ShadowView> view =
        fit_light_shadow(*snapshot_, lights_.caster(index), camera, side);
    if (!view) continue;
    if (!map) {
      const int whole = in_atlas ? 2 * side : side;
      map = targets_.take({whole, whole}, rhi::PixelFormat::Depth24, 1, *list_);
      list_->begin_pass({.depth = map});
    }
    const glm::u16vec3 tile = glm::ivec3(index % 2, index / 2, 1) * side;
    record_casters(view->view_projection, MeshShader::Shadow, {tile.x, tile.y, tile.z, tile.z});
    const glm::vec3 half(0.5F);
    frame_.shadow_matrices[index] =
        glm::scale(glm::translate(glm::mat4(1), half), half) * view->view_projection;
    frame_.shadow_places[index] = {1.5F * view->texel, tile.x, tile.y, 0};
    frame_.shadow_count = static_cast<float>(index + 1);
  }
  if (!map) return;
  list_->end_pass();
  frame_.shadow_side = static_cast<float>(side);
}

void ScenePasses::record_ground_shadow() {
  const Environment& environment = snapshot_->environment;
  ground_ = environment.shadows && environment.ground_shadow > 0 ? fit_ground_shadow(*snapshot_)
                                                                 : std::nullopt;
  if (!ground_) return;
  const auto begin_image = [&](bool depth) {
    const rhi::TextureHandle image =
        targets_.take({kGroundSide, kGroundSide}, rhi::PixelFormat::Rgba8, 1, *list_);
    list_->begin_pass({.color = image, .scratch_depth = depth});
    return image;
  };
  ground_image_ = begin_image(true);
  record_casters(ground_->view_projection, MeshShader::Ground);
  list_->end_pass();
  begin_shading(Holds::Linear);
  constexpr float kStride = 2.0F / kGroundSide;
  for (const glm::vec2 stride : {glm::vec2(kStride, 0), glm::vec2(0, kStride)}) {
    const rhi::TextureHandle sharper = std::exchange(ground_image_, begin_image(false));
    draw_quad(kBlur, whole_target(stride), sharper);
    list_->end_pass();
  }
}

void ScenePasses::record_casters(const glm::mat4& view_projection, MeshShader shader,
                                 const rhi::Viewport& viewport) {
  FrameBlock frame = frame_;
  frame.view_projection = view_projection;
  const std::uint32_t offset = list_->add_uniform(frame);
  const Batches batches =
      casters_.build(*snapshot_, models_, Frustum(view_projection), *list_, ready_in_);
  for (const std::span<const Batch> part : {batches.solid, batches.see_through}) {
    for (const Batch& batch : part) {
      const Material& factors = *batch.factors;
      // A lamp's light gets out of its glass, and in at a window. The ground still has its shade.
      const bool clear =
          batch.is_glass() && factors.transmission >= 0.5F && shader == MeshShader::Shadow;
      if (clear || batch.primitive->data->topology != Topology::Triangles) continue;
      float cutoff = batch.style.alpha_mode == AlphaMode::Mask ? factors.alpha_cutoff : 0;
      if (batch.is_blended()) cutoff = 0.5F;
      rhi::Draw call = draws_.depth(batch, offset, shader, cutoff);
      call.viewport = viewport;
      draw(call);
    }
  }
}

void ScenePasses::record_backdrop(const Batches& batches) {
  const auto [width, height] = scaled_size();
  const int shorter = std::max(std::min(width, height), kMostBackdropSide);
  const Size size = {width * kMostBackdropSide / shorter, height * kMostBackdropSide / shorter};
  const int levels = std::bit_width(static_cast<unsigned>(std::max(size.width, size.height)));
  const rhi::TextureHandle backdrop =
      targets_.take(size, rhi::PixelFormat::Rgba16F, levels, *list_);
  list_->begin_pass({.color = backdrop,
                     .scratch_depth = true,
                     .samples = samples_,
                     .clear_color = clear_color(*snapshot_, Holds::Radiance),
                     .make_mips = true});
  begin_shading(Holds::Radiance);
  draw_solid_and_surroundings(batches);
  // What is blended shows through the glass that is nearer than it.
  const std::span<const Batch> all = batches.see_through;
  const auto nearest_glass =
      std::find_if(all.rbegin(), all.rend(), [](const Batch& batch) { return batch.is_glass(); });
  const auto nearer = rehearsing_ ? all.end() : nearest_glass.base();
  draw_see_through({all.begin(), nearer});
  if (rehearsing_) draw_particles_beyond(kNearest);
  // So does a drink in a glass, from whichever side its centre is the nearer one.
  for (const Batch& batch : std::span(nearer, all.end())) {
    const auto holds_it = [&](const Batch& glass) {
      return glass.is_glass() && contains(glass.item->bounds, batch.item->bounds.center());
    };
    if (std::any_of(all.begin(), nearer, holds_it)) draw_see_through({&batch, 1});
  }
  list_->end_pass();
  lighting_.backdrop = {backdrop, kMipped};
}

void ScenePasses::record_scene(const Batches& batches, bool linear) {
  rhi::TextureHandle image;
  if (linear) {
    image = targets_.take(scaled_size(), rhi::PixelFormat::Srgb8Alpha8, 1, *list_);
    list_->begin_pass({.color = image,
                       .scratch_depth = true,
                       .samples = samples_,
                       .clear_color = clear_color(*snapshot_, Holds::Linear)});
    const CameraView& camera = snapshot_->camera;
    if (has_hooks_ && !rehearsing_)
      list_->call_hooks({camera.view, camera.projection, camera.position});
  }
  begin_shading(image ? Holds::Linear : Holds::Encoded);
  draw_solid_and_surroundings(batches);
  draw_see_through(batches.see_through);
  if (!image) return;
  draw_particles_beyond(kNearest);
  list_->end_pass();
  draw_quad(kToWindow, whole_target(), image);
}

void ScenePasses::begin_shading(Holds target) {
  target_ = target;
  next_particles_ = target == Holds::Encoded ? particles_.size() : 0;
  set_target(*snapshot_, target, frame_);
  lighting_.frame = lights_.add_block(frame_, *list_);
}

void ScenePasses::draw(const rhi::Draw& draw) {
  rehearsing_ ? list_->warm(draw) : list_->draw(draw);
}

void ScenePasses::draw_shaded(const Batch& batch, Faces faces) {
  rhi::Draw call = draws_.shaded(batch, lighting_, faces);
  if (batch.bounds != nullptr && !batch.style.unlit) {
    call.uniforms[kFrameBlock] =
        lights_.add_block_for(*batch.bounds, frame_, *list_).value_or(lighting_.frame);
  }
  draw(call);
}

void ScenePasses::draw_solid_and_surroundings(const Batches& batches) {
  for (const Batch& batch : batches.solid) draw_shaded(batch, faces_of(batch));
  if (snapshot_->environment.sky) draw_sky();
  if (ground_) draw_ground();
}

void ScenePasses::draw_see_through(std::span<const Batch> batches) {
  const auto is_drawn = [&](const Batch& batch) {
    return (!batch.is_glass() || lighting_.backdrop.texture) &&
           (!batch.is_blended() || target_ != Holds::Encoded);
  };
  // Exporters often mark a solid mesh as blended. Its solid parts hide what is behind them, in
  // whatever order the triangles come.
  for (const Batch& batch : batches) {
    if (is_drawn(batch) && batch.is_blended() && batch.may_hide_itself() &&
        batch.factors->base_color.a >= kSolidAlpha) {
      draw(draws_.depth(batch, lighting_.frame, MeshShader::SolidParts, kSolidAlpha));
    }
  }
  for (const Batch& batch : batches) {
    const CameraView& camera = snapshot_->camera;
    draw_particles_beyond(dot(batch.item->bounds.center() - camera.position, camera.forward));
    if (!is_drawn(batch)) continue;
    const bool in_turn = batch.has_two_layers();
    if (in_turn) draw_shaded(batch, Faces::Back);
    draw_shaded(batch, in_turn ? Faces::Front : faces_of(batch));
  }
}

void ScenePasses::draw_particles_beyond(float depth) {
  for (; next_particles_ < particles_.size(); ++next_particles_) {
    if (particles_[next_particles_].depth < depth) return;
    rhi::Draw call = particles_[next_particles_].draw;
    call.uniforms[kFrameBlock] = lighting_.frame;
    draw(call);
  }
}

void ScenePasses::draw_sky() {
  const CameraView& camera = snapshot_->camera;
  const auto& view = camera.view.values;
  const auto& lens = camera.projection.values;
  // Parallel rays would all meet the same point of the sky, so they get a default lens's spread.
  const float zoom = camera.orthographic ? lens[5] * std::tan(Camera{}.fov_y / 2) : 1;
  const glm::vec3 right = glm::vec3(view[0], view[4], view[8]) * (zoom / lens[0]);
  const glm::vec3 up = glm::vec3(view[1], view[5], view[9]) * (zoom / lens[5]);
  const Quad quad = make_quad([&](glm::vec2 corner) {
    return ScreenVertex{{corner, 1, 1},
                        {to_glm(camera.forward) + corner.x * right + corner.y * up, 0}};
  });
  draw_quad(kSky | (lighting_.variant & kEnvironmentMap), quad, {});
}

void ScenePasses::draw_ground() {
  const Environment& environment = snapshot_->environment;
  // Over a see-through background it is the host that blends, in sRGB.
  const bool over_color = environment.sky || environment.background.a >= 1;
  const glm::vec2 strength(std::min(environment.ground_shadow, 1.0F),
                           target_ != Holds::Encoded && over_color ? 2.2F : 1);
  const Quad quad = make_quad([&](glm::vec2 corner) {
    corner.y = -corner.y;  // So that it faces up.
    const glm::vec3 point = ground_->center + glm::vec3(corner.x, 0, corner.y) * ground_->half_side;
    return ScreenVertex{frame_.view_projection * glm::vec4(point, 1),
                        {corner * 0.5F + 0.5F, strength}};
  });
  draw_quad(kGround, quad, ground_image_);
}

void ScenePasses::draw_quad(std::uint32_t variant, const Quad& quad, rhi::TextureHandle image) {
  const auto room = list_->add_vertices<ScreenVertex>(quad.size());
  std::ranges::copy(quad, room.items.begin());
  rhi::Draw call{.pipeline = pipelines_.screen(variant, *list_), .count = 4};
  call.streams[0] = {.offset = room.offset};
  call.uniforms[kFrameBlock] = lighting_.frame;
  call.textures[0] = {image, kOneLevel};
  if ((variant & kEnvironmentMap) != 0) call.textures[kEnvironmentUnit] = lighting_.environment;
  draw(call);
}

}  // namespace reprise::render
