// Clips from other files, layers and garments.
#include <gtest/gtest.h>

#include "memory_mount.h"
#include "reprise/scene.h"
#include "scene/affine.h"
#include "scene/frame_access.h"
#include "scene/load_model.h"
#include "scene/viewer_access.h"
#include "support/expect_result.h"
#include "support/figure.h"

namespace reprise::test {
namespace {

std::shared_ptr<const Model> load(const Figure& figure, const std::string& name = "figure.glb") {
  MemoryMount mount;
  mount.files[name] = figure.glb();
  Result<std::shared_ptr<const Model>> model = load_model(mount, name, {});
  EXPECT_TRUE(succeeded(model));
  return *model;
}

class SkeletonTest : public testing::Test {
 protected:
  testing::AssertionResult is_at(const std::string& joint, Vec3 expected, Node under = {}) {
    const Vec3 at = to_affine(scene.world_matrix(scene.find(joint, under))).column(3);
    if (length(at - expected) < 2e-3F) return testing::AssertionSuccess();
    return testing::AssertionFailure()
           << joint << " is at " << at.x << ", " << at.y << ", " << at.z;
  }

  Scene scene;
};

std::vector<Figure> all_rigs(float height) {
  std::vector<Figure> rigs;
  rigs.reserve(8);
  for (unsigned traits = 0; traits < 8; ++traits) {
    rigs.push_back({.height = height,
                    .arm_droop = (traits & 1U) != 0 ? 0.8F : 0,
                    .odd_axes = (traits & 2U) != 0,
                    .centimetres = (traits & 4U) != 0});
  }
  return rigs;
}

TEST_F(SkeletonTest, AClipFitsAnySkeletonsHeightRestPoseAxesAndUnits) {
  std::vector<std::shared_ptr<const Model>> sources;
  for (Figure rig : all_rigs(1.3F)) {
    rig.body = false;
    rig.prefix = "mixamorig:";
    sources.push_back(load(rig));
  }
  for (std::size_t to = 0; to < 8; ++to) {
    const Node body = scene.spawn(load(all_rigs(0.5F)[to]));
    for (std::size_t from = 0; from < 8; ++from) {
      SCOPED_TRACE(testing::Message() << "from rig " << from << " to rig " << to);
      ASSERT_TRUE(succeeded(scene.play(body, sources[from], "Wave", {.loop = false})));
      EXPECT_TRUE(is_at("Hand", {0.375F, 0.75F, 0}));
      advance(scene, 1);
      EXPECT_TRUE(is_at("Foot", {0.5F, 0, 0}));
      EXPECT_TRUE(is_at("Hand", {0.625F, 1, 0}));
    }
    scene.clear();
  }
}

TEST_F(SkeletonTest, AClipFitsWhoseBonesAreRolledOrWhoseFileRestsWithItsHipsAtTheOrigin) {
  const Node body = scene.spawn(load({}));
  for (const Figure& rig : {Figure{.body = false, .roll = 1.5F},
                            Figure{.body = false, .height = 1.3F, .rests_low = true}}) {
    ASSERT_TRUE(succeeded(scene.play(body, load(rig), "Wave", {.loop = false})));
    advance(scene, 1);
    EXPECT_TRUE(is_at("Foot", {1, 0, 0}));
    const Affine hand = to_affine(scene.world_matrix(scene.find("Hand")));
    EXPECT_LT(length(hand * Vec3{0, 0, 1} - Vec3{1.25F, 2, 1}), 2e-3F);
  }
}

TEST_F(SkeletonTest, AGarmentInOtherAxesAndUnitsFitsIfItRestsAsTheBodyDoes) {
  const Node body = scene.spawn(load({}));
  ASSERT_TRUE(scene.play(body, "Wave", {.loop = false}));
  advance(scene, 1);
  Figure rig = {.body = false, .sleeve = true, .odd_axes = true, .centimetres = true};
  const Node sleeve = scene.spawn(load(rig));
  ASSERT_TRUE(succeeded(scene.wear(sleeve, body)));
  EXPECT_LT(length(scene.bounds(sleeve).max - Vec3{1.4F, 2.15F, 0.05F}), 2e-3F);
  EXPECT_LT(length(part_bounds(scene, scene.find("Arm")).max - Vec3{1.4F, 2.15F, 0}), 2e-3F);
  rig.arm_droop = 0.8F;
  EXPECT_TRUE(failed_with(scene.wear(scene.spawn(load(rig)), body), ErrorCode::BadData, "scale"));
}

TEST_F(SkeletonTest, TheSameSkeletonGetsAClipsOwnValues) {
  const Figure rig = {.arm_droop = 0.3F, .odd_axes = true};
  const Node own = scene.spawn(load(rig));
  const Node other = scene.spawn(load(rig));
  ASSERT_TRUE(scene.play(own, "Wave") && scene.play(other, scene.model(own), "Wave"));
  advance(scene, 0.4F);
  EXPECT_EQ(scene.world_matrix(scene.find("Hand", own)),
            scene.world_matrix(scene.find("Hand", other)));
}

TEST_F(SkeletonTest, ALayerTakesItsPartAndHandsItBack) {
  const Node body = scene.spawn(load({}));
  ASSERT_TRUE(succeeded(scene.play(body, "Wave", {.loop = false, .layer = "Spine"})));
  ASSERT_TRUE(succeeded(scene.play(body, "Kick", {.loop = false})));
  advance(scene, 1);
  EXPECT_TRUE(is_at("Hips", {0, 1, 0}));
  EXPECT_TRUE(is_at("Hand", {0.25F, 2, 0}));
  EXPECT_TRUE(is_at("Foot", {0.9F, 0.9F, 0}));
  EXPECT_TRUE(scene.clip(body, "Spine").value().ended);

  ASSERT_TRUE(scene.stop_layer(body, "Spine", 1));
  advance(scene, 1);
  EXPECT_TRUE(is_at("Hand", {0.25F, 1, 0}));
  EXPECT_FALSE(scene.clip(body, "Spine"));
  EXPECT_TRUE(
      failed_with(scene.play(body, "Wave", {.layer = "Tail"}), ErrorCode::NotFound, "Tail"));
  EXPECT_TRUE(failed_with(scene.play(body, "Wave", {.layer = "Leg"}), ErrorCode::NotFound, "Leg"));
}

TEST_F(SkeletonTest, AClipTellsItsTimeAndGoesOnIfAskedTo) {
  const Node body = scene.spawn(load({}));
  EXPECT_FALSE(scene.clip(body) || scene.seek(body, 0));
  ASSERT_TRUE(scene.play(body, "Kick"));
  advance(scene, 1.25F);
  ASSERT_TRUE(scene.play(body, "Kick", {.loop = false, .restart = false}));
  const ClipState state = scene.clip(body).value();
  EXPECT_EQ(std::tuple(state.index, state.seconds, state.length, state.loops, state.ended),
            std::tuple(1U, 0.25F, 1.0F, 1U, false));
  ASSERT_TRUE(scene.seek(body, 7));
  EXPECT_TRUE(is_at("Foot", {0.9F, 0.9F, 0}));
  ASSERT_TRUE(scene.play(body, "Kick", {.restart = false}));
  EXPECT_EQ(scene.clip(body).value().seconds, 0) << "one that has ended starts again";

  ASSERT_TRUE(scene.play(body, "Wave", {.speed = -1}));
  advance(scene, 0.5F);
  EXPECT_EQ(scene.clip(body).value().loops, 0U);
  advance(scene, 0.75F);
  EXPECT_EQ(scene.clip(body).value().loops, 1U);
}

TEST_F(SkeletonTest, AGarmentFollowsItsBodyAndDoesNotMoveTheCamera) {
  const Node body = scene.spawn(load({}));
  ASSERT_TRUE(scene.play(body, "Wave", {.loop = false}));
  const Bounds framed = framed_bounds(scene);
  const Node sleeve = scene.spawn(load({.body = false, .sleeve = true, .prefix = "rig:"}));
  ASSERT_TRUE(succeeded(scene.wear(sleeve, body)));
  EXPECT_EQ(framed_bounds(scene), framed);
  advance(scene, 1);
  scene.set_position(body, {0, 0, -1});
  EXPECT_LT(length(scene.bounds(sleeve).center() - Vec3{1.25F, 2, -0.95F}), 1e-3F);
  EXPECT_EQ(scene.pick({{1.25F, 2, 5}}).value().copy, sleeve);

  ASSERT_TRUE(scene.set_parent(sleeve, {}));
  EXPECT_TRUE(is_at("rig:Hand", {0.75F, 1.5F, 0}));
  ASSERT_TRUE(scene.wear(sleeve, body) && scene.remove(body));
  EXPECT_FALSE(scene.contains(sleeve));
}

TEST_F(SkeletonTest, AGarmentsOwnJointHangsFromOneThatItDoesNotUse) {
  const Node body = scene.spawn(load({}));
  MemoryMount mount;
  std::string& file = mount.files["cuff.glb"] = Figure{.body = false, .sleeve = true}.glb();
  file.replace(file.find("Hand"), 4, "Cuff");
  ASSERT_TRUE(succeeded(scene.wear(scene.spawn(*load_model(mount, "cuff.glb", {})), body)));
  ASSERT_TRUE(scene.play(body, "Wave", {.loop = false}));
  advance(scene, 1);
  EXPECT_TRUE(is_at("Cuff", {1.25F, 2, 0}));
}

TEST_F(SkeletonTest, WhatCannotBeWornIsRefusedByNameAndStaysWhereItWas) {
  const Node body = scene.spawn(load({}, "body.glb"));
  const Node alien = scene.spawn(load({.sleeve = true, .prefix = "Alien"}, "alien.glb"));
  EXPECT_TRUE(
      failed_with(scene.wear(alien, body), ErrorCode::BadData,
                  "alien.glb: it is for another skeleton; body.glb has no joint 'AlienSpine'"));
  EXPECT_FALSE(scene.parent(alien));
  const Node bare = scene.spawn(load({.body = false}, "bare.glb"));
  EXPECT_TRUE(failed_with(scene.wear(bare, body), ErrorCode::InvalidArgument, "bare.glb"));
  EXPECT_TRUE(failed_with(scene.wear(body, body), ErrorCode::InvalidArgument));
}

TEST_F(SkeletonTest, ProjectingUndoesARayThroughAPoint) {
  scene.spawn(load({}));
  scene.set_orbit({0.4F, 0.3F, 1.5F, {0.1F, 0.2F, 0}});
  const Node lens = scene.add_node("", {.position = {0, 1, 5}});
  scene.set_camera(lens, Camera{.ortho_height = 3});
  for (const Node camera : {Node{}, lens}) {
    scene.use_camera(camera);
    const Ray ray = scene.ray_through({30, 170}, {300, 200});
    const Vec2 at = scene.project(ray.origin + ray.direction * 3, {300, 200}).value();
    EXPECT_LT(std::hypot(at.x - 30, at.y - 170), 0.01F);
    EXPECT_FALSE(scene.project(ray.origin - ray.direction, {300, 200}));
  }
}

}  // namespace
}  // namespace reprise::test
