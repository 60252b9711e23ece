#include "render/texture_demand.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace reprise::render {
namespace {

constexpr float kInfinity = std::numeric_limits<float>::infinity();

// The most that it lengthens any vector, or somewhat more if it shears.
float longest_axis(const Affine& matrix) {
  const Vec3 x = matrix.column(0);
  const Vec3 y = matrix.column(1);
  const Vec3 z = matrix.column(2);
  const float xy = std::abs(dot(x, y));
  const float yz = std::abs(dot(y, z));
  const float zx = std::abs(dot(z, x));
  return std::sqrt(std::max({dot(x, x) + xy + zx, dot(y, y) + xy + yz, dot(z, z) + yz + zx}));
}

}  // namespace

Magnification::Magnification(const Snapshot& snapshot, bool strict)
    : snapshot_(snapshot), strict_(strict) {
  const float across = std::abs(snapshot.camera.projection.values[0]);
  const float up = std::abs(snapshot.camera.projection.values[5]);
  pixels_at_unit_depth_ = std::max(across * static_cast<float>(snapshot.size.width),
                                   up * static_cast<float>(snapshot.size.height)) /
                          2;
  corner_cosine_ = 1 / std::sqrt(1 + 1 / (across * across) + 1 / (up * up));
}

float Magnification::stretch_of(const DrawItem& item) const {
  const Mesh& mesh = snapshot_.models[item.model]->meshes[item.mesh];
  float stretch = longest_axis(item.world);
  if (item.first_joint != kNone) {
    if (strict_) return kInfinity;  // Between two joints a triangle may grow to any size.
    stretch = 0;
    for (std::size_t joint = 0; joint < mesh.joint_bounds.size(); ++joint) {
      stretch = std::max(stretch, longest_axis(snapshot_.joints[item.first_joint + joint]));
    }
  }
  float reach = 0;
  for (std::size_t i = 0; item.first_weight != kNone && i < mesh.targets.size(); ++i) {
    const float weight = snapshot_.weights[item.first_weight + i];
    if (weight != 0) reach += std::abs(weight) * length(mesh.targets[i].reach.size());
  }
  if (reach == 0) return stretch;
  return strict_ ? kInfinity : stretch * (1 + reach / length(mesh.bounds.size()));
}

float Magnification::pixels_per_unit(const DrawItem& item) const {
  const CameraView& camera = snapshot_.camera;
  float pixels = pixels_at_unit_depth_ * stretch_of(item);
  if (!camera.orthographic) {
    const Vec3 half = item.bounds.size() * 0.5F;
    const Vec3 to = item.bounds.center() - camera.position;
    const Vec3 ahead = camera.forward;
    const float depth =
        dot(to, ahead) - dot(half, {std::abs(ahead.x), std::abs(ahead.y), std::abs(ahead.z)});
    const float distance =
        length({std::max(std::abs(to.x) - half.x, 0.0F), std::max(std::abs(to.y) - half.y, 0.0F),
                std::max(std::abs(to.z) - half.z, 0.0F)});
    const float nearest = std::max(depth, distance * corner_cosine_);
    if (!(nearest > 0)) return kInfinity;
    // Towards the corners a pixel spans a smaller angle.
    pixels /= strict_ ? nearest * corner_cosine_ : nearest;
  }
  return pixels >= 0 ? pixels : kInfinity;
}

float texels_per_uv(const Texture& texture, const UvTransform& transform) {
  return static_cast<float>(std::min(texture.width, texture.height)) *
         std::min(std::abs(transform.scale[0]), std::abs(transform.scale[1]));
}

}  // namespace reprise::render
