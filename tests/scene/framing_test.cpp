#include <gtest/gtest.h>

#include "gltf_builder.h"
#include "reprise/scene.h"
#include "scene/frame_access.h"
#include "scene/packing.h"
#include "support/expect_result.h"

namespace reprise::test {
namespace {

// A triangle one unit across, with a clip for each way of moving it.
std::shared_ptr<const Model> make_actor(const std::string& rest_scale = "1,1,1") {
  GltfBuilder gltf;
  gltf.triangle();
  gltf.floats("SCALAR", {0, 0.5F, 1});
  gltf.floats("VEC3", {0, 0, 0, 3, 3, 3, 1, 1, 1});
  gltf.floats("VEC3", {0, 0, 0, 10, 0, 0, 20, 0, 0});
  gltf.floats("SCALAR", {0, 5, 0});
  gltf.integers("VEC4", std::vector<std::uint16_t>(12));
  gltf.floats("VEC4", {1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0});
  gltf.floats("VEC3", {0, 0, 0, 0, 0.1F, 0, 0, 0, 0});
  const auto clip = [](const std::string& name, int node, const std::string& path, int output) {
    return "{'name':'" + name + "','samplers':[{'input':1,'output':" + std::to_string(output) +
           "}],'channels':[{'sampler':0,'target':{'node':" + std::to_string(node) + ",'path':'" +
           path + "'}}]}";
  };
  const auto model = gltf.load(
      "'meshes':[{'primitives':[{'attributes':{'POSITION':0,'JOINTS_0':5,'WEIGHTS_0':6},"
      "'targets':[{'POSITION':0}]}]}],'skins':[{'joints':[1]}],"
      "'nodes':[{'mesh':0,'skin':0},{'name':'hips','scale':[" +
      rest_scale + "]}],'animations':[" + clip("grow", 1, "scale", 2) + "," +
      clip("travel", 1, "translation", 3) + "," + clip("swell", 0, "weights", 4) + "," +
      clip("nod", 1, "translation", 7) + "]");
  EXPECT_TRUE(succeeded(model));
  return *model;
}

Vec3 framed_size(Scene& scene) { return framed_bounds(scene).size(); }

TEST(FramingTest, TheCameraFramesAllThatAClipShows) {
  const struct {
    const char* rest_scale;
    const char* clip;
    Vec3 size;
  } rows[] = {{"0,0,0", "grow", {3, 3, 0}},
              {"100,100,100", "grow", {3, 3, 0}},
              {"1,1,1", "travel", {21, 1, 0}},
              {"1,1,1", "swell", {6, 6, 0}}};
  for (const auto& [rest_scale, clip, size] : rows) {
    for (const bool drawn_before : {false, true}) {
      Scene scene;
      const Node actor = scene.spawn(make_actor(rest_scale));
      if (drawn_before) framed_size(scene);
      ASSERT_TRUE(succeeded(scene.play(actor, clip)));
      EXPECT_LT(length(framed_size(scene) - size), 1e-3) << clip << " from " << rest_scale;
    }
  }
}

TEST(FramingTest, TheCameraStandsStillUnlessAClipWouldLeaveItsView) {
  Scene scene;
  const Node actor = scene.spawn(make_actor());
  EXPECT_EQ(framed_size(scene), (Vec3{1, 1, 0}));
  ASSERT_TRUE(succeeded(scene.play(actor, "nod")));
  advance(scene, 0.5F);
  EXPECT_EQ(framed_size(scene), (Vec3{1, 1, 0}));
  ASSERT_TRUE(succeeded(scene.play(actor, make_actor(), "travel")));
  EXPECT_EQ(framed_size(scene), (Vec3{21, 1, 0}));
  scene.stop(actor);
  EXPECT_EQ(framed_size(scene), (Vec3{1, 1, 0}));
}

TEST(SceneLimitTest, NodesAreRefusedPastTheLimitAndTakenAgainAfterARemoval) {
  Scene scene;
  Node last;
  for (int count = 0; count < Scene::kMaxNodes; ++count) last = scene.add_node();
  EXPECT_TRUE(last);
  EXPECT_FALSE(scene.add_node());
  EXPECT_TRUE(failed_with(scene.status(), ErrorCode::TooLarge, "1000000 nodes"));
  scene.remove(last);
  EXPECT_FALSE(scene.spawn(make_actor())) << "it has three";
  EXPECT_TRUE(scene.add_node());
}

TEST(SceneLimitTest, CopiesAreRefusedBeforeAFrameOutgrowsMemory) {
  GltfBuilder gltf;
  gltf.triangle();
  std::string primitives = "{'attributes':{'POSITION':0}}";
  for (int doubling = 0; doubling < 10; ++doubling) primitives += "," + primitives;
  const auto model =
      *gltf.load("'nodes':[{'mesh':0}],'meshes':[{'primitives':[" + primitives + "]}]");
  Scene scene;
  int copies = 0;
  while (copies < 5000 && scene.spawn(model)) ++copies;
  EXPECT_EQ(copies, 1024);
  EXPECT_TRUE(failed_with(scene.status(), ErrorCode::TooLarge, "512 MiB"));
  scene.clear();
  EXPECT_TRUE(succeeded(scene.status()));
  EXPECT_TRUE(scene.spawn(model));
}

TEST(SceneLimitTest, FadesThatAreBegunInEveryTickDoNotPileUp) {
  Scene scene;
  const Node actor = scene.spawn(make_actor());
  const auto clips = make_actor();
  for (int tick = 0; tick < 1000; ++tick) {
    ASSERT_TRUE(succeeded(scene.play(actor, clips, "nod", {.fade_seconds = 100})));
    advance(scene, 0.01F);
  }
  EXPECT_LE(clips.use_count(), 1 + 17) << "each clip that plays or fades holds its model";
}

}  // namespace
}  // namespace reprise::test
