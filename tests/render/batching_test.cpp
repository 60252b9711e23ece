#include <gtest/gtest.h>

#include <cmath>
#include <limits>

#include "render/renderer.h"
#include "render/shader_interface.h"
#include "render/studio.h"
#include "reprise/overlay.h"
#include "scene/frame_access.h"
#include "scene/snapshot.h"
#include "support/allocation_counter.h"
#include "support/expect_result.h"
#include "support/paths.h"

namespace reprise::test {
namespace {

constexpr Size kSize = {64, 64};

// The camera stands at the origin and looks along -Z.
class BatchingTest : public testing::Test {
 protected:
  BatchingTest() {
    const Node camera = scene.add_node();
    scene.set_camera(camera, Camera{.z_far = 100});
    scene.use_camera(camera);
  }

  Node place(const std::shared_ptr<const Model>& model, Vec3 position) {
    const Node copy = scene.spawn(model);
    scene.set_position(copy, position);
    return copy;
  }

  // For each draw, the z of its instances.
  using Depths = std::vector<std::vector<float>>;
  Depths drawn() {
    const rhi::CommandList& list = studio.record(scene, kSize);
    Depths depths;
    // With anything blended in view, the scene is drawn in the last pass.
    const auto passes = list.passes();
    for (const rhi::Draw& draw : passes.empty() ? list.draws() : passes.back().draws) {
      const auto* instances = reinterpret_cast<const render::Instance*>(
          &list.frame_data()[draw.streams[render::kInstanceStream].offset]);
      depths.emplace_back();
      for (const auto& instance : std::span(instances, draw.instances)) {
        depths.back().push_back(instance.world.rows[2][3]);
      }
    }
    return depths;
  }

  Studio studio{GpuBackend::Null};
  Scene scene;
};

TEST_F(BatchingTest, AnEmptySceneBuildsAndDrawsNothing) {
  const rhi::CommandList& list = studio.record(scene, kSize);
  EXPECT_TRUE(list.draws().empty());
  EXPECT_EQ(list.changes(), nullptr);
}

TEST_F(BatchingTest, NothingIsMadeOrFreedAsABlendedMeshLeavesTheViewAndReturns) {
  place(make_cube({}), {0, 0, -10});
  const Node smoke = place(make_cube({.alpha_mode = AlphaMode::Blend}), {0, 0, -5});
  for (int frame = 0; frame < 2; ++frame) studio.record(scene, kSize);
  for (const float z : {5.0F, -5.0F, 5.0F, -5.0F}) {
    scene.set_position(smoke, {0, 0, z});
    EXPECT_EQ(studio.record(scene, kSize).changes(), nullptr) << z;
  }
}

TEST_F(BatchingTest, AModelThatWaitsToBeSpawnedFollowsTheScenesLighting) {
  const auto waiting = make_cube({.double_sided = true});
  place(make_cube({}), {0, 0, -10});
  Snapshot snapshot;
  capture(scene, kSize, snapshot);
  snapshot.models.emplace_back(waiting, &ModelData::of(*waiting));
  Renderer renderer({});
  rhi::CommandList list;
  const auto record = [&] {
    renderer.record(snapshot, list);
    capture(scene, kSize, snapshot);
    renderer.record(snapshot, list);
  };
  record();
  Environment foggy;
  foggy.fog.density = 0.1F;
  scene.set_environment(foggy);
  record();
  record();
  place(waiting, {0, 0, -5});
  capture(scene, kSize, snapshot);
  renderer.record(snapshot, list);
  EXPECT_EQ(list.changes(), nullptr);
}

TEST_F(BatchingTest, ABlendedMeshInsideGlassIsBehindItFromEitherSide) {
  scene.set_scale(place(make_cube({.transmission = 1}), {0, 0, -10}), {3, 3, 3});
  const Node drink = place(make_square({.alpha_mode = AlphaMode::Blend}), {});
  const auto backdrop_draws = [&](float z) {
    scene.set_position(drink, {0, 0, z});
    studio.record(scene, kSize);
    return studio.record(scene, kSize).passes().front().draws.size();
  };
  EXPECT_EQ(backdrop_draws(-10.5F), 1U);
  EXPECT_EQ(backdrop_draws(-9.5F), 1U);
  EXPECT_EQ(backdrop_draws(-3), 0U);
}

TEST_F(BatchingTest, CopiesShareADrawEvenInColoursOfTheirOwn) {
  const std::shared_ptr<const Model> models[] = {make_cube({}), make_square({}), make_cube({})};
  for (int i = 0; i < 300; ++i) {
    const Node copy = place(models[i % 3], {0, 0, -10});
    ASSERT_TRUE(succeeded(scene.set_material(copy, "paint", {.base_color = {i / 300.0F, 0, 0}})));
  }
  EXPECT_EQ(drawn(), Depths(3, std::vector<float>(100, -10)));
}

TEST_F(BatchingTest, OtherFactorsAndMirrorsSplitADraw) {
  const auto cube = make_cube({});
  for (int i = 0; i < 2; ++i) {
    place(cube, {0, 0, -10});
    ASSERT_TRUE(succeeded(scene.set_material(place(cube, {0, 0, -11}), "paint", {.metallic = 1})));
    scene.set_scale(place(cube, {0, 0, -12}), {-1, 1, 1});
  }
  EXPECT_EQ(drawn(), (Depths{{-10, -10}, {-11, -11}, {-12, -12}}));
}

TEST_F(BatchingTest, OnlyWhatReachesIntoViewIsDrawn) {
  const auto cube = make_cube({});
  for (const Vec3 outside : {Vec3{-6, 0, -10}, Vec3{6, 0, -10}, Vec3{0, -6, -10}, Vec3{0, 6, -10},
                             Vec3{0, 0, 2}, Vec3{0, 0, -102}}) {
    place(cube, outside);
  }
  place(cube, {std::numeric_limits<float>::quiet_NaN(), 0, 5});
  place(cube, {4.5F, 0, -11});
  place(cube, {0, 0, -100.5F});
  EXPECT_EQ(drawn(), (Depths{{-11, -100.5F}}));
}

TEST_F(BatchingTest, OpaqueGoesNearToFarThenMaskedThenBlendedFarToNear) {
  const auto glass = make_square({.alpha_mode = AlphaMode::Blend});
  const auto smoke = make_square({.alpha_mode = AlphaMode::Blend});
  place(glass, {0, 0, -3});
  place(glass, {0, 0, -9});
  place(smoke, {0, 0, -6});
  place(glass, {0, 0, -4});
  place(make_square({.alpha_mode = AlphaMode::Mask}), {0, 0, -2});
  place(make_cube({}), {0, 0, -50});
  place(make_cube({}), {0, 0, -5});
  EXPECT_EQ(drawn(), (Depths{{-5}, {-50}, {-2}, {-9}, {-6}, {-4, -3}}));
}

TEST_F(BatchingTest, AModelIsCreatedOnceAndDestroyedWithItsLastHolder) {
  const Image white{{1, 1}, {255, 255, 255, 255}};
  auto model = make_square({}, &white);
  const Node first = place(model, {0, 0, -5});
  Scene other;
  other.spawn(std::move(model));
  const rhi::CommandList& list = studio.record(scene, kSize);
  EXPECT_EQ(list.changes()->buffers.size(), 3U);
  EXPECT_EQ(list.changes()->textures.size(), 1U);

  scene.remove(first);
  for (Scene* view : {&scene, &other}) {
    studio.record(*view, kSize);
    EXPECT_EQ(list.changes(), nullptr);
  }

  other.clear();
  studio.record(scene, kSize);
  ASSERT_EQ(list.changes()->buffers.size(), 3U);
  ASSERT_EQ(list.changes()->textures.size(), 1U);
  EXPECT_FALSE(list.changes()->buffers[0].desc || list.changes()->buffers[1].desc ||
               list.changes()->textures[0].desc);
}

TEST_F(BatchingTest, ASteadyFrameAllocatesNothing) {
  SKIP_WITHOUT_SHARED();
  scene.use_camera({});
  for (const char* name : {"Fox", "AnimatedMorphCube", "MeshPrimitiveModes"}) {
    show_shared_model(scene, name);
  }
  place(make_square({.alpha_mode = AlphaMode::Blend}), {});
  const auto frame = [&](int number) {
    advance(scene, 0.1F);
    scene.overlay().clear();
    scene.overlay().quad({0, 0, 20, 20}, {});
    scene.overlay().text(number % 2 == 0 ? "tick" : "tock", 0, 0, {});
    return studio.record(scene, kSize).passes().back().draws.size();
  };
  for (int i = 0; i < 3; ++i) frame(i);
  const std::uint64_t before = allocations_on_this_thread();
  for (int i = 0; i < 50; ++i) ASSERT_EQ(frame(i), 10U);
  EXPECT_EQ(allocations_on_this_thread(), before);
}

}  // namespace
}  // namespace reprise::test
