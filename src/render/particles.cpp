#include "render/particles.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <numeric>

#include "render/shader_interface.h"

namespace reprise::render {
namespace {

constexpr std::array<Vec2, 4> kCorners = {
    {{-0.5F, -0.5F}, {0.5F, -0.5F}, {-0.5F, 0.5F}, {0.5F, 0.5F}}};
constexpr std::size_t kDepthSamples = 16;
constexpr unsigned kDigitBits = 11;
constexpr std::uint32_t kDigits = 1U << kDigitBits;
constexpr std::size_t kFewParticles = 256;  // A comparison sort is then the quicker one.

// Smaller for what is farther. Two digits tell apart depths that differ by one part in 8,192.
std::uint32_t far_first_key(float depth) {
  const auto bits = std::bit_cast<std::uint32_t>(depth);
  return (bits >> 31U != 0 ? bits : ~bits & 0x7FFFFFFFU) >> (32 - 2 * kDigitBits);
}

ParticleBlock block_of(const ParticleGroup& group, const CameraView& camera) {
  const auto& view = camera.view.values;
  const float scale = length(group.world.column(0));
  Vec3 right = Vec3{view[0], view[4], view[8]} * scale;
  Vec3 up = Vec3{view[1], view[5], view[9]} * scale;
  if (group.facing != ParticleFacing::Camera) {
    up = group.world.column(1);
    const Vec3 axis = normalize(up);
    right = group.facing == ParticleFacing::Node
                ? group.world.column(0)
                : normalize(right - axis * dot(right, axis)) * scale;
  }
  return {.world = group.world,
          .right = {to_glm(right), group.aspect},
          .up = {to_glm(up), 0},
          .style = {group.columns, group.rows, group.texture ? 1 : 0,
                    group.blend == ParticleBlend::Additive ? 1 : 0}};
}

}  // namespace

// From a point in a group's own space to its distance along the camera's axis.
struct ParticleDraws::Depth {
  Depth(const Affine& world, const CameraView& camera)
      : slope{dot(world.column(0), camera.forward), dot(world.column(1), camera.forward),
              dot(world.column(2), camera.forward)},
        start(dot(world.column(3) - camera.position, camera.forward)) {}

  float operator()(Vec3 point) const { return dot(point, slope) + start; }

  float middle_of(std::span<const Particle> particles) const {
    const std::size_t samples = std::min(particles.size(), kDepthSamples);
    float sum = 0;
    for (std::size_t i = 0; i < samples; ++i) {
      sum += (*this)(particles[(2 * i + 1) * particles.size() / (2 * samples)].position);
    }
    return sum / static_cast<float>(samples);
  }

  Vec3 slope;
  float start;
};

std::span<const ParticleDraw> ParticleDraws::build(const Snapshot& snapshot, Pipelines& pipelines,
                                                   Resources& resources, rhi::CommandList& list) {
  const DrawingData& drawing = snapshot.drawing;
  const auto particles_of = [&](const ParticleGroup& group) {
    return std::span(drawing.particles).subspan(group.first, group.count);
  };
  draws_.clear();
  order_.clear();
  for (std::size_t index = 0; index < drawing.groups.size(); ++index) {
    const ParticleGroup& group = drawing.groups[index];
    if (group.count == 0) continue;
    const float depth = Depth(group.world, snapshot.camera).middle_of(particles_of(group));
    order_.push_back(std::uint64_t{far_first_key(depth)} << 32U | index);
  }
  if (order_.empty()) return {};
  std::sort(order_.begin(), order_.end());

  const auto corners = list.add_vertices<Vec2>(kCorners.size());
  std::ranges::copy(kCorners, corners.items.begin());
  for (const std::uint64_t key : order_) {
    const ParticleGroup& group = drawing.groups[static_cast<std::uint32_t>(key)];
    const std::span<const Particle> particles = particles_of(group);
    const Depth depth_of(group.world, snapshot.camera);
    const auto room = list.add_vertices<Particle>(particles.size());
    if (group.blend == ParticleBlend::Alpha) {
      copy_far_to_near(particles, depth_of, room.items);
    } else {
      std::memcpy(room.items.data(), particles.data(), particles.size_bytes());
    }
    rhi::Draw draw{.pipeline = pipelines.particles(list),
                   .count = kCorners.size(),
                   .instances = static_cast<std::uint32_t>(particles.size())};
    draw.streams[0] = {.offset = corners.offset};
    draw.streams[1] = {.offset = room.offset};
    draw.uniforms[kMaterialBlock] = list.add_uniform(block_of(group, snapshot.camera));
    draw.textures[0] = resources.texture(group.texture.get(), list);
    draws_.push_back({depth_of.middle_of(particles), draw});
  }
  return draws_;
}

// A radix sort of two digits. Particles at one depth keep their order, and so do not flicker.
void ParticleDraws::copy_far_to_near(std::span<const Particle> particles, const Depth& depth_of,
                                     std::span<Particle> into) {
  const std::size_t count = particles.size();
  if (keys_.size() < 2 * count) keys_.resize(2 * count);
  const std::span keys(keys_.data(), count);
  for (std::size_t i = 0; i < count; ++i) {
    keys[i] = std::uint64_t{far_first_key(depth_of(particles[i].position))} << 32U | i;
  }
  const auto particle_of = [&](std::uint64_t key) -> const Particle& {
    return particles[static_cast<std::uint32_t>(key)];
  };
  if (count <= kFewParticles) {
    std::sort(keys.data(), keys.data() + count);
    std::ranges::transform(keys, into.begin(), particle_of);
    return;
  }
  const auto low = [](std::uint64_t key) { return key >> 32U & (kDigits - 1); };
  const auto high = [](std::uint64_t key) { return key >> (32 + kDigitBits); };
  starts_.assign(std::size_t{2} * kDigits, 0);
  const std::span lows(starts_.data(), kDigits);
  const std::span highs(starts_.data() + kDigits, kDigits);
  for (const std::uint64_t key : keys) {
    ++lows[low(key)];
    ++highs[high(key)];
  }
  for (const auto digits : {lows, highs}) {
    std::exclusive_scan(digits.begin(), digits.end(), digits.begin(), 0U);
  }
  const std::span by_low(keys_.data() + count, count);
  for (const std::uint64_t key : keys) by_low[lows[low(key)]++] = key;
  for (const std::uint64_t key : by_low) into[highs[high(key)]++] = particle_of(key);
}

}  // namespace reprise::render
