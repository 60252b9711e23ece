#include <cmath>

#include "render/stage.h"
#include "support/expect_result.h"
#include "support/paths.h"

namespace reprise::test {
namespace {

constexpr Material kChalk = {.base_color = {0.5F, 0.5F, 0.5F}, .roughness = 1};

// Chalk's radiance for one lux, when lit and seen along its normal: glTF's appendix B at alpha = 1.
constexpr float kChalkPerLux = (0.96F * 0.5F + 0.04F / 4) / kPi;

class ShadingTest : public Stage {
 protected:
  // A square whose material has one image: `left` in the left half, `right` in the other.
  // TEXCOORD_1 is TEXCOORD_0 mirrored.
  Node spawn_mapped(const std::string& material, Pixel left, Pixel right,
                    const std::string& attributes = R"("NORMAL":1,)", int mode = 5) {
    const TempDir folder;
    Image image{{2, 1}};
    for (const Pixel p : {left, right}) {
      for (const int channel : {p.r, p.g, p.b, p.a}) image.rgba.push_back(channel);
    }
    write_png(image, folder / "map.png");
    const float corners[4][14] = {{-1, 1, 0, 0, 0, 1, 1, 0, 0, 1, 0, 0, 1, 0},
                                  {-1, -1, 0, 0, 0, 1, 1, 0, 0, 1, 0, 1, 1, 1},
                                  {1, 1, 0, 0, 0, 1, 1, 0, 0, 1, 1, 0, 0, 0},
                                  {1, -1, 0, 0, 0, 1, 1, 0, 0, 1, 1, 1, 0, 1}};
    folder.write("square.bin", {reinterpret_cast<const char*>(corners), sizeof corners});
    const auto accessor = [](int first_float, const std::string& type) {
      return R"({"bufferView":0,"componentType":5126,"count":4,"byteOffset":)" +
             std::to_string(4 * first_float) + R"(,"type":")" + type + "\"}";
    };
    return scene.spawn(load(
        folder.write("square.gltf",
                     R"({"asset":{"version":"2.0"},"scenes":[{"nodes":[0]}],"nodes":[{"mesh":0}],
            "buffers":[{"uri":"square.bin","byteLength":224}],"images":[{"uri":"map.png"}],
            "bufferViews":[{"buffer":0,"byteLength":224,"byteStride":56}],
            "samplers":[{"magFilter":9728,"wrapS":33071}],
            "textures":[{"source":0,"sampler":0}],"accessors":[)" +
                         accessor(0, "VEC3") + "," + accessor(3, "VEC3") + "," +
                         accessor(6, "VEC4") + "," + accessor(10, "VEC2") + "," +
                         accessor(12, "VEC2") + R"(],"meshes":[{"primitives":[{"mode":)" +
                         std::to_string(mode) + R"(,"material":0,"attributes":{)" + attributes +
                         R"("POSITION":0,"TEXCOORD_0":3,"TEXCOORD_1":4}}]}],"materials":[{)" +
                         material + "}]}")));
  }
};

TEST_P(ShadingTest, UnlitColoursComeOutExactlyAndUpright) {
  const Image texture{{2, 2}, {255, 0, 0, 255, 0, 200, 0, 255, 0, 0, 90, 255, 5, 128, 250, 255}};
  scene.spawn(make_square({.unlit = true}, &texture));
  scene.set_background(srgb(0x336699));
  const Image& image = draw();
  EXPECT_TRUE(near(pixel_at(image, 10, 10), {255, 0, 0}, 1));
  EXPECT_TRUE(near(pixel_at(image, 21, 10), {0, 200, 0}, 1));
  EXPECT_TRUE(near(pixel_at(image, 10, 21), {0, 0, 90}, 1));
  EXPECT_TRUE(near(pixel_at(image, 21, 21), {5, 128, 250}, 1));
  EXPECT_TRUE(near(pixel_at(image, 2, 2), {0x33, 0x66, 0x99}, 0));
}

TEST_P(ShadingTest, AlphaIsIgnoredCutOrPremultiplied) {
  Material paint{.base_color = {1, 0, 0, 0.4F}, .unlit = true};
  const Node square = scene.spawn(make_square(paint));
  const auto with = [&](AlphaMode mode, float cutoff) {
    paint.alpha_mode = mode;
    paint.alpha_cutoff = cutoff;
    EXPECT_TRUE(succeeded(scene.set_material(square, "paint", paint)));
    return centre();
  };
  EXPECT_TRUE(near(with(AlphaMode::Opaque, 0.5F), {255, 0, 0, 255}));
  EXPECT_TRUE(near(with(AlphaMode::Mask, 0.5F), {0, 0, 0, 0}));
  EXPECT_TRUE(near(with(AlphaMode::Mask, 0.3F), {255, 0, 0, 255}));
  EXPECT_TRUE(near(with(AlphaMode::Blend, 0.5F), {102, 0, 0, 102}));

  // Spawned later, but behind.
  paint.base_color = {0, 0, 1, 0.5F};
  scene.set_position(scene.spawn(make_square(paint)), {0, 0, -1});
  // Of the light, 4/7 is red and 3/7 blue, which sRGB encodes as 0.780 and 0.686; times 0.7.
  EXPECT_TRUE(near(centre(), {139, 0, 122, 178}));
  scene.set_background({1, 1, 1, 0.5F});
  EXPECT_TRUE(near(pixel_at(draw(), 1, 1), {128, 128, 128, 128}));
}

TEST_P(ShadingTest, BacksAreCulledOrLitAndMirrorsKeepTheirFronts) {
  add_light({.intensity = 3});
  const Pixel lit = shown(3 * kChalkPerLux);
  const Node square = scene.spawn(make_square(kChalk));
  EXPECT_TRUE(near(centre(), lit));
  scene.set_scale(square, {-1, 1, 1});
  EXPECT_TRUE(near(centre(), lit));
  scene.set_scale(square, {1, 1, -1});
  EXPECT_EQ(centre().a, 0);

  Material both = kChalk;
  both.double_sided = true;
  ASSERT_TRUE(succeeded(scene.set_material(square, "paint", both)));
  EXPECT_TRUE(near(centre(), lit));
  scene.set_scale(square, {-1, 1, -1});
  EXPECT_TRUE(near(centre(), lit));

  scene.remove(square);
  scene.spawn(make_cube(kChalk));
  EXPECT_TRUE(near(centre(), lit)) << "a face without normals";
}

TEST_P(ShadingTest, PunctualLightsFallOffWithDistanceRangeAndCone) {
  scene.spawn(make_square(kChalk));
  Light light{.type = LightType::Point, .intensity = 12};
  const Node lamp = add_light(light, {.position = {0, 0, 2}});
  EXPECT_TRUE(near(centre(), shown(12 * kChalkPerLux / 4)));
  scene.set_position(lamp, {0, 0, 3});
  EXPECT_TRUE(near(centre(), shown(12 * kChalkPerLux / 9)));

  light.range = 4;
  scene.set_light(lamp, light);
  EXPECT_TRUE(near(centre(), shown(12 * kChalkPerLux / 9 * (1 - std::pow(0.75F, 4)))));

  light = {.type = LightType::Spot, .intensity = 12, .inner_cone = 0.1F, .outer_cone = 0.2F};
  scene.set_light(lamp, light);
  EXPECT_TRUE(near(centre(), shown(12 * kChalkPerLux / 9)));
  EXPECT_TRUE(near(pixel_at(draw(), 22, 16), {0, 0, 0}));

  // More lamps than a frame takes, all too far away to matter; then a sun.
  for (int i = 0; i < 300; ++i) add_light({.type = LightType::Point}, {.position = {0, 0, -900}});
  add_light({.intensity = 2});
  EXPECT_TRUE(near(centre(), shown((2 + 12 / 9.0F) * kChalkPerLux)));
  EXPECT_TRUE(studio.recorded.drops_lights);
}

TEST_P(ShadingTest, EachOf256LampsLightsItsOwnTile) {
  const auto place = [](int tile, float z) {
    return Vec3{(tile % 16 - 7.5F) / 4, (tile / 16 - 7.5F) / 4, z};  // NOLINT(*-integer-division)
  };
  const Light lamp{.type = LightType::Point, .intensity = 0.03F, .range = 0.2F};
  for (int tile = 0; tile < 256; ++tile) add_light(lamp, {.position = place(tile, 0.1F)});
  const Node floor = add_square(kChalk, {.scale = {2, 2, 2}});
  const Image one_floor = studio.draw(scene, {16, 16});
  EXPECT_FALSE(studio.recorded.drops_lights);
  const Pixel lit = shown(3 * kChalkPerLux * (1 - 1 / 16.0F));
  EXPECT_EQ(count_pixels(one_floor, [&](Pixel pixel) { return near(pixel, lit); }), 256);

  // Each of these draws is given only its own lamp.
  scene.remove(floor);
  for (int tile = 0; tile < 256; ++tile) {
    add_square(kChalk, {place(tile, 0), {}, {0.04F, 0.04F, 0.04F}});
  }
  EXPECT_TRUE(studio.draw(scene, {16, 16}) == one_floor);
  EXPECT_LT(studio.record(scene, {16, 16}).frame_data().size(), 256U * 2048);
}

TEST_P(ShadingTest, ExposureScalesAndHighlightsAreCompressed) {
  add_light({.intensity = 0});
  scene.spawn(make_square({.emissive = {0.25F, 0.25F, 0.25F}}));
  EXPECT_TRUE(near(centre(), shown(0.25F)));
  scene.set_environment({.intensity = 0, .exposure = 2});
  EXPECT_TRUE(near(centre(), shown(0.5F)));
  scene.set_environment({.intensity = 0, .exposure = 4});
  EXPECT_TRUE(near(centre(), {240, 240, 240}, 1));
}

TEST_P(ShadingTest, TheEnvironmentIsBrighterAboveAndSharpInAMirror) {
  add_light({.intensity = 0});
  scene.set_environment({});
  const Node square = scene.spawn(make_square({}));
  // How much brighter the square is when tilted a little up than a little down.
  const auto step = [&](const Material& material) {
    EXPECT_TRUE(succeeded(scene.set_material(square, "paint", material)));
    scene.set_rotation(square, axis_angle({1, 0, 0}, -0.03F));
    const int up = centre().g;
    scene.set_rotation(square, axis_angle({1, 0, 0}, 0.03F));
    return up - centre().g;
  };
  EXPECT_GT(step({.metallic = 1, .roughness = 0}), 40);
  const int rough = step({.metallic = 1, .roughness = 1});
  EXPECT_GT(rough, 0);
  EXPECT_LT(rough, 10);
}

TEST_P(ShadingTest, NormalMapsLeanTheSameWithAndWithoutTangents) {
  const Node sun = add_light({.intensity = 2});
  for (const bool tangents : {true, false}) {
    for (const float mirror : {1.0F, -1.0F}) {
      SCOPED_TRACE(testing::Message() << "tangents " << tangents << ", x scale " << mirror);
      // The image's left half leans right, and its right half leans up.
      const Node square =
          spawn_mapped(R"("normalTexture":{"index":0},"pbrMetallicRoughness":{"metallicFactor":0})",
                       {218, 128, 218}, {128, 218, 218},
                       tangents ? R"("NORMAL":1,"TANGENT":2,)" : R"("NORMAL":1,)");
      scene.set_scale(square, {mirror, 1, 1});
      const auto lit_from = [&](Vec3 side, int half) {
        scene.set_rotation(sun, facing(side * -1 - Vec3{0, 0, 1}));
        return pixel_at(draw(), 16 + 4 * half * mirror, 16).g;
      };
      EXPECT_GT(lit_from({mirror, 0, 0}, -1), 190);
      EXPECT_LT(lit_from({-mirror, 0, 0}, -1), 10);
      EXPECT_GT(lit_from({0, 1, 0}, 1), 190);
      EXPECT_LT(lit_from({0, -1, 0}, 1), 10);
      scene.remove(square);
    }
  }
}

TEST_P(ShadingTest, EachMapReadsItsOwnChannelsAndCoordinates) {
  const Node sun = add_light({.intensity = 3});
  // Green is roughness and blue is metalness; a rough metal reflects a quarter of what chalk would.
  Node square = spawn_mapped(R"("pbrMetallicRoughness":{"baseColorFactor":[0.5,0.5,0.5,1],
                                "metallicRoughnessTexture":{"index":0}})",
                             {0, 255, 0}, {0, 255, 255});
  EXPECT_TRUE(near(pixel_at(draw(), 12, 16), shown(3 * kChalkPerLux)));
  EXPECT_TRUE(near(pixel_at(draw(), 20, 16), shown(3 * 0.5F / 4 / kPi)));
  scene.remove(square);

  // Occluded on the left by the first set, and so glowing on the left by the second.
  scene.set_light(sun, Light{.intensity = 0});
  scene.set_environment({});
  spawn_mapped(R"("occlusionTexture":{"index":0},"emissiveTexture":{"index":0,"texCoord":1},
                  "emissiveFactor":[0.125,0.125,0.125],
                  "extensions":{"KHR_materials_emissive_strength":{"emissiveStrength":2}})",
               {0, 0, 0}, {255, 255, 255});
  EXPECT_TRUE(near(pixel_at(draw(), 12, 16), shown(0.25F)));
  EXPECT_GT(pixel_at(draw(), 20, 16).g, 100);
  scene.set_environment({.intensity = 0});
  EXPECT_TRUE(near(pixel_at(draw(), 20, 16), {0, 0, 0}));
}

TEST_P(ShadingTest, LayersShareTheirUnitsAndGlossinessIsInAlpha) {
  add_light({.intensity = 2});
  // Red is the coat and alpha the base's own reflection. Where both are zero, nothing is reflected.
  const Node coated = spawn_mapped(
      R"("pbrMetallicRoughness":{"baseColorFactor":[0,0,0,1],"metallicFactor":0,"roughnessFactor":0.3},"extensions":{
      "KHR_materials_specular":{"specularTexture":{"index":0}},
      "KHR_materials_clearcoat":{"clearcoatFactor":1,"clearcoatRoughnessFactor":0.4,"clearcoatTexture":{"index":0,"texCoord":1}}})",
      {0, 0, 0, 0}, {255, 0, 0, 0});
  EXPECT_TRUE(near(pixel_at(draw(), 12, 16), shown(2 * 0.04F / (4 * kPi * 0.16F * 0.16F))));
  EXPECT_TRUE(near(pixel_at(draw(), 20, 16), {0, 0, 0}));
  scene.remove(coated);

  spawn_mapped(R"("extensions":{"KHR_materials_pbrSpecularGlossiness":{"diffuseFactor":[0,0,0,1],
               "glossinessFactor":0.25,"specularGlossinessTexture":{"index":0}}})",
               {255, 255, 255, 0}, {255, 255, 255, 255});
  EXPECT_TRUE(near(pixel_at(draw(), 12, 16), shown(2 / (4 * kPi))));
  EXPECT_TRUE(near(pixel_at(draw(), 20, 16), shown(2 / (4 * kPi * std::pow(0.75F, 4.0F)))));
}

TEST_P(ShadingTest, PointsWithoutNormalsGlowButUnlitMaterialsDoNot) {
  const std::string glowing =
      R"("emissiveFactor":[0,1,0],"emissiveTexture":{"index":0,"texCoord":1},
      "pbrMetallicRoughness":{"baseColorFactor":[1,0,0,1],"baseColorTexture":{"index":0}})";
  const Node points = spawn_mapped(glowing, {0, 0, 0}, {255, 255, 255}, "", 0);
  EXPECT_TRUE(near(pixel_at(draw(), 8, 8), {0, 255, 0}));
  EXPECT_TRUE(near(pixel_at(draw(), 24, 8), {255, 0, 0}));
  scene.remove(points);

  spawn_mapped(glowing + R"(,"extensions":{"KHR_materials_unlit":{}})", {0, 0, 0}, {255, 255, 255});
  EXPECT_TRUE(near(pixel_at(draw(), 12, 16), {0, 0, 0}));
  EXPECT_TRUE(near(pixel_at(draw(), 20, 16), {255, 0, 0}));
}

TEST_P(ShadingTest, AMeshThatIsScaledFlatIsStillLit) {
  add_light({.intensity = 3});
  const std::array<Vec3, 3> corners = {{{-2, -2, 0}, {2, -2, 0}, {0, 2, 0}}};
  // The scale leaves nothing of the last, as at the rim of a ball.
  const std::array<Vec3, 3> normals = {{{0, 0, 1}, {0, 0, 1}, {0, 1, 0}}};
  const auto model = make_model({.positions = corners, .normals = normals, .material = kChalk});
  ASSERT_TRUE(succeeded(model));
  scene.set_scale(scene.spawn(*model), {1, 1, 0});
  EXPECT_TRUE(near(centre(), shown(3 * kChalkPerLux)));
}

TEST_P(ShadingTest, MultisamplingSoftensEdges) {
  scene.set_rotation(scene.spawn(make_square({.unlit = true})), axis_angle({0, 0, 1}, 0.3F));
  const auto partial = [](Pixel pixel) { return pixel.a > 0 && pixel.a < 255; };
  EXPECT_EQ(count_pixels(draw(), partial), 0);
  EXPECT_GT(count_pixels(Studio(GetParam(), 4).draw(scene, {32, 32}), partial), 30);
}

ON_BOTH_BACK_ENDS(ShadingTest);

}  // namespace
}  // namespace reprise::test
