// What the shared models' screenshots and READMEs show, as assertions. The places and hues are
// model-labelled, from the contact sheet and those screenshots.

#include <cmath>
#include <map>
#include <numbers>

#include "render/pixels.h"
#include "render/studio.h"
#include "scene/frame_access.h"
#include "support/expect_result.h"
#include "support/paths.h"
#include "support/process.h"

namespace reprise::test {
namespace {

bool covered(Pixel p) { return p.a > 0; }
bool red(Pixel p) { return p.r > 120 && p.r > 2 * p.g && p.r > 2 * p.b; }
bool green(Pixel p) { return p.g > 120 && p.g > 2 * p.r && p.g > 2 * p.b; }
bool blue(Pixel p) { return p.b > 120 && p.b > 2 * p.r && p.b > 2 * p.g; }

bool has_hue(Pixel p, float degrees) {
  const float x = p.r - 0.5F * (p.g + p.b);
  const float y = 0.866F * (p.g - p.b);
  return std::hypot(x, y) > 20 &&
         std::abs(std::remainder(std::atan2(y, x) * 57.3F - degrees, 360.0F)) < 15;
}

Area around(int x, int y, int reach) { return {x - reach, y - reach, x + reach, y + reach}; }

int brightness(const Image& image, Area area) {
  int sum = 0;
  const int count = count_pixels(image, area, [&](Pixel p) {
    sum += p.r + p.g + p.b;
    return true;
  });
  return sum / (3 * count);
}

// With a camera of its own, so that the places below do not depend on the default one.
void show(Scene& scene, const std::string& name, Quat from = {}) {
  scene.set_background({0, 0, 0, 0});
  const Bounds bounds = scene.model(show_shared_model(scene, name))->bounds();
  const float distance = length(bounds.size()) / 2 / std::sin(0.35F);
  const Node camera = scene.add_node({}, {bounds.center() + from * Vec3{0, 0, distance}, from});
  scene.set_camera(camera, Camera{.fov_y = 0.7F, .z_near = distance / 4, .z_far = distance * 2});
  scene.use_camera(camera);
}

class ChartTest : public testing::TestWithParam<GpuBackend> {
 protected:
  void SetUp() override { SKIP_WITHOUT_SHARED(); }

  const Image& draw(const std::string& name, Quat from = {}) {
    Scene scene;
    show(scene, name, from);
    return studio.draw(scene, {512, 512});
  }

  Studio studio{GetParam()};
};

TEST_P(ChartTest, AlphaModesCutAtTheirMarks) {
  const Image& image = draw("AlphaBlendModeTest");
  // Even the pale stripes are a little green, and the marble behind them is reddish.
  const auto stripes = [&](int x, int y) {
    return count_pixels(image, around(x, y, 4), [](Pixel p) { return p.g > p.r + 4; });
  };
  EXPECT_GT(stripes(102, 224), 48) << "opaque";
  EXPECT_LT(stripes(182, 222), 8) << "blended";
  EXPECT_GT(stripes(182, 290), 32) << "blended";
  for (const auto [x, cut] : {std::array{261, 236}, {341, 257}, {424, 278}}) {
    EXPECT_EQ(stripes(x, cut - 7), 0) << x;
    EXPECT_GT(stripes(x, cut + 7), 60) << x;
  }
  EXPECT_EQ(count_pixels(draw("AlphaBlendModeTest", axis_angle({1, 0, 0}, -0.8F)), red), 0);
}

TEST_P(ChartTest, NegativeScalesShowTicksAndAreLitFromAbove) {
  const Image& image = draw("NegativeScaleTest");
  EXPECT_EQ(count_pixels(image, red), 0);
  for (const int y : {160, 201}) {
    for (const int x : {256, 323, 391}) EXPECT_GT(count_pixels(image, around(x, y, 15), green), 40);
  }
  for (const int y : {291, 380}) {
    for (const int x : {291, 361}) {
      EXPECT_GT(brightness(image, around(x, y - 9, 4)), brightness(image, around(x, y + 9, 4)) + 20)
          << x << ", " << y;
    }
  }
}

TEST_P(ChartTest, MirroredTangentsReflectALevelHorizon) {
  const Image& image = draw("NormalTangentMirrorTest");
  for (const int y : {139, 193, 246, 298, 351}) {
    for (const int x : {295, 337, 380, 422}) {
      for (const int side : {-5, 5}) {
        EXPECT_GT(brightness(image, around(x + side, y - 6, 2)),
                  brightness(image, around(x + side, y + 6, 2)) + 20)
            << x + side << ", " << y;
      }
    }
  }
}

TEST_P(ChartTest, TextureSettingsShowTicks) {
  const Image& image = draw("TextureSettingsTest");
  EXPECT_EQ(count_pixels(image, red), 0);
  for (const int y : {152, 186, 289, 323, 358, 392}) {
    const int tick = count_pixels(image, around(270, y, 13), green);
    EXPECT_GT(tick, 40) << y;
    EXPECT_LT(tick, 200) << y;
  }
  for (const int y : {220, 255}) EXPECT_EQ(count_pixels(image, around(270, y, 10), green), 400);
}

TEST_P(ChartTest, TextureTransformsPointAtTheGreenMarks) {
  const Image& image = draw("TextureTransformTest");
  EXPECT_TRUE(green(pixel_at(image, 72, 135)));
  EXPECT_TRUE(blue(pixel_at(image, 207, 135)));
  EXPECT_TRUE(has_hue(pixel_at(image, 343, 135), 180));
  for (const auto [x, y] : {std::array{96, 353}, {242, 308}, {375, 330}}) {
    EXPECT_LT(brightness(image, around(x, y, 2)), 60) << "the arrowhead at " << x;
  }
}

TEST_P(ChartTest, VertexColoursLeaveOnlyTicks) {
  const Image& image = draw("VertexColorTest");
  for (const auto& [x, tick] : {std::pair{162, &red}, {256, &green}, {357, &blue}}) {
    const auto bright = [](Pixel p) { return std::max({p.r, p.g, p.b}) > 120; };
    const int count = count_pixels(image, around(x, 198, 35), tick);
    EXPECT_GT(count, 400) << x;
    EXPECT_EQ(count_pixels(image, around(x, 198, 35), bright), count) << x;
  }
}

TEST_P(ChartTest, EveryPrimitiveModeMakesItsHexagon) {
  const Image& image = draw("MeshPrimitiveModes");
  EXPECT_EQ(count_pixels(image, {0, 0, 512, 180}, covered), 7 * 4) << "points";
  const auto figure = [&](int x, int y) {
    return count_pixels(image, {x - 48, y - 56, x + 48, y + 56}, covered);
  };
  // An upright side is 49 pixels long, and a slanted one 42 wide.
  EXPECT_NEAR(figure(158, 255), 2 * 49 + 4 * 42, 8) << "lines";
  EXPECT_NEAR(figure(256, 255), 3 * 49 + 4 * 42, 8) << "a loop";
  EXPECT_NEAR(figure(354, 255), 2 * 49 + 4 * 42, 8) << "a strip";
  for (const int x : {158, 256, 354}) EXPECT_NEAR(figure(x, 402), 3 * 49 * 42, 120) << x;
}

TEST_P(ChartTest, UnlitShapesHaveOneColourEach) {
  const Image& image = draw("UnlitTest");
  const auto count = [&](Pixel wanted) {
    return count_pixels(image, [=](Pixel p) { return distance(p, wanted) <= 1; });
  };
  EXPECT_GT(count({255, 127, 0}), 10'000);
  EXPECT_GT(count({0, 127, 255}), 10'000);
  EXPECT_EQ(count({255, 127, 0}) + count({0, 127, 255}), count_pixels(image, covered));
}

ON_BOTH_BACK_ENDS(ChartTest);

// Measures a model's outline in metres, through an orthographic camera that looks at the origin.
class OutlineTest : public ChartTest {
 protected:
  static constexpr int kSide = 400;

  void open(const std::string& name, float metres, Quat from = {}) {
    scene.clear();
    scene.set_background({0, 0, 0, 0});
    copy = scene.spawn(load(shared_model_path(name)));
    const Node camera = scene.add_node({}, {from * Vec3{0, 0, 20}, from});
    scene.set_camera(camera, Camera{.ortho_height = metres});
    scene.use_camera(camera);
    pixel = metres / kSide;
  }

  void expect_tops(const std::vector<Vec2>& points) {
    const Image& image = studio.draw(scene, {kSide, kSide});
    for (const Vec2 point : points) {
      const int x = std::floor(kSide / 2.0F + point.x / pixel);
      int y = 0;
      while (y < kSide && !covered(pixel_at(image, x, y))) ++y;
      EXPECT_NEAR((kSide / 2.0F - y) * pixel, point.y, 2 * pixel) << "at x = " << point.x;
    }
  }

  float area() { return count_pixels(studio.draw(scene, {kSide, kSide}), covered) * pixel * pixel; }

  Scene scene;
  Node copy;
  float pixel = 0;
};

TEST_P(OutlineTest, PlainAndSparseTrianglesHaveTheirCorners) {
  open("TriangleWithoutIndices", 4);
  expect_tops({{0.1F, 0.9F}, {0.8F, 0.2F}});
  open("SimpleSparseAccessor", 16);
  expect_tops({{0.5F, 1.5F}, {1.5F, 1.5F}, {2.5F, 2}, {3.5F, 2}, {4.5F, 2.5F}, {5.5F, 2.5F}});
}

TEST_P(OutlineTest, EachInterpolationHasGoneItsOwnWayAtAQuarterOfAKey) {
  open("InterpolationTest", 20);
  for (const std::string& clip : scene.model(copy)->animations()) {
    ASSERT_TRUE(succeeded(scene.play(copy, clip, {.keep_others = true})));
  }
  advance(scene, 10 / 24.0F / 4);
  // The top row: linear, step and spline. A spline with level tangents has done 5/32 of its rise.
  expect_tops({{-3.3F, 7.62F + 3.38F / 4}, {0, 7.67F}, {3.3F, 7.64F + 3.36F * 5 / 32}});
}

TEST_P(OutlineTest, MorphsRaiseWhatTheyShould) {
  open("MorphPrimitivesTest", 2);
  expect_tops({{-0.49F, 0}, {0, 0.1F}, {0.49F, 0}});

  open("MorphStressTest", 5);
  std::vector<Vec2> blocks;
  for (int block = 0; block < 8; ++block) {
    const float weight = (block + 1) / 8.0F;
    ASSERT_TRUE(succeeded(scene.set_morph(copy, "Key " + std::to_string(block + 1), weight)));
    blocks.push_back({-1.75F + 0.5F * block, 0.5F + weight});
  }
  expect_tops(blocks);
}

TEST_P(OutlineTest, TheMorphCubeTurnsThinOrIntoARamp) {
  open("AnimatedMorphCube", 4, axis_angle({0, 1, 0}, std::numbers::pi_v<float> / 2));
  EXPECT_NEAR(area(), 4, 0.05);
  ASSERT_TRUE(succeeded(scene.set_morph(copy, "0", 1)));
  EXPECT_NEAR(area(), 0.2, 0.05);
  ASSERT_TRUE(succeeded(scene.set_morph(copy, "0", 0)));
  ASSERT_TRUE(succeeded(scene.set_morph(copy, "1", 1)));
  EXPECT_NEAR(area(), 2, 0.05);
}

ON_BOTH_BACK_ENDS(OutlineTest);

// Picking poses the triangles on the CPU, so it checks skins, morphs and transforms independently.
void expect_the_shape_that_picking_finds(const Scene& scene, const Image& image) {
  int hits = 0;
  int differences = 0;
  for (int y = 2; y < image.size.height; y += 5) {
    for (int x = 2; x < image.size.width; x += 5) {
      const bool hit = scene.pick({x + 0.5F, y + 0.5F}, image.size).has_value();
      hits += hit ? 1 : 0;
      differences += hit != covered(pixel_at(image, x, y)) ? 1 : 0;
    }
  }
  EXPECT_GT(hits, 20);
  EXPECT_LE(differences, 2);
}

void expect_agreement(const Image& a, const Image& b) {
  int total = 0;
  int outliers = 0;
  for (int y = 0; y < a.size.height; ++y) {
    for (int x = 0; x < a.size.width; ++x) {
      const int difference = distance(pixel_at(a, x, y), pixel_at(b, x, y));
      total += difference;
      outliers += difference > 8 ? 1 : 0;
    }
  }
  // A flipped target changes which pixels share derivatives, and who owns a pixel on an edge.
  const int pixels = a.size.width * a.size.height;
  EXPECT_LE(outliers, pixels / 200);
  EXPECT_LE(total, pixels / 4);
}

TEST(SharedModelsTest, EachHasItsShapeAndColoursOnBothBackEnds) {
  SKIP_WITHOUT_SHARED();
  struct Share {
    float hue;
    int least_percent;
  };
  const std::map<std::string, std::vector<Share>> colors = {
      {"Box With Spaces", {{85, 5}}},
      {"BoxInterleaved", {{0, 95}}},
      {"CesiumMan", {{205, 5}, {85, 3}}},
      {"Fox", {{30, 60}}},
      {"KenneyCharacter", {{265, 25}, {38, 10}}},
      {"KenneyCoin", {{35, 90}}},
      {"KenneyFlag", {{265, 60}}},
      {"KenneyPlatform", {{145, 40}, {265, 20}}},
      {"MetalRoughSpheresNoTextures", {{50, 20}}},
      {"MorphPrimitivesTest", {{0, 60}, {120, 10}}},
      {"Suzanne", {{45, 1}}},
      {"ToyCar", {{355, 40}, {130, 3}}},
      {"Unicode❤♻Test", {{195, 70}, {355, 2}, {115, 1}}},
      {"WaterBottle", {{52, 35}, {0, 5}}},
  };
  Studio gles(GpuBackend::Gles);
  Studio vulkan(GpuBackend::Vulkan);
  for (const std::string& name : shared_models()) {
    SCOPED_TRACE(name);
    Scene scene;
    show(scene, name, axis_angle({0, 1, 0}, 0.6F) * axis_angle({1, 0, 0}, -0.35F));
    const Image& image = gles.draw(scene, {128, 128});
    expect_agreement(image, vulkan.draw(scene, image.size));
    // Points and lines cannot be picked.
    if (name != "MeshPrimitiveModes") expect_the_shape_that_picking_finds(scene, image);
    if (!colors.contains(name)) continue;
    for (const Share share : colors.at(name)) {
      const int count = count_pixels(image, [&](Pixel p) { return has_hue(p, share.hue); });
      EXPECT_GE(100 * count / std::max(count_pixels(image, covered), 1), share.least_percent)
          << "hue " << share.hue;
    }
  }
}

#ifndef __ANDROID__
TEST(SharedModelsTest, VulkansValidationHasNothingToSay) {
  SKIP_WITHOUT_SHARED();
  const TempDir folder;
  const Finished sheet =
      run({build_path("tests/bin/contact_sheet"), "vulkan", folder / "sheet.png", "32"},
          {"VK_INSTANCE_LAYERS=VK_LAYER_KHRONOS_validation", "VK_LOADER_DEBUG=layer",
           "VK_LAYER_SETTINGS_PATH=" + source_path("tests/rhi/vk_layer_settings.txt"),
           "VK_LAYER_ENABLES=VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT"});
  EXPECT_EQ(sheet.status, 0) << sheet.err;
  EXPECT_NE(sheet.err.find("libVkLayer_khronos_validation"), std::string::npos) << "not loaded";
  EXPECT_EQ(sheet.out, "");
}
#endif

}  // namespace
}  // namespace reprise::test
