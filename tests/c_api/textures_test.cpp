// What a model's textures cost, with the disk cache and without.

#include "c_api/embedded.h"
#include "scene/ktx2_samples.h"
#include "support/eventually.h"

namespace reprise::test {
namespace {

class TexturesTest : public testing::TestWithParam<bool> {
 protected:
  // The card in white, with that image. Having no coordinates, it shows the image's corner.
  std::string card(const std::string& name, const std::string& image) {
    engine.folder.write(image + ".ktx2", ktx2_sample(image));
    std::string model = card_model();
    model.replace(model.find("[1, 0, 0, 1]"), 12,
                  R"([1, 1, 1, 1], "baseColorTexture": {"index": 0})");
    model.insert(1, R"("extras": ")" + name + R"(", "images": [{"uri": ")" + image + R"(.ktx2"}],
        "samplers": [{"wrapS": 33071, "wrapT": 33071}],
        "textures": [{"sampler": 0, "extensions": {"KHR_texture_basisu": {"source": 0}}}],)");
    return engine.folder.write(name + ".gltf", model);
  }

  reprise_view open(const std::string& path) {
    reprise_view view = 0;
    EXPECT_OK(reprise_add_view(engine, &view));
    EXPECT_OK(reprise_open_file(engine, view, path.c_str()));
    EXPECT_TRUE(shows_the_corner(view));
    return view;
  }

  testing::AssertionResult shows_the_corner(reprise_view view) {
    const std::uint32_t argb = centre(engine.capture(view));
    for (int channel = 0; channel < 3; ++channel) {
      const int value = static_cast<int>(argb >> (16 - 8 * channel) & 0xFFU);
      if (std::abs(value - sample_pixel(0, 0, false)[channel]) > kSampleTolerance) {
        return testing::AssertionFailure() << std::hex << argb;
      }
    }
    return testing::AssertionSuccess();
  }

  reprise_memory memory() {
    reprise_memory now = {sizeof now};
    EXPECT_OK(reprise_get_memory(engine, &now));
    return now;
  }

  Embedded engine{[](reprise_config& config) {
    config.arguments = "--gpu=gles";  // Which always has ETC2.
    if (!GetParam()) config.cache_dir = nullptr;
  }};
};

INSTANTIATE_TEST_SUITE_P(, TexturesTest, testing::Bool(),
                         [](const auto& row) { return row.param ? "Cached" : "NotCached"; });

TEST_P(TexturesTest, ACompressedOneIsCountedAsSuchAndComesBackAfterAQuit) {
  ASSERT_OK(reprise_activate(engine));
  const reprise_view view = open(card("a", "etc1s"));
  EXPECT_EQ(memory().gpu_textures, 320U + 64U);  // The second is the morph's.
  EXPECT_TRUE(eventually([&] { return (memory().models_mapped > 0) == GetParam(); }));
  const Image before = engine.capture(view);
  ASSERT_OK(reprise_quit(engine));
  engine.take_state(REPRISE_STATE_DORMANT);
  EXPECT_EQ(memory().gpu_textures + memory().models_heap + memory().models_mapped, 0U);
  ASSERT_OK(reprise_reenter(engine));
  EXPECT_EQ(engine.capture(view).rgba, before.rgba);
}

TEST_P(TexturesTest, ModelsWithEqualContentTakeTheMemoryOfOneUntilTheLastGoes) {
  ASSERT_OK(reprise_activate(engine));
  std::vector<reprise_view> views = {open(card("0", "etc1s"))};
  const reprise_memory one = memory();
  for (int i = 1; i < 6; ++i) views.push_back(open(card(std::to_string(i), "etc1s")));
  EXPECT_EQ(memory().gpu_textures, one.gpu_textures);
  EXPECT_EQ(memory().gpu_buffers, one.gpu_buffers);
  if (!GetParam()) {  // Each still has tables of its own.
    EXPECT_LE(memory().models_heap, 6 * one.models_heap - 5 * (one.gpu_textures + one.gpu_buffers));
    EXPECT_GT(one.models_heap, one.gpu_textures + one.gpu_buffers);
  }

  const reprise_view other = open(card("other", "etc1s-alpha"));
  EXPECT_EQ(memory().gpu_textures, one.gpu_textures + 640);
  for (int i = 0; i < 5; ++i) ASSERT_OK(reprise_remove_view(engine, views[i]));
  EXPECT_TRUE(shows_the_corner(views[5]));
  EXPECT_EQ(memory().gpu_textures, one.gpu_textures + 640);
  ASSERT_OK(reprise_remove_view(engine, views[5]));
  EXPECT_TRUE(shows_the_corner(other));
  EXPECT_TRUE(eventually([&] { return memory().gpu_textures == one.gpu_textures + 320; }));
}

}  // namespace
}  // namespace reprise::test
