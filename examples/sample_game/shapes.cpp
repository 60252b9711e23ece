#include "shapes.h"

#include <cmath>
#include <numbers>
#include <vector>

#include "run.h"

namespace gem_run {
namespace {

using namespace reprise;
using Triangles = std::vector<Vec3>;

// A profile of (radius, height) points, from the bottom up, turned about the Y axis.
Triangles lathe(int sides, std::initializer_list<Vec2> profile) {
  const auto at = [sides](Vec2 point, int side) {
    const float angle =
        (2 * static_cast<float>(side) + 1) * std::numbers::pi_v<float> / static_cast<float>(sides);
    return Vec3{point.x * std::sin(angle), point.y, point.x * std::cos(angle)};
  };
  Triangles triangles;
  for (const Vec2* low = profile.begin(); low + 1 != profile.end(); ++low) {
    const Vec2 high = low[1];
    for (int side = 0; side < sides; ++side) {
      if (low->x > 0)
        triangles.insert(triangles.end(), {at(*low, side), at(*low, side + 1), at(high, side)});
      if (high.x > 0)
        triangles.insert(triangles.end(), {at(*low, side + 1), at(high, side + 1), at(high, side)});
    }
  }
  return triangles;
}

Triangles moved(Triangles triangles, const Transform& by) {
  for (Vec3& point : triangles) {
    const Vec3 scaled = {point.x * by.scale.x, point.y * by.scale.y, point.z * by.scale.z};
    point = by.rotation * scaled + by.position;
  }
  return triangles;
}

// Lying flat, and as long as one row of the track.
Triangles strip(float left, float right, float y, float length = kRowSpacing) {
  return {{left, y, 0},  {right, y, 0},       {left, y, -length},
          {right, y, 0}, {right, y, -length}, {left, y, -length}};
}

Material paint(std::uint32_t rgb, float roughness = 0.6F) {
  return {.base_color = srgb(rgb), .roughness = roughness};
}

Material flat(std::uint32_t rgb) { return {.base_color = srgb(rgb), .unlit = true}; }

struct Part {
  Triangles triangles;
  Material material;
};

}  // namespace

Result<Shapes> Shapes::make() {
  Result<> status;
  const auto model = [&](std::initializer_list<Part> parts) -> ModelPtr {
    std::vector<MeshDesc> meshes;
    for (const Part& part : parts)
      meshes.push_back({.positions = part.triangles, .material = part.material});
    const Result<ModelPtr> made = make_model(meshes);
    if (!made) status = made.error();
    return made ? *made : nullptr;
  };

  const Quat forwards = axis_angle({1, 0, 0}, -std::numbers::pi_v<float> / 2);
  const Triangles crystal = lathe(6, {{0, -0.45F}, {0.36F, 0.08F}, {0.22F, 0.3F}, {0, 0.3F}});
  const Triangles dart = lathe(6, {{0, -0.55F}, {0.3F, -0.35F}, {0.22F, 0.25F}, {0, 0.9F}});
  const float edge = 1.5F * kLaneWidth;
  const float line = kLaneWidth / 2;
  Material glow = paint(0x30E8D0, 0.2F);
  glow.emissive = srgb(0x0C8078);

  Shapes shapes = {
      .ship = model(
          {{moved(dart, {{}, forwards, {1, 1, 0.7F}}), paint(0xF5F0E8, 0.35F)},
           {moved(dart, {{0, 0, 0.2F}, forwards, {2.6F, 0.6F, 0.2F}}), paint(0xFF7A30)},
           {moved(dart, {{0, 0.15F, 0}, forwards, {0.45F, 0.4F, 0.5F}}), paint(0x1C3A70, 0.15F)},
           {moved(crystal, {{0, 0, 0.62F}, forwards, {0.4F, 0.7F, 0.3F}}), flat(0xFFE070)}}),
      .gem = model({{crystal, glow}}),
      .block =
          model({{lathe(4, {{0.85F, 0}, {0.85F, 0.8F}, {0.65F, 1}, {0, 1}}), paint(0xE0405A)}}),
      .spark = model({{moved(crystal, {.scale = {0.25F, 0.25F, 0.25F}}), flat(0xFFF2B0)}}),
      .road = model({{strip(-90, -edge - 0.1F, 0), flat(0x3A2A66)},
                     {strip(edge + 0.1F, 90, 0), flat(0x3A2A66)},
                     {strip(-edge, edge, 0), flat(0x241C48)},
                     {strip(-edge - 0.1F, -edge, 0), flat(0xFFB060)},
                     {strip(edge, edge + 0.1F, 0), flat(0xFFB060)},
                     {strip(-line - 0.03F, -line + 0.03F, 0.02F, 2), flat(0x6C5CB0)},
                     {strip(line - 0.03F, line + 0.03F, 0.02F, 2), flat(0x6C5CB0)}}),
      .pine = model(
          {{lathe(5,
                  {{0.15F, 0}, {0.15F, 0.5F}, {1, 0.5F}, {0.4F, 1.6F}, {0.75F, 1.6F}, {0, 3.2F}}),
            paint(0x5A48A8, 0.9F)}}),
      .sun = model({{moved(lathe(48, {{0, 0}, {16, 0}}), {.rotation = forwards}), flat(0xFFD890)}}),
  };
  if (!status) return status.error();
  return shapes;
}

}  // namespace gem_run
