#include <gtest/gtest.h>
#include <stb_image_write.h>

#include <cmath>
#include <numbers>
#include <random>

#include "hdr_file.h"
#include "memory_mount.h"
#include "scene/environment/environment_access.h"
#include "scene/environment/filter.h"
#include "scene/load_model.h"
#include "scene/packing.h"
#include "support/expect_result.h"
#include "support/paths.h"

namespace reprise::test {
namespace {

using namespace std::string_literals;

Panorama read(const std::string& file) { return read_radiance(Job(), Bytes::own(file)); }

// Run-length encoded by another implementation.
std::string written_by_stb(int width, int height, const std::vector<Vec3>& pixels) {
  std::string file;
  const auto append = [](void* text, void* bytes, int size) {
    static_cast<std::string*>(text)->append(static_cast<const char*>(bytes), size);
  };
  stbi_write_hdr_to_func(append, &file, width, height, 3, &pixels[0].x);
  return file;
}

std::vector<Vec3> runs_and_noise(int count) {
  std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed): the run must repeat.
  std::vector<Vec3> pixels(count);
  for (int i = 0; i < count; ++i) {
    pixels[i] = i % 200 < 150 ? Vec3{1, 0.5F, 0}
                              : Vec3{1, 0.25F, 0.5F} * static_cast<float>(random() % 5000 + 1);
  }
  return pixels;
}

TEST(RadianceTest, ReadsWhatAnotherWriterCompressed) {
  const std::vector<Vec3> pixels = runs_and_noise(300 * 3);
  const Panorama panorama = read(written_by_stb(300, 3, pixels));
  ASSERT_EQ(panorama.pixels.size(), pixels.size());
  for (std::size_t i = 0; i < pixels.size(); ++i) {
    ASSERT_LE(length(panorama.pixels[i] - pixels[i]), pixels[i].x / 64) << i;
  }
}

TEST(RadianceTest, ReadsEveryRowOrderOldRunsAndHeadersAsToolsWriteThem) {
  const std::string red = "\x80\0\0\x81"s;
  const std::string green = "\0\x80\0\x82"s;
  const std::vector<Vec3> wanted = {{1, 0, 0}, {0, 2, 0}, {0, 2, 0}, {0, 2, 0}};
  const std::string files[] = {
      "#?RADIANCE\n\n-Y 2 +X 2\n" + red + green + green + green,
      "#?RGBE\r\n# Made by a tool\r\nGAMMA=1\r\nFORMAT=32-bit_rle_rgbe \r\n\r\n-Y  2 +X 2\r\n" +
          red + green + green + green,
      "#?RADIANCE\n\n+Y 2 +X 2\n" + green + green + red + green,
      "#?RADIANCE\n\n-Y 2 -X 2\n" + green + red + green + green,
      "#?RADIANCE\n\n-Y 1 +X 4\n" + red + green + "\1\1\1\2",
  };
  for (const std::string& file : files) EXPECT_EQ(read(file).pixels, wanted) << file;
}

TEST(RadianceTest, ALargePictureIsAveragedDown) {
  std::vector<Vec3> pixels(4096);
  pixels[1] = {8, 8, 8};
  const Panorama panorama = read(written_by_stb(4096, 1, pixels));
  EXPECT_EQ(panorama.width, 2048U);
  EXPECT_EQ(panorama.pixels[0], (Vec3{4, 4, 4}));
}

TEST(RadianceTest, RefusesByCause) {
  using enum ErrorCode;
  const std::string start = "#?RADIANCE\n\n";
  const struct {
    std::string file;
    ErrorCode code;
    const char* cause;
  } rows[] = {
      {"", BadData, "not a Radiance"},
      {"\x89PNG", BadData, "not a Radiance"},
      {"#?RADIANCE\n" + std::string(100'000, 'x') + "\n\n", BadData, "longer than 64 KiB"},
      {"#?RADIANCE\nFORMAT=32-bit_rle_xyze\n\n-Y 1 +X 1\n", Unsupported, "FORMAT"},
      {start + "+X 2 -Y 2\n", Unsupported, "by columns"},
      {start + "-Y 0 +X 2\n", BadData, "not followed by a size"},
      {start + "-Y -4 +X 2\n", BadData, "not followed by a size"},
      {start + "-Y 99999999999999999999999 +X 2\n", BadData, "not followed by a size"},
      {start + "-Y 100000 +X 4294967297\n", TooLarge, "the limit is 16384 x 8192"},
      {start + "-Y 8192 +X 16384\n", BadData, "truncated in row 1"},
      {start + "-Y 1 +X 8\n\2\2\0\x09"s, BadData, "row 1 has the wrong length"},
      {start + "-Y 1 +X 8\n\2\2\0\x08\x89\1"s, BadData, "too long"},
      {start + "-Y 1 +X 8\n\2\2\0\x08\0"s, BadData, "empty"},
      {start + "-Y 1 +X 2\n\1\1\1\1", BadData, "repeats nothing"},
  };
  for (const auto& row : rows) {
    EXPECT_TRUE(failed_with(EnvironmentMap::load(Bytes::own(row.file)), row.code, row.cause))
        << row.cause;
  }
}

TEST(RadianceTest, ADamagedFileIsRefusedOrGivesFiniteLight) {
  const std::string whole = written_by_stb(100, 4, runs_and_noise(400));
  std::mt19937 random(2);  // NOLINT(bugprone-random-generator-seed): the run must repeat.
  int refused = 0;
  for (int round = 0; round < 2000; ++round) {
    std::string file = whole;
    file[random() % file.size()] = static_cast<char>(random());
    try {
      for (const Vec3 pixel : read(file).pixels) ASSERT_TRUE(is_finite(pixel));
    } catch (const Refusal&) {
      ++refused;
    }
  }
  EXPECT_GT(refused, 100);
}

float red_at(const Texture& cube, std::uint32_t level, std::size_t face, int x, int y) {
  std::size_t texel = 0;
  for (std::uint32_t i = 0; i < level; ++i)
    texel += std::size_t{6} * (cube.width >> i) * (cube.width >> i);
  const std::size_t side = cube.width >> level;
  const std::uint16_t half =
      view_as<std::uint16_t>(cube.pixels)[4 * (texel + (face * side + y) * side + x)];
  return half < 1024 ? 0 : std::ldexp(1 + static_cast<float>(half % 1024) / 1024, half / 1024 - 15);
}

float middle(const Texture& cube, std::uint32_t level, std::size_t face) {
  const auto half_side = static_cast<int>(cube.width >> level) / 2;
  return red_at(cube, level, face, half_side, half_side);
}

TEST(EnvironmentTest, ASmallSunLightsAMatteSurfaceByItsCosine) {
  Panorama panorama;
  panorama.width = 256;
  panorama.height = 128;
  panorama.pixels.resize(std::size_t{256} * 128);
  panorama.pixels[64 * 256 + 192] = {50'000, 0, 0};  // Next to +Z.
  const Texture cube = filter_environment(Job(), panorama);
  constexpr float kPi = std::numbers::pi_v<float>;
  const float facing = 50'000 * (2 * kPi / 256) * (kPi / 128) / kPi;
  const Vec3 sun = normalize(Vec3{-kPi / 256, -kPi / 256, 1});
  for (int y = 0; y < 8; ++y) {
    for (int x = 0; x < 8; ++x) {
      const Vec3 normal = normalize(Vec3{(2 * x - 7) / 8.0F, (7 - 2 * y) / 8.0F, 1});
      EXPECT_NEAR(red_at(cube, 5, 4, x, y), facing * dot(normal, sun), 0.03F * facing)
          << x << " " << y;
    }
  }
}

TEST(EnvironmentTest, TheRoughestLevelIsTheCosineLobesAndTheResultIsCached) {
  // A disc about +Z, whose irradiance on a surface that faces it is pi * sin^2 of its radius.
  MemoryMount mount;
  mount.files["sky.hdr"] =
      hdr_file(256, [](Vec3 to) { return Vec3{to.z > std::cos(0.25F) ? 64.0F : 0, 0, 1}; });
  const TempDir folder;
  const LoadOptions options{.cache_dir = folder / "cache",
                            .cache_limit_bytes = 1U << 24U,
                            .content = {Content::Kind::Environment}};
  const auto first = load_model(mount, "sky.hdr", options);
  ASSERT_TRUE(succeeded(first));
  EXPECT_GT(memory_of(**first).mapped, 4'000'000U);
  EXPECT_LT(memory_of(**first).heap, 10'000U);

  Texture cube = ModelData::of(**first).environment;
  cube.pixels = *cube.pixels.read();
  ASSERT_EQ(cube.levels, kRoughnessLevels);
  EXPECT_EQ(middle(cube, 0, 4), 64);
  EXPECT_EQ(middle(cube, 0, 0), 0);
  for (std::uint32_t level = 1; level < cube.levels; ++level) {
    EXPECT_LT(middle(cube, level, 4), middle(cube, level - 1, 4)) << level;
  }
  const float facing = 64 * std::pow(std::sin(0.25F), 2.0F);
  EXPECT_NEAR(middle(cube, 5, 4), facing, 0.05F * facing);
  EXPECT_EQ(middle(cube, 5, 5), 0);

  EXPECT_TRUE(
      failed_with(load_model(mount, "sky.hdr", {options.cache_dir, options.cache_limit_bytes}),
                  ErrorCode::BadData, "sky.hdr"))
      << "it is no model, though it is in the cache";
}

}  // namespace
}  // namespace reprise::test
