#include "reprise/scene.h"

#include <gtest/gtest.h>

#include <cmath>
#include <random>

#include "gltf_builder.h"
#include "scene/frame_access.h"
#include "scene/snapshot.h"
#include "support/allocation_counter.h"
#include "support/expect_result.h"

namespace reprise::test {
namespace {

constexpr float kQuarterTurn = 1.5707964F;
constexpr Size kSize = {200, 100};

testing::AssertionResult near(Vec3 got, Vec3 wanted) {
  if (length(got - wanted) < 1e-3F) return testing::AssertionSuccess();
  return testing::AssertionFailure() << got.x << ", " << got.y << ", " << got.z;
}

std::shared_ptr<const Model> make_square() {
  const Vec3 corners[] = {{-1, -1, 0}, {1, -1, 0}, {1, 1, 0}, {-1, 1, 0}};
  const std::uint32_t indices[] = {0, 1, 2, 0, 2, 3};
  return *make_model({.positions = corners, .indices = indices, .material_name = "paint"});
}

// A triangle with one morph target, bound to one joint that rests at x = 1. Each clip lasts 2 s.
std::shared_ptr<const Model> make_puppet(const std::string& joint = "hip") {
  GltfBuilder gltf;
  gltf.triangle();
  gltf.integers("VEC4", std::vector<std::uint16_t>(12));
  gltf.floats("VEC4", std::vector<float>(12, 0.25F));
  gltf.floats("SCALAR", {0, 2});
  gltf.floats("VEC3", {0, 0, 0, 8, 0, 0});
  gltf.floats("VEC3", {9, 9, 9, 0, 0, 0, 4, 0, 0, 2, 0, 0, 8, 0, 0, 9, 9, 9});
  gltf.floats("VEC4", {0, 0, 0, 1, 0, 0, -0.7071068F, -0.7071068F});
  gltf.floats("MAT4", {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -1, 0, 0, 1});
  const auto clip = [](const std::string& name, const std::string& sampler,
                       const std::string& target) {
    return "{'name':'" + name + "','samplers':[{'input':3,'output':" + sampler +
           "}],'channels':[{'sampler':0,'target':{'node':" + target + "}}]}";
  };
  const std::string slide = "1,'path':'translation'";
  return *gltf.load(
      "'meshes':[{'extras':{'targetNames':['grow']},'primitives':[{'attributes':{'POSITION':0,'"
      "JOINTS_0':1,"
      "'WEIGHTS_0':2},'targets':[{'POSITION':0}]}]}],'skins':[{'joints':[1],'inverseBindMatrices':"
      "7}],"
      "'nodes':[{'name':'body','mesh':0,'skin':0,'translation':[0,50,0]},{'name':'" +
      joint + "','translation':[1,0,0]}],'animations':[" + clip("linear", "4", slide) + "," +
      clip("step", "4,'interpolation':'STEP'", slide) + "," +
      clip("spline", "5,'interpolation':'CUBICSPLINE'", slide) + "," +
      clip("turn", "6", "1,'path':'rotation'") + "," + clip("swell", "3", "0,'path':'weights'") +
      "]");
}

class SceneTest : public testing::Test {
 protected:
  const Snapshot& frame(float seconds = 0) {
    advance(scene, seconds);
    capture(scene, kSize, snapshot);
    return snapshot;
  }
  float hip_x() const { return scene.transform(scene.find("hip")).position.x; }

  Scene scene;
  Snapshot snapshot;
};

TEST_F(SceneTest, ChildrenFollowTheirParents) {
  const Node arm =
      scene.add_node("arm", {{10, 0, 0}, axis_angle({0, 0, 1}, kQuarterTurn), {2, 2, 2}});
  const Node square = scene.spawn(make_square(), arm);
  scene.set_position(square, {3, 0, 0});
  EXPECT_TRUE(near(to_affine(scene.world_matrix(square)).column(3), {10, 6, 0}));
  EXPECT_TRUE(near(scene.bounds(square).max, {12, 8, 0}));
  EXPECT_TRUE(near(frame().items.at(0).bounds.min, {8, 4, 0}));
  EXPECT_FALSE(snapshot.items[0].mirrored);
  scene.set_scale(arm, {-1, 1, 1});
  EXPECT_TRUE(frame().items.at(0).mirrored);
  scene.set_visible(arm, false);
  EXPECT_TRUE(scene.bounds(square).empty());
  EXPECT_TRUE(frame().items.empty());
  EXPECT_FALSE(scene.set_parent(arm, square));
  EXPECT_TRUE(scene.set_parent(square, {}));
  EXPECT_EQ(scene.roots(), (std::vector{arm, square}));
  EXPECT_EQ(frame().items.size(), 1U);
  scene.set_position(square, {NAN, 0, 0});
  EXPECT_TRUE(frame().items.empty());
}

TEST_F(SceneTest, RandomEditsKeepTheTreeWhole) {
  std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed): a failure must repeat.
  const auto model = make_puppet();
  std::vector<Node> known = {{}};
  for (int step = 0; step < 2000; ++step) {
    const auto any = [&] {
      return known[known.size() - 1 - random() % std::min<std::size_t>(known.size(), 30)];
    };
    const Node node = any();
    const Node copy = scene.spawn(model, step % 3 == 0 ? Node{} : any());
    known.insert(known.end(), {copy, scene.find("hip", copy), scene.add_node("", {}, node)});
    EXPECT_EQ(static_cast<bool>(scene.play(copy, "linear")), scene.contains(copy));
    scene.set_parent(any(), any());
    scene.remove(any());
    if (step % 100 != 99) continue;
    std::size_t bodies = 0;
    for (std::vector<Node> pending = scene.roots(); !pending.empty();) {
      const Node parent = pending.back();
      pending.pop_back();
      bodies += scene.name(parent) == "body" ? 1 : 0;
      for (const Node child : scene.children(parent)) {
        ASSERT_EQ(scene.parent(child), parent);
        pending.push_back(child);
      }
    }
    ASSERT_EQ(frame(0.1F).items.size(), bodies);
    scene.clear();
  }
  release(snapshot);
  EXPECT_EQ(model.use_count(), 1);
}

TEST_F(SceneTest, AStaleHandleMatchesNothing) {
  const Node old = scene.spawn(make_square());
  scene.clear();
  const Node fresh = scene.add_node("fresh");
  ASSERT_EQ(old.slot, fresh.slot);
  EXPECT_FALSE(scene.set_position(old, {1, 1, 1}) || scene.remove(old) ||
               scene.add_node("", {}, old));
  EXPECT_TRUE(failed_with(scene.play(old, "x"), ErrorCode::InvalidArgument));
  EXPECT_EQ(scene.transform(fresh), Transform{});
}

TEST_F(SceneTest, AModelIsFreedWithItsLastCopyAndSnapshot) {
  const Node first = scene.spawn(make_square());
  const Node second = scene.spawn(scene.model(first));
  const std::weak_ptr<const Model> model = scene.model(first);
  EXPECT_EQ(frame().models.size(), 1U);
  scene.remove(first);
  scene.remove(second);
  EXPECT_FALSE(model.expired());
  frame();
  EXPECT_TRUE(model.expired());
}

TEST_F(SceneTest, InterpolatesInAllThreeWays) {
  const Node puppet = scene.spawn(make_puppet());
  // The spline: 8 h01 + 2 (4 h10 + 2 h11) at t = 1/4.
  for (const auto& [clip, x] : {std::pair{"linear", 2.0F}, {"step", 0.0F}, {"spline", 2.1875F}}) {
    ASSERT_TRUE(succeeded(scene.play(puppet, clip)));
    frame(2.5F);
    EXPECT_FLOAT_EQ(hip_x(), x) << clip;
  }
  ASSERT_TRUE(succeeded(scene.play(puppet, "turn")));
  frame(0.5F);
  EXPECT_EQ(hip_x(), 1);
  EXPECT_TRUE(
      near(scene.transform(scene.find("hip")).rotation * Vec3{1, 0, 0}, {0.9239F, 0.3827F, 0}));
  EXPECT_TRUE(failed_with(scene.play(puppet, "fly"), ErrorCode::NotFound,
                          "no animation is named 'fly'; it has 'linear'"));
}

TEST_F(SceneTest, CrossFadesAndReturnsToRest) {
  const Node puppet = scene.spawn(make_puppet());
  ASSERT_TRUE(succeeded(scene.play(puppet, "linear", {.loop = false})));
  frame(5);
  EXPECT_EQ(hip_x(), 8);
  EXPECT_FALSE(scene.playing(puppet) || needs_frame(scene));
  ASSERT_TRUE(succeeded(scene.play(puppet, "step", {.fade_seconds = 1})));
  EXPECT_EQ(hip_x(), 8);
  frame(0.25F);
  EXPECT_FLOAT_EQ(hip_x(), 6);
  frame(0.75F);
  EXPECT_EQ(hip_x(), 0);
  scene.stop(puppet, 0.5F);
  frame(0.25F);
  EXPECT_FLOAT_EQ(hip_x(), 0.5F);
  frame(9);
  EXPECT_EQ(hip_x(), 1);
  EXPECT_FALSE(needs_frame(scene));
}

TEST_F(SceneTest, PlaysBackwardsAndSeveralClipsAtOnce) {
  const Node puppet = scene.spawn(make_puppet());
  ASSERT_TRUE(succeeded(scene.play(puppet, "linear", {.loop = false, .speed = -1})));
  ASSERT_TRUE(succeeded(scene.play(puppet, "swell", {.keep_others = true})));
  EXPECT_EQ(frame(0.5F).weights, std::vector{0.5F});
  EXPECT_FLOAT_EQ(hip_x(), 6);
  scene.set_speed(puppet, 0);
  EXPECT_FALSE(needs_frame(scene));
}

TEST_F(SceneTest, PlaysAnotherFilesClipByJointName) {
  const Node puppet = scene.spawn(make_puppet());
  ASSERT_TRUE(succeeded(scene.play(puppet, make_puppet("mixamorig:hip"), "linear")));
  EXPECT_TRUE(failed_with(scene.play(puppet, make_puppet("tail"), "step"), ErrorCode::NotFound,
                          "moves no node"));
  frame(1);
  EXPECT_FLOAT_EQ(hip_x(), 4);
}

TEST_F(SceneTest, BoundsAndPickingFollowSkinAndMorphs) {
  const Node puppet = scene.spawn(make_puppet());
  EXPECT_EQ(scene.model(puppet)->bounds(), (Bounds{{0, 0, 0}, {1, 1, 0}}));
  scene.set_position(scene.find("hip"), {11, 0, 0});
  const Ray ray = {{11.5F, 0.2F, 5}};
  EXPECT_FALSE(scene.pick(ray));
  ASSERT_TRUE(succeeded(scene.set_morph(puppet, "grow", 1)));
  EXPECT_EQ(*scene.morph(puppet, "grow"), 1);
  EXPECT_EQ(frame().items.at(0).bounds, (Bounds{{10, 0, 0}, {12, 2, 0}}));
  EXPECT_EQ(snapshot.items[0].world, Affine{});
  EXPECT_TRUE(near(snapshot.joints.at(0).column(3), {10, 0, 0}));
  const auto hit = scene.pick(ray);
  ASSERT_TRUE(hit);
  EXPECT_EQ(hit->node, scene.find("body"));
  EXPECT_EQ(hit->copy, puppet);
  EXPECT_NEAR(hit->distance, 5, 1e-4);
}

TEST_F(SceneTest, PicksTheNearestFrontFaceUnderAPoint) {
  const Node camera = scene.add_node("camera", {.position = {0, 0, 4}});
  scene.set_camera(camera, Camera{.fov_y = kQuarterTurn});
  ASSERT_TRUE(scene.use_camera(camera));
  const Node back = scene.spawn(make_square());
  scene.set_transform(back, {.scale = {9, 9, 9}});
  const Node front = scene.spawn(make_square());
  scene.set_position(front, {2, 1, 2});
  EXPECT_EQ(scene.pick({150, 25}, kSize)->node, front);
  EXPECT_TRUE(near(scene.pick({50, 25}, kSize)->position, {-4, 2, 0}));
  scene.set_scale(front, {-1, 1, 1});
  EXPECT_EQ(scene.pick({150, 25}, kSize)->node, front);
  scene.set_rotation(front, axis_angle({0, 1, 0}, 2 * kQuarterTurn));
  EXPECT_EQ(scene.pick({150, 25}, kSize)->node, back);
  ASSERT_TRUE(succeeded(scene.set_material(front, "paint", {.double_sided = true})));
  EXPECT_EQ(scene.pick({150, 25}, kSize)->node, front);
  scene.set_camera(camera, Camera{.ortho_height = 2});
  EXPECT_TRUE(near(scene.pick({0, 0}, kSize)->position, {-2, 1, 0}));
}

TEST_F(SceneTest, AChangedMaterialBelongsToOneCopy) {
  const Node plain = scene.spawn(make_square());
  const Node red = scene.spawn(scene.model(plain));
  const Material paint = {.base_color = srgb(0xFF0000)};
  ASSERT_TRUE(succeeded(scene.set_material(red, "paint", paint)));
  EXPECT_EQ(*scene.material(plain, "paint"), Material{});
  EXPECT_EQ(frame().items.at(0).first_material, kNone);
  EXPECT_EQ(snapshot.materials.at(snapshot.items.at(1).first_material), paint);
}

TEST_F(SceneTest, TheDefaultCameraAndLightServeUntilThereAreOthers) {
  const Node square = scene.spawn(make_square());
  scene.set_position(square, {100, 0, 0});
  for (const Size size : {Size{100, 400}, Size{400, 100}}) {
    const Vec2 middle = {static_cast<float>(size.width) / 2, static_cast<float>(size.height) / 2};
    EXPECT_TRUE(near(scene.pick(middle, size)->position, {100, 0, 0}));
    EXPECT_TRUE(scene.pick({middle.x + 30, middle.y + 30}, size));
    EXPECT_FALSE(scene.pick({middle.x + 45, middle.y}, size) ||
                 scene.pick({middle.x, middle.y + 45}, size));
  }
  scene.set_orbit({.yaw = kQuarterTurn});
  EXPECT_TRUE(near(frame().camera.forward, {-1, 0, 0}));
  EXPECT_GT(dot(snapshot.lights.at(0).direction, snapshot.camera.forward), 0.5F);

  const Node lamp = scene.add_node("lamp", {{0, 9, 0}, facing({0, -1, 0})});
  scene.set_light(lamp, Light{.type = LightType::Spot});
  scene.set_camera(lamp, Camera{});
  scene.use_camera(lamp);
  ASSERT_EQ(frame().lights.size(), 1U);
  EXPECT_TRUE(near(snapshot.lights[0].direction, {0, -1, 0}));
  EXPECT_TRUE(near(to_affine(snapshot.camera.view) * Vec3{}, {0, 0, -9}));
  scene.remove(lamp);
  EXPECT_TRUE(near(frame().camera.forward, {-1, 0, 0}));
}

TEST_F(SceneTest, TheDefaultCameraShowsNoFlatModelEdgeOn) {
  for (const Quat turn :
       {axis_angle({0, 1, 0}, kQuarterTurn), axis_angle({1, 0, 0}, -kQuarterTurn)}) {
    scene.clear();
    scene.set_rotation(scene.spawn(make_square()), turn);
    EXPECT_LT(dot(frame().camera.forward, turn * Vec3{0, 0, 1}), -0.5F);
  }
  scene.set_orbit({.pitch = kQuarterTurn});
  EXPECT_TRUE(near(frame().camera.forward, {0, -1, 0}));
}

TEST_F(SceneTest, OnlyARealChangeNeedsAFrame) {
  const Node square = scene.spawn(make_square());
  frame();
  scene.set_position(square, {});
  scene.set_orbit({});
  EXPECT_FALSE(needs_frame(scene));
  scene.set_background({0, 0, 0, 0});
  EXPECT_TRUE(needs_frame(scene));
}

TEST_F(SceneTest, ASteadyFrameAllocatesNothing) {
  const Node puppet = scene.spawn(make_puppet());
  const Node square = scene.spawn(make_square());
  ASSERT_TRUE(succeeded(scene.play(puppet, "linear")));
  ASSERT_TRUE(succeeded(scene.play(puppet, "swell", {.fade_seconds = 1})));
  std::uint64_t before = 0;
  bool all_set = true;
  for (float step = 0; const int number : {0, 1, 2, 3, 4}) {
    if (number == 1) before = allocations_on_this_thread();
    scene.set_position(square, {++step, 0, 0});
    all_set = all_set && scene.set_material(square, "paint", {.metallic = step}) &&
              scene.set_morph(puppet, "grow", step);
    frame(0.4F);
  }
  EXPECT_EQ(allocations_on_this_thread(), before);
  EXPECT_TRUE(all_set);
}

TEST(MakeModelTest, ChecksItsInputAndUndoesPremultiplication) {
  const Vec3 corners[] = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}};
  const std::uint32_t past_the_end[] = {0, 1, 3};
  const Image wrong = {{2, 2}, {0, 0, 0, 0}};
  for (const MeshDesc& mesh : {MeshDesc{}, MeshDesc{.positions = std::span(corners, 2)},
                               MeshDesc{.positions = corners, .normals = std::span(corners, 1)},
                               MeshDesc{.positions = corners, .indices = past_the_end},
                               MeshDesc{.positions = corners, .texture = &wrong}}) {
    EXPECT_TRUE(failed_with(make_model(mesh), ErrorCode::InvalidArgument));
  }
  const Image glass = {{1, 1}, {51, 10, 0, 51}};
  const auto model = make_model({.positions = corners, .texture = &glass});
  ASSERT_TRUE(succeeded(model));
  EXPECT_EQ(ModelData::of(**model).textures.at(0).pixels.bytes().text(),
            raw<std::uint8_t>({255, 50, 0, 51}));
}

}  // namespace
}  // namespace reprise::test
