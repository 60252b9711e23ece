// Morph targets keep only the vertices that they move.

#include <random>

#include "render/stage.h"
#include "scene/gltf_builder.h"
#include "support/expect_result.h"

namespace reprise::test {
namespace {

constexpr int kCells = 16 * 16;  // Each has one triangle, with vertices of its own.
constexpr int kFloats = kCells * 3 * 3;

struct Shape {
  std::vector<float> positions = std::vector<float>(kFloats);
  std::vector<float> normals = std::vector<float>(kFloats);
};

Shape grid() {
  Shape shape;
  for (int vertex = 0; vertex < kCells * 3; ++vertex) {
    const int column = vertex / 3 % 16, row = vertex / 3 / 16;
    shape.positions[3 * vertex] = column / 4.0F - 2 + (vertex % 3 == 1 ? 0.1875F : 0);
    shape.positions[3 * vertex + 1] = row / 4.0F - 2 + (vertex % 3 == 2 ? 0.1875F : 0);
    shape.normals[3 * vertex + 2] = 1;
  }
  return shape;
}

// Moves one vertex in `every`, at random, by amounts that add up exactly.
Shape target(int first, int end, unsigned every, bool normals) {
  std::mt19937 random(first + every);
  Shape shape;
  for (int vertex = first; vertex < end; ++vertex) {
    if (random() % every != 0) continue;
    shape.positions[3 * vertex + vertex % 2] = static_cast<float>(1 + random() % 3) / 32;
    if (normals) shape.normals[3 * vertex] = 0.5F;
  }
  return shape;
}

std::shared_ptr<const Model> model_of(const Shape& shape, const std::vector<Shape>& targets = {}) {
  GltfBuilder gltf;
  gltf.floats("VEC3", shape.positions);
  gltf.floats("VEC3", shape.normals);
  std::string list;
  for (std::size_t i = 1; i <= targets.size(); ++i) {
    gltf.floats("VEC3", targets[i - 1].positions);
    gltf.floats("VEC3", targets[i - 1].normals);
    list += (i > 1 ? ",{'POSITION':" : "{'POSITION':") + std::to_string(2 * i) +
            ",'NORMAL':" + std::to_string(2 * i + 1) + "}";
  }
  const auto model =
      gltf.load(one_primitive(",'NORMAL':1", ",'material':0,'targets':[" + list + "]") +
                ",'materials':[{'pbrMetallicRoughness':{'metallicFactor':0}}]");
  if (!model) throw std::runtime_error(model.error().message);
  return *model;
}

class MorphsTest : public Stage {};

TEST_P(MorphsTest, EveryKindOfTargetDrawsAndPicksAsIfItWereBakedIn) {
  const std::vector<Shape> targets = {
      target(0, 768, 1, true),   target(37, 400, 3, true),  {},
      target(0, 768, 20, false), target(500, 530, 1, true), target(767, 768, 1, true)};
  add_light({.intensity = 2}, {.rotation = axis_angle({0, 1, 0}, 0.8F)});
  const auto picks = [&] {
    std::vector<bool> hits(400);
    for (int i = 0; i < 400; ++i)
      hits[i] = scene.pick({i * 37 % 127 + 0.3F, i * 0.31F}, {128, 128}).has_value();
    return hits;
  };
  const auto morphing = model_of(grid(), targets);
  for (const unsigned active : {1U, 2U, 4U, 8U, 16U, 32U, 63U}) {
    Shape baked = grid();
    const Node node = scene.spawn(morphing);
    for (std::size_t i = 0; i < targets.size(); ++i) {
      if ((active >> i & 1U) == 0) continue;
      ASSERT_TRUE(succeeded(scene.set_morph(node, std::to_string(i), 1)));
      for (int at = 0; at < kFloats; ++at) {
        baked.positions[at] += targets[i].positions[at];
        baked.normals[at] += targets[i].normals[at];
      }
    }
    const Image got = studio.draw(scene, {128, 128});
    const std::vector<bool> got_picks = picks();
    scene.remove(node);
    const Node other = scene.spawn(model_of(baked));
    const Image& wanted = studio.draw(scene, got.size);
    EXPECT_GT(count_pixels(wanted, [](Pixel pixel) { return pixel.r > 40; }), 2000);
    for (int i = 0; i < 128 * 128; ++i) {
      ASSERT_TRUE(near(pixel_at(got, i % 128, i / 128), pixel_at(wanted, i % 128, i / 128), 3))
          << active << " at " << i;
    }
    EXPECT_EQ(got_picks, picks()) << active;
    scene.remove(other);
  }
}

ON_BOTH_BACK_ENDS(MorphsTest);

TEST(MorphMemoryTest, FollowsWhatTheTargetsMove) {
  const auto bytes_of = [](const std::vector<Shape>& targets) {
    Studio studio(GpuBackend::Null);
    Scene scene;
    scene.spawn(model_of(grid(), targets));
    studio.draw(scene, {8, 8});
    return studio.memory().textures;
  };
  const std::uint64_t none = bytes_of({});
  EXPECT_EQ(bytes_of({{}, {}}) - none, 0U);
  EXPECT_EQ(bytes_of({target(0, 768, 1, true)}) - none, 768U * 32);
  EXPECT_EQ(bytes_of({target(0, 768, 1, false)}) - none, 768U * 16);
  EXPECT_EQ(bytes_of({target(500, 530, 1, true), {}}) - none, 30U * 32);
  Shape ends = target(767, 768, 1, false);
  ends.positions[0] = 1;
  EXPECT_EQ(bytes_of({ends}) - none, 2U * 16 + 768);
}

}  // namespace
}  // namespace reprise::test
