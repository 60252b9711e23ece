#include "shapes.h"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <numbers>
#include <vector>

#include "palette.h"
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
  for (Vec3& point : triangles) point = by.rotation * (point * by.scale) + by.position;
  return triangles;
}

Triangles joined(std::initializer_list<Triangles> pieces) {
  Triangles all;
  for (const Triangles& piece : pieces) all.insert(all.end(), piece.begin(), piece.end());
  return all;
}

// Lying flat along the track, in pieces that are short enough to fade with distance.
Triangles strips(std::initializer_list<Vec2> sides, std::initializer_list<float> cuts,
                 float y = 0) {
  Triangles triangles;
  for (const auto [left, right] : sides) {
    for (const float* z = cuts.begin(); z + 1 != cuts.end(); ++z) {
      triangles.insert(triangles.end(), {{left, y, z[0]},
                                         {right, y, z[0]},
                                         {left, y, z[1]},
                                         {right, y, z[0]},
                                         {right, y, z[1]},
                                         {left, y, z[1]}});
    }
  }
  return triangles;
}

// A skyline, which is lowest where the track meets it.
Triangles ridge(float z, float height) {
  const auto top = [&](int step) {
    const auto along = static_cast<float>(step);
    const float rough = 1 + 0.35F * std::sin(along * 2.3F + z) + 0.3F * std::sin(along * 0.9F + z);
    return Vec3{11 * along, height * rough * std::min(1.0F, 0.15F + std::abs(along) / 7), z};
  };
  Triangles triangles;
  for (int step = -18; step < 18; ++step) {
    const Vec3 left = top(step);
    const Vec3 right = top(step + 1);
    triangles.insert(triangles.end(),
                     {{left.x, -1, z}, {right.x, -1, z}, left, {right.x, -1, z}, right, left});
  }
  return triangles;
}

// Through evenly spaced colours, as `amount` goes from 0 to 1.
Color gradient(std::initializer_list<std::uint32_t> stops, float amount) {
  const float at = std::clamp(amount, 0.0F, 0.999F) * static_cast<float>(stops.size() - 1);
  const std::uint32_t* from = stops.begin() + static_cast<int>(at);
  return lerp(srgb(from[0]), srgb(from[1]), at - std::floor(at));
}

Material paint(std::uint32_t rgb, float roughness = 0.6F) {
  return {.base_color = srgb(rgb), .roughness = roughness};
}

Material flat(std::uint32_t rgb) { return {.base_color = srgb(rgb), .unlit = true}; }

struct Part {
  Triangles triangles;
  Material material;
  Color (*shade)(Vec3) = nullptr;  // The colour of each corner.
};

}  // namespace

Result<Shapes> Shapes::make() {
  Result<> status;
  const auto model = [&](std::initializer_list<Part> parts) -> ModelPtr {
    std::vector<MeshDesc> meshes;
    std::vector<std::vector<Color>> colors(parts.size());
    for (const Part& part : parts) {
      std::vector<Color>& shades = colors[meshes.size()];
      if (part.shade)
        std::ranges::transform(part.triangles, std::back_inserter(shades), part.shade);
      meshes.push_back({.positions = part.triangles,
                        .colors = shades,
                        .material_name = "paint",
                        .material = part.material});
    }
    const Result<ModelPtr> made = make_model(meshes);
    if (!made) status = made.error();
    return made ? *made : nullptr;
  };

  const Quat forwards = axis_angle({1, 0, 0}, -std::numbers::pi_v<float> / 2);
  const Triangles crystal = lathe(6, {{0, -0.45F}, {0.36F, 0.08F}, {0.22F, 0.3F}, {0, 0.3F}});
  const Triangles dart = lathe(6, {{0, -0.55F}, {0.3F, -0.35F}, {0.22F, 0.25F}, {0, 0.9F}});
  const float edge = 1.5F * kLaneWidth;
  const float line = kLaneWidth / 2;
  const std::initializer_list<float> cuts = {12, -10, -30, -50, -75, -100};
  const Quat upright = inverse(forwards);
  Material glow = paint(kMint, 0.25F);
  glow.emissive = srgb(0x0C7870);
  Material ember = paint(kRed);
  ember.emissive = srgb(0x701028);

  Shapes shapes = {
      .ship = model(
          {{moved(dart, {{}, forwards, {1, 1, 0.7F}}), paint(kCream, 0.35F)},
           {moved(dart, {{0, 0, 0.2F}, forwards, {2.6F, 0.6F, 0.2F}}), paint(0xFF9838)},
           {moved(dart, {{0, 0.15F, 0}, forwards, {0.45F, 0.4F, 0.5F}}), paint(kNight, 0.15F)},
           {moved(crystal, {{0, 0, 0.62F}, forwards, {0.4F, 0.7F, 0.3F}}), flat(kGold)}}),
      .gem = model({{crystal, glow}}),
      .block =
          model({{lathe(4, {{0.85F, 0}, {0.85F, 0.8F}, {0.65F, 1}, {0, 1}}), ember}}),
      .dashes = model({{strips({{-line - 0.03F, -line + 0.03F}, {line - 0.03F, line + 0.03F}}, {0, -2}, 0.02F),
                        paint(0xB8A0F0, 1)}}),
      // There are many, so they have few triangles, and their light is painted on.
      .pine = model({{joined({lathe(3, {{0.2F, 0}, {0, 2}}), lathe(5, {{1, 0.5F}, {0, 2.3F}}), lathe(5, {{0.72F, 1.55F}, {0, 3.2F}})}),
                      flat(0xFFFFFF),
                      [](Vec3 at) { return gradient({0x786CA0, 0xB8A8D8, 0xFFE0F0}, 0.2F * at.y - 0.45F * at.x + 0.1F); }}}),
      // The ground and the sky stand still. Fog would hide the sky too, so they have haze painted on.
      .land = model(
          {{strips({{-220, -edge - 0.1F}, {edge + 0.1F, 220}}, cuts), paint(0xFFFFFF, 1),
            [](Vec3 at) { return gradient({kViolet, kRose, kHaze}, -at.z / 100); }},
           {strips({{-edge, edge}}, cuts), paint(0xFFFFFF, 1),
            [](Vec3 at) { return gradient({0x40348C, kViolet, kHaze}, -at.z / 100); }},
           {strips({{-edge - 0.1F, -edge}, {edge, edge + 0.1F}}, cuts), flat(kGold)},
           {ridge(-100, 6), flat(0xFFFFFF),
            [](Vec3 at) { return gradient({0xF08C90, 0x9C54A8}, at.y / 7); }},
           {ridge(-105, 12), flat(0xFFFFFF),
            [](Vec3 at) { return gradient({kHaze, 0xC0609C}, at.y / 12); }},
           {moved(lathe(32, {{0, 0}, {8, 0}}), {{-44, 14, -110}, axis_angle({1, 0, 0}, -1.77F)}), flat(kCream)},
           {moved(strips({{-250, 250}}, {0, -10, -20, -30, -40, -50}), {{0, 0, -115}, upright}),
            flat(0xFFFFFF),
            [](Vec3 at) { return gradient({kGold, kHaze, kRose, kViolet, 0x453494, kNight}, at.y / 50); }}}),
  };
  if (!status) return status.error();
  return shapes;
}

}  // namespace gem_run
