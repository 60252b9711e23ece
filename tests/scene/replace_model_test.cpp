#include "scene/replace_model.h"

#include <gtest/gtest.h>

#include "gltf_builder.h"
#include "reprise/drawing.h"
#include "scene/frame_access.h"
#include "scene/scene_state.h"

namespace reprise::test {
namespace {

// Its clip moves the first node along X, by `distance` in a second.
std::shared_ptr<const Model> model_with(const std::string& nodes, float distance) {
  GltfBuilder gltf;
  gltf.triangle();
  gltf.floats("SCALAR", {0, 1});
  gltf.floats("VEC3", {0, 0, 0, distance, 0, 0});
  return *gltf.load("'scenes':[{'nodes':[0]}],'nodes':[" + nodes +
                    "],'meshes':[{'primitives':[{'attributes':{'POSITION':0},'material':0}]}],"
                    "'materials':[{'name':'paint'}],'animations':[{'name':'slide',"
                    "'samplers':[{'input':1,'output':2}],"
                    "'channels':[{'sampler':0,'target':{'node':0,'path':'translation'}}]}]");
}

std::size_t count_nodes(const Scene& scene, Node root) {
  std::size_t count = 1;
  for (const Node child : scene.children(root)) count += count_nodes(scene, child);
  return count;
}

TEST(ReplaceModelTest, HandlesAndWhatTheGameSetOutliveAChangeOfTheFile) {
  auto old = model_with(
      "{'name':'body','mesh':0,'children':[1,3,4,5]},{'name':'arm','children':[2]},{'name':'hand'},"
      "{'name':'tail'},{'name':'hat'},{'name':'eye'}",
      2);
  // The hand and the arm change places, the tail goes, and a wing comes.
  const auto fresh = model_with(
      "{'name':'body','mesh':0,'children':[1,3,5]},{'name':'hand','children':[2]},"
      "{'name':'arm','translation':[0,7,0]},{'name':'wing','children':[4]},"
      "{'name':'eye','translation':[0,8,0]},{'name':'hat'}",
      4);
  Scene scene;
  const Node root = scene.spawn(old, scene.add_node("stage"));
  const Node untouched = scene.spawn(old);
  const auto part = [&](const char* name) { return scene.find(name, root); };
  const Node body = part("body");
  const Node arm = part("arm");
  const Node hand = part("hand");
  const Node eye = part("eye");
  const Node tail = part("tail");
  const Node bow = scene.add_node("bow", {}, tail);
  const Node sword = scene.add_node("sword", {}, hand);
  scene.set_position(root, {1, 2, 3});
  scene.set_position(eye, {0, 5, 0});
  scene.remove(part("hat"));
  ASSERT_TRUE(scene.set_material(root, "paint", {.base_color = {1, 0, 0}}));
  const DynamicTexture texture = *DynamicTexture::make({{1, 1}, {0, 0, 0, 255}});
  ASSERT_TRUE(scene.set_texture(root, "paint", texture));
  ASSERT_TRUE(scene.play(root, "slide", {.speed = 0.5}));
  advance(scene, 0.5);

  replace_model(scene, *old, fresh);
  const std::weak_ptr<const Model> gone = std::exchange(old, nullptr);
  EXPECT_TRUE(gone.expired());
  EXPECT_EQ(scene.model(root), fresh);
  EXPECT_EQ(scene.model(untouched), fresh);
  EXPECT_EQ(scene.roots().size(), 2U);
  EXPECT_EQ(count_nodes(scene, untouched), 7U);
  EXPECT_EQ(count_nodes(scene, root), 8U);

  EXPECT_EQ(scene.parent(arm), hand);
  EXPECT_EQ(scene.parent(hand), body);
  EXPECT_EQ(scene.parent(eye), part("wing"));
  EXPECT_EQ(scene.parent(sword), hand);
  EXPECT_EQ(scene.parent(bow), root);
  EXPECT_FALSE(scene.contains(tail));
  EXPECT_FALSE(part("hat"));
  EXPECT_EQ(scene.transform(root).position, (Vec3{1, 2, 3}));
  EXPECT_EQ(scene.transform(arm).position.y, 7);
  EXPECT_EQ(scene.transform(eye).position.y, 5);
  EXPECT_EQ(scene.material(root, "paint")->base_color, (Color{1, 0, 0}));
  const auto& drawing = SceneState::of(scene).copy_of(root)->drawing;
  EXPECT_TRUE(drawing && drawing->materials[0].base_color == texture);
  EXPECT_FLOAT_EQ(scene.transform(body).position.x, 1);
  advance(scene, 0.5);
  EXPECT_FLOAT_EQ(scene.transform(body).position.x, 2);
}

}  // namespace
}  // namespace reprise::test
