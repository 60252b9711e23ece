// The GPU has only the mip levels that can be seen, and the picture does not show it.
#include <gmock/gmock.h>

#include <atomic>
#include <functional>
#include <random>
#include <thread>

#include "render/pixels.h"
#include "render/studio.h"
#include "support/eventually.h"
#include "support/paths.h"

namespace reprise::test {
namespace {

using Use = Renderer::Use;

constexpr Size kSize = {64, 64};

// Of an RGBA8 square with all of its levels.
constexpr std::uint64_t chain(std::uint64_t side) { return (16 * side * side - 4) / 3; }

// With coarse and fine detail, so that each level differs from the next.
Image noise(int side, unsigned seed) {
  std::mt19937 random(seed);
  Image image{{side, side}, std::vector<std::uint8_t>(std::size_t{4} * side * side, 255)};
  for (std::size_t at = 0; at < image.rgba.size(); ++at) {
    const std::size_t x = at / 4 % side;
    if (at % 4 != 3) image.rgba[at] = (x >> (at % 4 * 2) & 1U) * 128 + random() % 128;
  }
  return image;
}

std::shared_ptr<const Model> edited(const Model& model,
                                    const std::function<void(ModelData&)>& edit) {
  auto data = std::make_unique<ModelData>(ModelData::of(model));
  edit(*data);
  return ModelData::to_model(std::move(data));
}

// It is drawn with all of its levels, whatever its size.
std::shared_ptr<const Model> unmeasured(const Model& model) {
  return edited(model, [](ModelData& data) {
    for (Mesh& mesh : data.meshes) {
      for (Primitive& primitive : mesh.primitives) primitive.uv_density = {};
    }
  });
}

std::shared_ptr<const Model> poster(unsigned seed = 1, int side = 512) {
  Material unlit;
  unlit.unlit = true;
  const Image image = noise(side, seed);
  return edited(*make_square(unlit, &image),
                [](ModelData& data) { data.materials[0].textures[kBaseColor].sampler = {}; });
}

int count_differences(const Image& a, const Image& b, int tolerance) {
  int count = 0;
  for (int y = 0; y < a.size.height; ++y) {
    for (int x = 0; x < a.size.width; ++x) {
      count += distance(pixel_at(a, x, y), pixel_at(b, x, y)) > tolerance ? 1 : 0;
    }
  }
  return count;
}

// At a distance of 1, a poster just fills the view.
struct Wall {
  explicit Wall(std::shared_ptr<const Model> model) : copy(scene.spawn(std::move(model))) {
    scene.set_camera(camera, Camera{.fov_y = 1.5707963F});
    scene.use_camera(camera);
  }
  void stand_at(float distance) { scene.set_position(camera, {0, 0, distance}); }

  Scene scene;
  const Node camera = scene.add_node({}, {.position = {0, 0, 1}});
  const Node copy;
};

class DetailTest : public testing::TestWithParam<GpuBackend> {
 protected:
  Studio studio{GetParam()};
  Studio reference{GetParam()};
};
ON_BOTH_BACK_ENDS(DetailTest);

TEST_P(DetailTest, TheLevelsFollowTheViewAndThePictureIsThatOfAllLevels) {
  const auto model = poster();
  const auto tiled = [&](float scale, MipFilter mip = MipFilter::Linear) {
    return edited(*model, [&](ModelData& data) {
      TextureUse& use = data.materials[0].textures[kBaseColor];
      use.uv_transform.scale = {scale, scale};
      use.sampler.mip = mip;
    });
  };
  const struct {
    const char* name;
    std::shared_ptr<const Model> model;
    int view;
    float distance;
    float scale;
    int side;
  } rows[] = {
      {"a small view", model, 64, 1, 1, 64},
      {"a larger one", model, 200, 1, 1, 256},
      {"far away", model, 200, 2, 1, 128},
      {"close up", model, 64, 0.25F, 1, 256},
      {"scaled up", model, 64, 1, 8, 512},
      {"tiled", tiled(4), 256, 1, 1, 64},
      {"a corner of an atlas", tiled(0.25F), 64, 1, 1, 256},
      {"one texel of a palette", tiled(0), 64, 1, 1, 512},
      {"a sampler without levels", tiled(1, MipFilter::None), 64, 1, 1, 512},
  };
  for (const auto& row : rows) {
    Wall ours(row.model);
    Wall whole(unmeasured(*row.model));
    for (Wall* wall : {&ours, &whole}) {
      wall->stand_at(row.distance);
      wall->scene.set_transform(wall->copy, {.scale = {row.scale, row.scale, row.scale}});
    }
    const Size size = {row.view, row.view};
    const Image& got = studio.draw(ours.scene, size);
    EXPECT_EQ(count_differences(got, reference.draw(whole.scene, size), 1), 0) << row.name;
    EXPECT_EQ(studio.memory().textures, chain(row.side)) << row.name;
    EXPECT_EQ(reference.memory().textures, chain(512)) << row.name;
  }
}

TEST_P(DetailTest, AFloorUnderTheCameraIsSharp) {
  Wall wall(poster());
  wall.scene.set_transform(wall.copy, {{0, -0.2F, 0}, facing({0, -1, 0}), {9, 9, 9}});
  studio.draw(wall.scene, kSize);
  EXPECT_EQ(studio.memory().textures, chain(512));
}

TEST_P(DetailTest, ACaptureHasEveryLevelThatItReadsAndThenGivesThemBack) {
  for (const int side : {512, 500}) {
    const auto model = poster(1, side);
    Wall ours(model);
    Wall whole(unmeasured(*model));
    for (Wall* wall : {&ours, &whole}) {
      wall->scene.set_transform(wall->copy, {.rotation = facing({0.4F, 0.2F, -1})});
      wall->stand_at(3);
    }
    const Image small = studio.draw(ours.scene, kSize);
    const std::uint64_t before = studio.memory().textures;
    for (const int view : {100, 300}) {
      studio.use = Use::Once;
      EXPECT_TRUE(studio.draw(ours.scene, {view, view}) ==
                  reference.draw(whole.scene, {view, view}))
          << side << " at " << view;
    }
    EXPECT_GT(studio.memory().textures, before);
    ASSERT_TRUE(studio.renderer().has_orphans());
    studio.use = Use::Exact;
    EXPECT_TRUE(studio.draw(ours.scene, kSize) == small);
    EXPECT_EQ(studio.memory().textures, before);
    EXPECT_FALSE(studio.renderer().has_orphans());
  }
}

// Its first level can be read only while the gate is open.
class GatedPixels final : public BlobSource {
 public:
  explicit GatedPixels(Bytes pixels) : pixels_(std::move(pixels)) {}

  Result<Bytes> read(std::uint64_t offset, std::size_t count) const override {
    if (offset == 0) {
      if (std::this_thread::get_id() != drawing_thread_) is_open.wait(false);
      if (!is_open) ++stalls;
    }
    return pixels_.slice(offset, count);
  }

  std::atomic<bool> is_open = false;
  mutable std::atomic<int> stalls = 0;

 private:
  Bytes pixels_;
  std::thread::id drawing_thread_ = std::this_thread::get_id();
};

TEST_P(DetailTest, InPlayFinerLevelsAreReadBesideTheFramesAndGoOnlyAfterAWhile) {
  const auto model = poster();
  const Blob pixels = ModelData::of(*model).textures[0].pixels;
  const auto gate = std::make_shared<GatedPixels>(pixels.bytes());
  Wall wall(edited(*model, [&](ModelData& data) {
    data.textures[0].pixels = Blob(gate, 0, pixels.size());
    data.textures[0].origin.size = 1;
  }));
  studio.draw(wall.scene, kSize);
  studio.use = Use::InPlay;
  wall.stand_at(0.125F);
  const Image soft = studio.draw(wall.scene, kSize);
  for (int turn = 0; turn < 3; ++turn) {
    EXPECT_TRUE(studio.draw(wall.scene, kSize) == soft && studio.recorded.lags);
  }
  gate->is_open = true;
  gate->is_open.notify_all();
  EXPECT_TRUE(eventually([&] { return studio.draw(wall.scene, kSize), !studio.recorded.lags; }));
  Wall whole(unmeasured(*model));
  whole.stand_at(0.125F);
  const Image sharp = studio.draw(wall.scene, kSize);
  EXPECT_TRUE(sharp == reference.draw(whole.scene, kSize) && sharp != soft);
  EXPECT_EQ(gate->stalls, 0);

  wall.stand_at(1);
  for (int turn = 0; turn < 100; ++turn) studio.record(wall.scene, kSize);
  EXPECT_EQ(studio.memory().textures, chain(512));
  EXPECT_TRUE(eventually([&] {
    studio.record(wall.scene, kSize);
    return studio.memory().textures == chain(64);
  }));

  studio.use = Use::Exact;
  const Image before = studio.draw(wall.scene, kSize);
  studio.drop_context();
  EXPECT_TRUE(studio.draw(wall.scene, kSize) == before);
  EXPECT_EQ(studio.memory().textures, chain(64));
}

TEST(DetailOfRealModelsTest, SmallViewsLookAsWithAllLevelsAndCapturesAreEqual) {
  SKIP_WITHOUT_SHARED();
  for (const char* name : {"WaterBottle", "CesiumMan"}) {
    const auto model = load(shared_model_path(name));
    Studio studio(GpuBackend::Gles);
    Studio reference(GpuBackend::Gles);
    Scene ours;
    Scene whole;
    ours.spawn(model);
    whole.spawn(unmeasured(*model));
    for (const int side : {96, 256}) {
      const Image& wanted = reference.draw(whole, {side, side});
      EXPECT_EQ(count_differences(studio.draw(ours, {side, side}), wanted, 8), 0) << name << side;
      EXPECT_LT(studio.memory().textures, reference.memory().textures / 3) << name << side;
    }
    studio.use = Use::Once;
    EXPECT_TRUE(studio.draw(ours, {256, 256}) == reference.draw(whole, {256, 256})) << name;
  }
}

TEST(BudgetTest, WhatIsHiddenGoesFirstAndThenTheLargestLevels) {
  Studio studio(GpuSettings{.backend = GpuBackend::Null, .texture_budget_mb = 3});
  std::vector<std::unique_ptr<Wall>> walls;
  const auto show = [&](std::uint32_t view) {
    while (walls.size() < view) walls.push_back(std::make_unique<Wall>(poster(walls.size())));
    studio.view = view;
    studio.record(walls[view - 1]->scene, {512, 512});
    return studio.memory().textures;
  };
  show(1);
  EXPECT_EQ(show(2), 2 * chain(512));
  studio.renderer().follow({.shown = {2, 3, 4}, .hidden = {1}});
  EXPECT_FALSE(studio.renderer().has_orphans()) << "there is room for it";
  EXPECT_EQ(show(3), 2 * chain(512) + chain(64));
  EXPECT_EQ(show(4), chain(512) + 2 * chain(256) + chain(64));

  studio.renderer().follow({.shown = {1}, .hidden = {2, 3, 4}, .trims = 1});
  EXPECT_TRUE(studio.renderer().has_orphans());
  EXPECT_EQ(show(1), chain(512) + 3 * chain(64));
  EXPECT_FALSE(studio.renderer().has_orphans());
}

TEST(BudgetTest, AShortageHalvesWhatIsShownUntilItIsOver) {
  Studio studio(GpuBackend::Null);
  Wall wall(poster(1, 2048));
  const auto show = [&](bool is_short) {
    studio.renderer().follow({.shown = {1}, .is_short = is_short});
    studio.record(wall.scene, {2048, 2048});
    return studio.memory().textures;
  };
  EXPECT_EQ(show(false), chain(2048));
  EXPECT_EQ(show(true), chain(1024));
  EXPECT_EQ(show(true), chain(1024));
  EXPECT_EQ(show(false), chain(2048));
}

}  // namespace
}  // namespace reprise::test
