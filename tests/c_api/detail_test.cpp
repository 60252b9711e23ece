// What a large PNG costs in memory and in the cache, as its view changes.
#include <gmock/gmock.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <filesystem>
#include <fstream>

#include "c_api/embedded.h"
#include "support/footprint.h"

#define STB_IMAGE_WRITE_STATIC
#define STB_IMAGE_WRITE_IMPLEMENTATION
#include <stb_image_write.h>

namespace reprise::test {
namespace {

namespace fs = std::filesystem;

constexpr int kSide = 512;
constexpr Size kLarge = {700, 700};

constexpr std::uint64_t chain(std::uint64_t side) { return (16 * side * side - 4) / 3; }

// Its red alternates from texel to texel, and the noise in its blue makes the file large.
const std::string& striped_png() {
  static const std::string file = [] {
    std::vector<std::uint8_t> rgb;
    for (std::uint32_t at = 0, noise = 1; at < kSide * kSide; ++at) {
      noise = noise * 1664525 + 1013904223;
      rgb.insert(rgb.end(), {static_cast<std::uint8_t>(at % 2 * 255), 0,
                             static_cast<std::uint8_t>(noise >> 28U)});
    }
    std::string made;
    const auto append = [](void* to, void* data, int size) {
      static_cast<std::string*>(to)->append(static_cast<char*>(data), size);
    };
    stbi_write_png_to_func(append, &made, kSide, kSide, 3, rgb.data(), 0);
    return made;
  }();
  return file;
}

bool has_stripes(const Image& image) {
  const std::uint32_t centre_red = centre(image) >> 16U & 0xFFU;
  for (int x = 1; x < 8; ++x) {
    const std::uint32_t red =
        argb_at(image, image.size.width / 2 + x, image.size.height / 2) >> 16U & 0xFFU;
    if (std::max(red, centre_red) - std::min(red, centre_red) > 30) return true;
  }
  return false;
}

class LargeImageTest : public testing::TestWithParam<bool> {
 protected:
  void SetUp() override {
    const std::array<float, 20> corners = {-1, 1, 0, -1, -1, 0, 1, 1, 0, 1,
                                           -1, 0, 0, 0,  0,  1, 1, 0, 1, 1};
    engine.folder.write("corners.bin", {reinterpret_cast<const char*>(corners.data()), 80});
    image = engine.folder.write("stripes.png", striped_png());
    const std::string model = engine.folder.write("poster.gltf", R"({
      "asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
      "meshes": [{"primitives": [
        {"mode": 5, "material": 0, "attributes": {"POSITION": 0, "TEXCOORD_0": 1}}]}],
      "materials": [{"name": "Paper", "extensions": {"KHR_materials_unlit": {}},
                     "pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}],
      "textures": [{"source": 0}], "images": [{"uri": "stripes.png"}],
      "accessors": [{"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 4,
                     "min": [-1, -1, 0], "max": [1, 1, 0]},
                    {"bufferView": 0, "byteOffset": 48, "componentType": 5126, "type": "VEC2",
                     "count": 4}],
      "bufferViews": [{"buffer": 0, "byteLength": 80}],
      "buffers": [{"byteLength": 80, "uri": "corners.bin"}]})");
    ASSERT_OK(engine.attach());
    ASSERT_OK(reprise_open_file(engine, kMain, model.c_str()));
    ASSERT_OK(reprise_activate(engine));
    engine.take("ready 1");
    ASSERT_TRUE(comes_to(chain(64)));
  }

  reprise_memory memory() {
    reprise_memory now = {sizeof now};
    EXPECT_OK(reprise_get_memory(engine, &now));
    return now;
  }

  // And the decoded image has been let go of.
  testing::AssertionResult comes_to(std::uint64_t texture_bytes) {
    const std::uint64_t kept = GetParam() ? 0 : striped_png().size() + chain(256);
    return testing::AssertionResult(eventually([&] {
             const reprise_memory now = memory();
             return now.gpu_textures == texture_bytes && now.models_heap >= kept &&
                    now.models_heap < kept + 20'000;
           }))
           << memory().gpu_textures << " on the GPU, " << memory().models_heap << " in the heap";
  }

  std::vector<fs::path> cache_files() {
    std::vector<fs::path> files;
    for (const auto& entry : fs::directory_iterator(engine.folder / "cache")) {
      if (entry.is_regular_file()) files.push_back(entry.path());
    }
    return files;
  }

  Embedded engine{[](reprise_config& config) {
    if (!GetParam()) config.cache_dir = nullptr;
  }};
  std::string image;
};

INSTANTIATE_TEST_SUITE_P(, LargeImageTest, testing::Bool(),
                         [](const auto& row) { return row.param ? "Cached" : "NotCached"; });

TEST_P(LargeImageTest, LevelsComeAndGoWithTheViewAndThenNothingWakes) {
  ASSERT_OK(reprise_resize(engine, kMain, kLarge.width, kLarge.height));
  EXPECT_TRUE(comes_to(chain(512)));
  ASSERT_OK(reprise_resize(engine, kMain, 32, 32));
  EXPECT_TRUE(comes_to(chain(64)));
  const reprise_camera close = {.struct_size = sizeof close, .distance = 0.15F};
  ASSERT_OK(reprise_set_camera(engine, kMain, &close));
  EXPECT_TRUE(comes_to(chain(512)));
  ASSERT_OK(reprise_set_camera(engine, kMain, nullptr));
  EXPECT_TRUE(comes_to(chain(64)));
  EXPECT_TRUE(falls_asleep(getpid(), gettid()));
}

TEST_P(LargeImageTest, ACaptureIsSharpWhilePausedAndAfterTheImageIsRemoved) {
  fs::remove(image);
  ASSERT_OK(reprise_pause(engine));
  EXPECT_TRUE(has_stripes(engine.capture(kMain, kLarge)));
  EXPECT_TRUE(comes_to(chain(64)));
  EXPECT_TRUE(falls_asleep(getpid(), gettid()));
}

TEST_P(LargeImageTest, ATrimTakesTheLevelsOfAHiddenViewUntilItIsShown) {
  ASSERT_OK(reprise_resize(engine, kMain, kLarge.width, kLarge.height));
  ASSERT_TRUE(comes_to(chain(512)));
  ASSERT_OK(reprise_set_visible(engine, kMain, 0));
  ASSERT_TRUE(falls_asleep(getpid(), gettid()));
  EXPECT_EQ(memory().gpu_textures, chain(512));
  ASSERT_OK(reprise_trim_memory(engine, 5));
  EXPECT_TRUE(comes_to(chain(64)));
  ASSERT_OK(reprise_set_visible(engine, kMain, 1));
  EXPECT_TRUE(comes_to(chain(512)));
}

TEST_P(LargeImageTest, AnImageThatIsOverwrittenIsNeverShownWrongly) {
  const Image before = engine.capture();
  std::ofstream(image, std::ios::in | std::ios::out).seekp(1000) << "something else";
  std::atomic<int> result = -1;
  const auto done = [](void* to, reprise_result code, const char*, const reprise_bitmap*) {
    *static_cast<std::atomic<int>*>(to) = code;
  };
  ASSERT_OK(reprise_capture(engine, kMain, kLarge.width, kLarge.height, done, &result));
  ASSERT_TRUE(eventually([&] { return result >= 0; }));
  EXPECT_EQ(result == REPRISE_OK, !GetParam()) << "without a cache, the file is in memory";
  EXPECT_TRUE(engine.capture() == before);

  engine.folder.write("stripes.png", striped_png());
  EXPECT_TRUE(has_stripes(engine.capture(kMain, kLarge)));
}

TEST_P(LargeImageTest, ATextureThatReplacesAnotherFollowsTheViewToo) {
  std::vector<std::uint32_t> stripes(std::size_t{kSide} * kSide, 0xFF00FF00);
  for (std::size_t at = 0; at < stripes.size(); at += 2) stripes[at] |= 0xFFU;
  const reprise_source source = {.struct_size = sizeof source,
                                 .kind = REPRISE_SOURCE_PIXELS,
                                 .bytes = stripes.data(),
                                 .size = stripes.size() * 4,
                                 .width = kSide,
                                 .height = kSide};
  ASSERT_OK(reprise_set_texture(engine, kMain, "Paper", REPRISE_TEXTURE_BASE_COLOR, &source));
  const Image large = engine.capture(kMain, kLarge);
  EXPECT_TRUE(has_stripes(large));
  EXPECT_EQ(centre(large) & 0xFF00U, 0xFF00U);
  EXPECT_TRUE(eventually([&] { return memory().gpu_textures == 2 * chain(64); }));
  ASSERT_OK(reprise_resize(engine, kMain, kLarge.width, kLarge.height));
  EXPECT_TRUE(eventually([&] { return memory().gpu_textures == 2 * chain(512); }));
}

TEST_P(LargeImageTest, AModelThatIsClosedUnseenKeepsNoDecodedImage) {
  ASSERT_OK(reprise_close_map(engine, kMain));
  ASSERT_OK(reprise_set_visible(engine, kMain, 0));
  ASSERT_TRUE(eventually([&] { return memory().gpu_textures == 0 && memory().models_heap == 0; }));
  for (const fs::path& file : GetParam() ? cache_files() : std::vector<fs::path>())
    fs::remove(file);
  ASSERT_OK(reprise_open_file(engine, kMain, (engine.folder / "poster.gltf").c_str()));
  ASSERT_TRUE(eventually([&] { return memory().models_heap >= chain(512); }));
  ASSERT_OK(reprise_close_map(engine, kMain));
  EXPECT_TRUE(eventually([&] { return memory().models_heap == 0; })) << memory().models_heap;
}

class CachedImageTest : public LargeImageTest {};
INSTANTIATE_TEST_SUITE_P(, CachedImageTest, testing::Values(true));

TEST_P(CachedImageTest, WhatIsDecodedOnlyToShrinkATextureIsLetGoOf) {
  ASSERT_OK(reprise_resize(engine, kMain, kLarge.width, kLarge.height));
  ASSERT_TRUE(comes_to(chain(512)));
  ASSERT_OK(reprise_set_visible(engine, kMain, 0));
  ASSERT_TRUE(falls_asleep(getpid(), gettid()));
  for (const fs::path& file : cache_files()) fs::remove(file);
  ASSERT_OK(reprise_trim_memory(engine, 5));
  EXPECT_TRUE(comes_to(chain(64)));
}

TEST_P(CachedImageTest, TheCacheHasOnlyTheLevelsThatWereShownAndMendsThem) {
  std::uint64_t total = 0;
  for (const fs::path& file : cache_files()) total += fs::file_size(file);
  EXPECT_EQ(cache_files().size(), 2U);
  EXPECT_LT(total, chain(64));

  const Image small = engine.capture();
  const Image large = engine.capture(kMain, kLarge);
  for (const bool removes : {false, true}) {
    ASSERT_OK(reprise_quit(engine));
    engine.take_state(REPRISE_STATE_DORMANT);
    for (const fs::path& file : cache_files()) {
      const auto size = static_cast<std::streamoff>(fs::file_size(file));
      if (read_file(file).starts_with("RPMC")) continue;  // The model's own entry.
      std::ofstream(file, std::ios::in | std::ios::out).seekp(size / 2) << "damage";
      if (removes) fs::remove(file);
    }
    ASSERT_OK(reprise_reenter(engine));
    EXPECT_TRUE(engine.capture() == small);
    EXPECT_TRUE(engine.capture(kMain, kLarge) == large);
  }
}

}  // namespace
}  // namespace reprise::test
