#include "scene/environment/filter.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <numbers>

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

// `radiance` takes a texel's direction.
template <class Radiance>
Cube make_cube(const Job& job, int side, const Radiance& radiance) {
  Cube cube(side);
  const auto centre = [side](int texel) {
    return static_cast<float>(2 * texel + 1 - side) / static_cast<float>(side);
  };
  auto texel = cube.texels.begin();
  for (int face = 0; face < 6; ++face) {
    for (int y = 0; y < side; ++y) {
      job.check_cancelled();
      for (int x = 0; x < side; ++x) {
        const float s = centre(x);
        const float t = centre(y);
        const std::array<Vec3, 6> faces = {
            {{1, -t, -s}, {-1, -t, s}, {s, 1, t}, {s, -1, -t}, {s, -t, 1}, {-s, -t, -1}}};
        *texel++ = radiance(normalized(faces[face]));
      }
    }
  }
  return cube;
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

Vec3 convolve(const std::vector<Tap>& taps, Vec3 normal) {
  const Vec3 tangent = normalized(cross({0, 1, 0}, normal));  // No texel's centre is at a pole.
  const Vec3 bitangent = cross(normal, tangent);
  Vec3 sum;
  float weight = 0;
  for (const auto& [direction, cube] : taps) {
    const auto [x, y, z] = direction;
    sum = sum + cube->sample(tangent * x + bitangent * y + normal * z) * z;
    weight += z;
  }
  return sum * (1 / weight);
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
  // A texel's centre is the corner of four larger ones, so one bilinear sample is their mean.
  while (pyramid.back().side > 4) {
    const Cube& larger = pyramid.back();
    pyramid.push_back(
        make_cube(job, larger.side / 2, [&](Vec3 direction) { return larger.sample(direction); }));
  }

  Texture data;
  data.width = data.height = side;
  std::vector<std::array<std::uint16_t, 4>> halves;
  halves.reserve(pyramid.front().texels.size() * 4 / 3);
  const auto add_level = [&](const Cube& cube) {
    for (const auto [r, g, b] : cube.texels)
      halves.push_back({to_half(r), to_half(g), to_half(b), to_half(1)});
    ++data.levels;
  };
  for (const Cube& cube : pyramid) {
    if (cube.side >= kMirrorSide) add_level(cube);
  }
  for (std::uint32_t level = 1; level < kRoughnessLevels; ++level) {
    const float place = static_cast<float>(level) / (kRoughnessLevels - 1);
    const float roughness = (1.7F - std::sqrt(1.7F * 1.7F - 2.8F * place)) / 1.4F;
    const std::vector<Tap> taps = lobe_taps(roughness, kSamples[level], pyramid);
    add_level(
        make_cube(job, kMirrorSide >> level, [&](Vec3 normal) { return convolve(taps, normal); }));
  }
  data.pixels = Bytes::own(std::move(halves));
  return data;
}

}  // namespace reprise
