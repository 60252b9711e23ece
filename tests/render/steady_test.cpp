// What the renderer does ahead of time, so that no frame in play has to.
#include <gmock/gmock.h>

#include <new>

#include "render/pixels.h"
#include "render/studio.h"
#include "reprise/overlay.h"
#include "scene/frame_access.h"
#include "support/allocation_counter.h"
#include "support/expect_result.h"

namespace reprise::test {
namespace {

constexpr Size kSize = {64, 64};

bool builds_pipelines(const rhi::CommandList& list) {
  return list.changes() && !list.changes()->pipelines.empty();
}

void look_from_the_front(Scene& scene) {
  const Node camera = scene.add_node("camera", {.position = {0, 0, 5}});
  scene.set_camera(camera, Camera{});
  scene.use_camera(camera);
}

TEST(RehearsalTest, NothingIsBuiltAsModelsComeIntoViewOrLightsAreAdded) {
  Studio studio(GpuBackend::Null);
  Scene scene;
  look_from_the_front(scene);
  scene.set_light(scene.add_node("sun"), Light{.casts_shadow = true});
  Material glass;
  glass.transmission = 1;
  Material veil;
  veil.alpha_mode = AlphaMode::Blend;
  veil.double_sided = true;
  std::vector<Node> copies;
  for (const Material& material : {Material{}, glass, veil}) {
    scene.set_visible(copies.emplace_back(scene.spawn(make_cube(material))), false);
  }
  const rhi::CommandList& list = studio.record(scene, kSize);
  ASSERT_TRUE(builds_pipelines(list));
  EXPECT_TRUE(list.draws().empty());

  for (const Node copy : copies) {
    scene.set_visible(copy, true);
    EXPECT_FALSE(builds_pipelines(studio.record(scene, kSize)));
    EXPECT_FALSE(list.draws().empty());
  }
  for (const LightType type : {LightType::Point, LightType::Spot, LightType::Directional}) {
    scene.set_light(scene.add_node("lamp"), Light{.type = type});
    EXPECT_FALSE(builds_pipelines(studio.record(scene, kSize)));
  }
}

class SteadyTest : public testing::TestWithParam<GpuBackend> {};
ON_BOTH_BACK_ENDS(SteadyTest);

TEST_P(SteadyTest, ANewGlyphUpdatesAFewRowsOfItsPage) {
  Studio studio(GetParam());
  Scene scene;
  std::string text;
  for (char glyph = 'A'; glyph <= 'z'; ++glyph) {
    text += glyph + std::string(glyph % 8 == 0 ? "\n" : "");
    scene.overlay().clear();
    scene.overlay().text(text, 0, 0, {.size = 30});
    if (glyph == 'A') continue;
    if (glyph == 'B') {
      studio.draw(scene, kSize);
      continue;
    }
    const auto changes = studio.record(scene, {256, 320}).changes();
    ASSERT_TRUE(changes && changes->textures.size() == 1 && changes->textures[0].rows) << glyph;
    EXPECT_LT(changes->textures[0].rows->count, 80);
  }
  EXPECT_EQ(studio.draw(scene, {256, 320}), Studio(GetParam()).draw(scene, {256, 320}));

  scene.overlay().quad({0, 0, 4, 4}, {1, 0, 0});
  EXPECT_FALSE(builds_pipelines(studio.record(scene, kSize))) << "the first plain quad";
}

TEST_P(SteadyTest, TheRenderScaleSoftensTheSceneAndNotTheOverlay) {
  Studio studio(GetParam());
  Scene scene;
  look_from_the_front(scene);
  scene.set_background({0, 0, 0});
  Material green{.base_color = {0, 1, 0}};
  green.unlit = true;
  scene.set_position(scene.spawn(make_square(green)), {0, 1, 0});
  scene.overlay().quad({5, 50, 1, 7}, {1, 0, 0});
  const auto is_green = [](Pixel pixel) { return pixel.g >= 188; };
  const auto is_soft = [](Pixel pixel) { return pixel.g > 0 && pixel.g < 255; };
  const Image full = studio.draw(scene, kSize);
  const std::uint64_t window_bytes = studio.memory().targets;
  studio.render_scale = 0.5F;
  const Image half = studio.draw(scene, kSize);

  EXPECT_EQ(studio.memory().targets - window_bytes, 32U * 32 * (4 + 4));
  EXPECT_EQ(count_pixels(full, is_soft), 0);
  EXPECT_GT(count_pixels(half, is_soft), 100);
  const Area top = {0, 0, 64, 34};
  EXPECT_NEAR(count_pixels(half, top, is_green), count_pixels(full, is_green), 90);
  EXPECT_EQ(count_pixels(half, [](Pixel pixel) { return pixel.r > 0; }), 7);
  EXPECT_TRUE(near(pixel_at(half, 5, 50), {255, 0, 0}));

  studio.render_scale = 1;
  EXPECT_EQ(studio.draw(scene, kSize), full);
  EXPECT_EQ(studio.memory().targets, window_bytes);
}

// Each allocation of two frames fails in turn, in the second of which one model replaces another.
TEST(ShortOfMemoryTest, TheRendererAndTheDeviceGoOnAndLoseNothing) {
  const RoleScope roles{Role::Game, Role::Render, Role::Rhi};
  const Image white{{1, 1}, {255, 255, 255, 255}};
  Material veil;
  veil.alpha_mode = AlphaMode::Blend;
  const auto play = [&](std::uint64_t failing) {
    std::array<Snapshot, 2> snapshots;
    for (Snapshot& snapshot : snapshots) {
      Scene scene;
      scene.spawn(make_square(veil, &white));
      scene.overlay().text("7", 0, 0, {});
      capture(scene, kSize, snapshot);
    }
    const auto device = *rhi::create_device({});
    Renderer renderer({});
    rhi::CommandList list;
    Image image;
    const auto frame = [&](const Snapshot& snapshot) {
      renderer.record(snapshot, list);
      device->retry_now();
      device->prepare(list);
      const rhi::SurfaceHandle surface = *device->create_surface(nullptr, kSize);
      device->destroy_surface(surface);
    };
    const std::uint64_t before = allocations_in_process();
    fail_allocation(failing);
    for (Snapshot& snapshot : snapshots) {
      try {
        frame(snapshot);
      } catch (const std::bad_alloc&) {
        list.clear();
      }
      if (&snapshot == snapshots.data()) snapshot = {};
    }
    const std::uint64_t allocations = allocations_in_process() - before;
    fail_allocation(0);
    frame(snapshots[1]);
    frame(snapshots[1]);
    EXPECT_FALSE(device->shortfall()) << failing;
    const rhi::DeviceMemory memory = device->memory();
    return std::pair(allocations, std::array{memory.textures, memory.buffers, memory.targets});
  };
  const auto [allocations, memory] = play(0);
  ASSERT_GT(allocations, 50U);
  const std::int64_t blocks = live_heap().blocks;
  for (std::uint64_t failing = 1; failing <= allocations; ++failing) {
    ASSERT_EQ(play(failing).second, memory) << failing;
    ASSERT_EQ(live_heap().blocks, blocks) << failing;
  }
}

}  // namespace
}  // namespace reprise::test
