#include "scene/environment/filter.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <functional>
#include <numbers>
#include <utility>

#include "scene/affine.h"

namespace reprise {
namespace {

constexpr float kPi = std::numbers::pi_v<float>;
constexpr int kMirrorSide = 256;
// By level. A lobe's samples each read a cube that is blurred to fill the gaps between them.
constexpr std::array<int, kRoughnessLevels> kSamples = {0, 24, 96, 384, 1024, 2048};

Vec3 mix(Vec3 a, Vec3 b, float t) { return a + (b - a) * t; }

struct Cube {
  explicit Cube(int texels_a_side) : side(texels_a_side), texels(std::size_t{6} * side * side) {}

  const Vec3& at(int face, int x, int y) const { return texels[(face * side + y) * side + x]; }

  // Bilinear within a face.
  Vec3 sample(Vec3 direction) const {
    const auto [x, y, z] = direction;
    const float across = std::abs(x);
    const float up = std::abs(y);
    const float deep = std::abs(z);
    if (across >= up && across >= deep) return on_face(x > 0 ? 0 : 1, x > 0 ? -z : z, -y, across);
    if (up >= deep) return on_face(y > 0 ? 2 : 3, x, y > 0 ? z : -z, up);
    return on_face(z > 0 ? 4 : 5, z > 0 ? x : -x, -y, deep);
  }

  Vec3 on_face(int face, float s, float t, float major) const {
    const auto last = static_cast<float>(side - 1);
    const float scale = static_cast<float>(side) / (2 * major);
    const float u = std::clamp(s * scale + last / 2, 0.0F, last);
    const float v = std::clamp(t * scale + last / 2, 0.0F, last);
    const int x = std::min(static_cast<int>(u), side - 2);
    const int y = std::min(static_cast<int>(v), side - 2);
    const Vec3* corner = &at(face, x, y);
    const float right = u - static_cast<float>(x);
    return mix(mix(corner[0], corner[1], right), mix(corner[side], corner[side + 1], right),
               v - static_cast<float>(y));
  }

  int side;
  std::vector<Vec3> texels;
};

// On a cube that reaches from -1 to 1.
Vec3 texel_center(int side, int face, int x, int y) {
  const float s = static_cast<float>(2 * x + 1 - side) / static_cast<float>(side);
  const float t = static_cast<float>(2 * y + 1 - side) / static_cast<float>(side);
  const std::array<Vec3, 6> faces = {
      {{1, -t, -s}, {-1, -t, s}, {s, 1, t}, {s, -1, -t}, {s, -t, 1}, {-s, -t, -1}}};
  return faces[face];
}

// `radiance` takes a texel's direction.
template <class Radiance>
Cube make_cube(const Job& job, int side, const Radiance& radiance) {
  Cube cube(side);
  auto texel = cube.texels.begin();
  for (int face = 0; face < 6; ++face) {
    for (int y = 0; y < side; ++y) {
      job.check_cancelled();
      for (int x = 0; x < side; ++x) *texel++ = radiance(normalize(texel_center(side, face, x, y)));
    }
  }
  return cube;
}

// A texel's centre is the corner of four larger ones, so one bilinear sample is their mean.
Cube halved(const Job& job, const Cube& cube) {
  return make_cube(job, cube.side / 2, [&](Vec3 direction) { return cube.sample(direction); });
}

Vec3 sample(const Panorama& panorama, Vec3 direction) {
  const auto width = static_cast<float>(panorama.width);
  const auto height = static_cast<float>(panorama.height);
  // One turn is added, so that the column left of the first is not negative.
  const float u = (std::atan2(direction.z, direction.x) / (2 * kPi) + 1.5F) * width - 0.5F;
  const float v = std::clamp(std::acos(std::clamp(direction.y, -1.0F, 1.0F)) / kPi * height - 0.5F,
                             0.0F, height - 1);
  const auto x = static_cast<std::uint32_t>(u);
  const auto y = static_cast<std::uint32_t>(v);
  const auto in_row = [&](std::size_t row) {
    const Vec3* pixels = &panorama.pixels[row * panorama.width];
    return mix(pixels[x % panorama.width], pixels[(x + 1) % panorama.width],
               u - static_cast<float>(x));
  };
  return mix(in_row(y), in_row(std::min(y + 1, panorama.height - 1)), v - static_cast<float>(y));
}

// A direction about +Z, and the cube that it reads.
struct Tap {
  Vec3 direction;
  const Cube* cube;
};

// Points of a golden spiral, spread by the lobe's density.
std::vector<Tap> lobe_taps(float roughness, int count, const std::vector<Cube>& pyramid) {
  const float alpha2 = std::pow(roughness, 4.0F);
  const auto side = static_cast<float>(pyramid.front().side);
  const float texel_angle = 4 * kPi / (6 * side * side);
  std::vector<Tap> taps;
  for (int i = 0; i < count; ++i) {
    const float share = (static_cast<float>(i) + 0.5F) / static_cast<float>(count);
    const float half_cos2 = (1 - share) / (1 + (alpha2 - 1) * share);
    const float cosine = 2 * half_cos2 - 1;
    if (cosine <= 0) break;
    const float peak = 1 + (alpha2 - 1) * half_cos2;
    const float tap_angle = 4 * kPi * peak * peak / (alpha2 * static_cast<float>(count));
    const long level = std::lround(std::log2(tap_angle / texel_angle) / 2 + 0.5F);
    const float sine = std::sqrt(1 - cosine * cosine);
    const float turn = 2.3999632F * static_cast<float>(i);
    taps.push_back({{sine * std::cos(turn), sine * std::sin(turn), cosine},
                    &pyramid[std::clamp<long>(level, 0, std::ssize(pyramid) - 1)]});
  }
  return taps;
}

// `sum` starts with the light that the taps do not read.
Vec3 convolve(const std::vector<Tap>& taps, Vec3 normal, Vec3 sum) {
  const Vec3 tangent = normalize(cross({0, 1, 0}, normal));  // No texel's centre is at a pole.
  const Vec3 bitangent = cross(normal, tangent);
  float weight = 0;
  for (const auto& [direction, cube] : taps) {
    const auto [x, y, z] = direction;
    sum = sum + cube->sample(tangent * x + bitangent * y + normal * z) * z;
    weight += z;
  }
  return sum * (1 / weight);
}

// A source so small and bright that no number of taps would find it evenly, as a sun is.
struct Lamp {
  Vec3 direction;
  Vec3 energy;  // Radiance times solid angle.
};

float brightness(Vec3 color) { return std::max({color.x, color.y, color.z}); }

// Moves what is far above the mean out of the cube's brightest few cells, and into a lamp each.
std::vector<Lamp> take_lamps(Cube& cube) {
  constexpr int kCellSide = 4;
  constexpr std::size_t kMostLamps = 32;
  constexpr double kTimesMean = 32;
  double sum = 0;
  for (const Vec3 texel : cube.texels) sum += brightness(texel);
  const auto limit = static_cast<float>(kTimesMean * sum / static_cast<double>(cube.texels.size()));

  const int cells_a_side = cube.side / kCellSide;
  const auto make_lamp = [&](int cell, bool takes) {
    Lamp lamp;
    for (int i = 0; i < kCellSide * kCellSide; ++i) {
      const int row = cell / cells_a_side * kCellSide + i / kCellSide;  // Through all six faces.
      const int x = cell % cells_a_side * kCellSide + i % kCellSide;
      Vec3& texel = cube.texels[row * cube.side + x];
      if (brightness(texel) <= limit) continue;
      const Vec3 excess = texel * (1 - limit / brightness(texel));
      const Vec3 point = texel_center(cube.side, row / cube.side, x, row % cube.side);
      const auto side = static_cast<float>(cube.side);
      const Vec3 energy = excess * (4 / (side * side * std::pow(length(point), 3.0F)));
      lamp.energy = lamp.energy + energy;
      lamp.direction = lamp.direction + normalize(point) * (brightness(excess) / limit);
      if (takes) texel = texel - excess;
    }
    return lamp;
  };
  std::vector<std::pair<float, int>> bright;
  for (int cell = 0; cell < 6 * cells_a_side * cells_a_side; ++cell) {
    const float energy = brightness(make_lamp(cell, false).energy);
    if (energy > 0) bright.emplace_back(energy, cell);
  }
  std::ranges::sort(bright, std::greater());
  bright.resize(std::min(bright.size(), kMostLamps));
  std::vector<Lamp> lamps;
  for (const auto& [energy, cell] : bright) {
    Lamp& lamp = lamps.emplace_back(make_lamp(cell, true));
    lamp.direction = normalize(lamp.direction);
  }
  return lamps;
}

// What the lamps add to one tap's share of the lobe, on average.
Vec3 lamp_light(const std::vector<Lamp>& lamps, float alpha2, Vec3 normal) {
  Vec3 sum;
  for (const auto& [direction, energy] : lamps) {
    const float cosine = dot(normal, direction);
    if (cosine <= 0) continue;
    const float peak = 1 + (alpha2 - 1) * std::min(1 + cosine, 2.0F) / 2;
    sum = sum + energy * (alpha2 / (4 * kPi * peak * peak) * cosine);
  }
  return sum;
}

// For a value that is not negative. Scaling by 2^-112 gives a float the exponent that a half has.
std::uint16_t to_half(float value) {
  return (std::bit_cast<std::uint32_t>(std::clamp(value, 0.0F, 65504.0F) * 0x1p-112F) + 0x1000U) >>
             13U &
         0x7FFFU;
}

}  // namespace

Texture filter_environment(const Job& job, const Panorama& panorama) {
  const int side = panorama.width > 4 * kMirrorSide ? 2 * kMirrorSide : kMirrorSide;
  std::vector<Cube> pyramid;
  pyramid.push_back(
      make_cube(job, side, [&](Vec3 direction) { return sample(panorama, direction); }));

  Texture data;
  data.width = data.height = side;
  std::vector<std::array<std::uint16_t, 4>> halves;
  halves.reserve(pyramid.front().texels.size() * 4 / 3);
  const auto add_level = [&](const Cube& cube) {
    for (const auto [r, g, b] : cube.texels)
      halves.push_back({to_half(r), to_half(g), to_half(b), to_half(1)});
    ++data.levels;
  };
  add_level(pyramid.front());
  if (side > kMirrorSide) add_level(halved(job, pyramid.front()));

  const std::vector<Lamp> lamps = take_lamps(pyramid.front());
  while (pyramid.back().side > 4) pyramid.push_back(halved(job, pyramid.back()));
  for (std::uint32_t level = 1; level < kRoughnessLevels; ++level) {
    const float place = static_cast<float>(level) / (kRoughnessLevels - 1);
    const float roughness = (1.7F - std::sqrt(1.7F * 1.7F - 2.8F * place)) / 1.4F;
    const std::vector<Tap> taps = lobe_taps(roughness, kSamples[level], pyramid);
    const float alpha2 = std::pow(roughness, 4.0F);
    add_level(make_cube(job, kMirrorSide >> level, [&](Vec3 normal) {
      const auto count = static_cast<float>(kSamples[level]);
      return convolve(taps, normal, lamp_light(lamps, alpha2, normal) * count);
    }));
  }
  data.pixels = Bytes::own(std::move(halves));
  return data;
}

}  // namespace reprise
