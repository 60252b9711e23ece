// Environment maps, the sky, fog and shadows.

#include "render/stage.h"
#include "scene/frame_access.h"
#include "support/expect_result.h"
#include "support/paths.h"

namespace reprise::test {
namespace {

constexpr Material kChalk = {.base_color = {0.5F, 0.5F, 0.5F}, .roughness = 1};
constexpr Pixel kDark = {0, 0, 0};

// Red towards +X, green towards +Y and blue towards +Z.
std::shared_ptr<const EnvironmentMap> compass() {
  return make_environment([](Vec3 to) {
    return Vec3{to.x > 0.8F ? 0.5F : 0, to.y > 0.8F ? 0.5F : 0, to.z > 0.8F ? 0.5F : 0};
  });
}

class SurroundingsTest : public Stage {
 protected:
  // A wall that fills the view, and a small square in front whose shadow falls a metre to its
  // right.
  Node cast(const Material& material, const Image* texture = nullptr) {
    add_square(kChalk, {.scale = {2, 2, 2}});
    const Node caster = scene.spawn(make_square(material, texture));
    scene.set_transform(caster, {{-0.5F, 0, 1}, {}, {0.5F, 0.5F, 0.5F}});
    return add_light({.intensity = 4, .casts_shadow = true}, {{-5, 0, 5}, facing({1, 0, -1})});
  }
  Pixel at(float x, float y) { return pixel_at(draw(), 16 + 8 * x, 16 - 8 * y); }
};

TEST_P(SurroundingsTest, TheSkyAndAMirrorAgreeOnWhereThingsAreAndTurnTogether) {
  Environment environment{.map = compass(), .sky = true};
  const Material mirror{.metallic = 1, .roughness = 0};
  const std::pair<Vec3, Pixel> rows[] = {{{1, 0, 0}, {188, 0, 0}},
                                         {{0, 1, 0.1F}, {0, 188, 0}},
                                         {{0, 0, 1}, {0, 0, 188}},
                                         {{-1, 0, 0}, kDark}};
  scene.set_environment(environment);
  for (const auto& [direction, color] : rows) {
    scene.set_transform(camera, {{}, facing(direction)});
    EXPECT_TRUE(near(centre(), color));
  }
  scene.set_transform(camera, {{0, 0, 5}});
  EXPECT_TRUE(near(centre_of(mirror), {0, 0, 188})) << "and there is no default light";
  EXPECT_TRUE(
      near(centre_of(mirror, {.rotation = axis_angle({0, 1, 0}, kPi / 4)}), {188, 0, 0}, 8));

  environment.rotation = kPi / 2;  // +X goes to -Z.
  environment.intensity = 0.5F;
  scene.set_environment(environment);
  EXPECT_TRUE(near(centre(), {137, 0, 0}));
  EXPECT_TRUE(near(centre_of(mirror), kDark));
}

TEST_P(SurroundingsTest, FogHidesByDistanceAndEndsInItsOwnColour) {
  const Material black{.base_color = {0, 0, 0}, .unlit = true};
  scene.set_environment({.fog = {{1, 1, 1}, std::log(2.0F) / 4, 1}});
  EXPECT_TRUE(near(centre_of(black, {.position = {0, 0, 4.5F}}), kDark));
  EXPECT_TRUE(near(centre_of(black), {188, 188, 188}));
  scene.set_camera(camera, Camera{});
  EXPECT_TRUE(near(centre_of(black), {188, 188, 188}));
  scene.set_environment({.fog = {srgb(0x8090A0), 100}});
  EXPECT_TRUE(near(centre_of(kChalk), {0x80, 0x90, 0xA0}));
}

TEST_P(SurroundingsTest, ASunOrASpotCastsAShadowAndLeavesTheRestClean) {
  const Node lamp = cast(kChalk);
  for (const Light& light :
       {*scene.light(lamp),
        Light{
            .type = LightType::Spot, .intensity = 200, .inner_cone = 0.6F, .casts_shadow = true}}) {
    scene.set_light(lamp, light);
    scene.set_environment({.intensity = 0, .shadows = false});
    const Image lit = draw();
    EXPECT_GT(at(0.5F, 0).g, 100);
    scene.set_environment({.intensity = 0});
    EXPECT_TRUE(near(at(0.5F, 0), kDark));
    const Image& shaded = draw();
    for (int y = 0; y < 32; ++y) {
      for (int x = 0; x < 32; ++x) {
        if (x >= 14 && x < 28 && y >= 10 && y < 22) continue;
        ASSERT_TRUE(near(pixel_at(shaded, x, y), pixel_at(lit, x, y), 1)) << x << ", " << y;
      }
    }
  }
}

TEST_P(SurroundingsTest, FourLightsEachCastTheirOwnShadow) {
  add_square(kChalk, {{0, 0, -1}, {}, {4, 4, 4}});
  add_square(kChalk, {.scale = {0.3F, 0.3F, 0.3F}});
  const std::array<Vec3, 4> ways = {{{1, 0, -1}, {0, 1, -1}, {-1, 0, -1}, {0, -1, -1}}};
  std::vector<Node> lamps;
  for (const Vec3 way : ways) {
    const bool spot = way.x == 0;
    lamps.push_back(add_light({.type = spot ? LightType::Spot : LightType::Directional,
                               .intensity = spot ? 120.0F : 0.8F,
                               .inner_cone = 0.6F,
                               .casts_shadow = true},
                              {way * -8, facing(way)}));
  }
  std::array<Pixel, 4> shaded{};
  for (std::size_t i = 0; i < 4; ++i) shaded[i] = at(ways[i].x, ways[i].y);
  const Pixel open = at(1, 1);

  // A light's shadow is as if that light were off.
  scene.set_environment({.intensity = 0, .shadows = false});
  EXPECT_TRUE(near(at(1, 1), open, 1));
  for (std::size_t i = 0; i < 4; ++i) {
    EXPECT_GT(at(ways[i].x, ways[i].y).g, shaded[i].g + 10) << i;
    scene.set_visible(lamps[i], false);
    EXPECT_TRUE(near(at(ways[i].x, ways[i].y), shaded[i], 1)) << i;
    scene.set_visible(lamps[i], true);
  }
}

TEST_P(SurroundingsTest, AShadowsEdgeIsFilteredAndItsCasterNeedNotBeInView) {
  cast(kChalk);
  scene.set_camera(camera, Camera{.ortho_height = 0.05F});
  scene.set_position(camera, {0.5F, 0.5F, 5});
  const Image& image = studio.draw(scene, {64, 64});
  const int lit = pixel_at(image, 32, 0).g;
  EXPECT_GT(lit, 100);
  EXPECT_TRUE(near(pixel_at(image, 32, 63), kDark));
  const auto between = [&](Pixel p) { return p.g > 5 && p.g < lit - 5; };
  EXPECT_GT(count_pixels(image, {32, 0, 33, 64}, between), 2);
}

TEST_P(SurroundingsTest, AMaskLetsLightThroughItsHolesAndOtherLightsAreNotShadowed) {
  const Image upper_half{{1, 2}, {255, 255, 255, 255, 0, 0, 0, 0}};
  add_light({.color = {0, 0, 1}, .intensity = 5});
  cast({.alpha_mode = AlphaMode::Mask}, &upper_half);
  EXPECT_LT(at(0.5F, 0.25F).r, 90);
  EXPECT_GT(at(0.5F, 0.25F).b, 150);
  EXPECT_GT(at(0.5F, -0.25F).r, 120);
}

TEST_P(SurroundingsTest, ASkinnedMeshsShadowFollowsItsPose) {
  SKIP_WITHOUT_SHARED();
  add_square(kChalk, {{0, 0, -1}, {}, {4, 4, 4}});
  const Node man = show_shared_model(scene, "CesiumMan");
  scene.set_transform(man, {{-1, -1, 0}, axis_angle({0, 1, 0}, kPi / 2)});
  add_light({.intensity = 4, .casts_shadow = true}, {.rotation = facing({2, 0, -1})});
  const auto shadow = [&] {
    const Image& image = studio.draw(scene, {96, 96});
    std::vector<bool> dark(96 * 48);
    for (int i = 0; i < 96 * 48; ++i) dark[i] = pixel_at(image, 48 + i % 48, i / 48).g < 40;
    return dark;
  };
  const std::vector<bool> before = shadow();
  EXPECT_GT(std::ranges::count(before, true), 150);
  advance(scene, 0.5F);
  EXPECT_NE(shadow(), before);
}

TEST_P(SurroundingsTest, TheGroundsShadowIsSoftAndShowsOnASeeThroughView) {
  scene.set_transform(camera, {{0, 5, 0}, facing({0, -1, 0}, {0, 0, -1})});
  const auto cube = make_cube(kChalk);
  scene.set_transform(scene.spawn(cube), {{-0.75F, 0.5F, -0.75F}, {}, {0.5F, 0.5F, 0.5F}});
  scene.set_transform(scene.spawn(cube), {{1.25F, 0.1F, 1.25F}, {}, {0.1F, 0.1F, 0.1F}});
  scene.set_environment({.background = {0, 0, 0, 0}, .ground_shadow = 1});
  const Image& image = draw();
  const Pixel beside = pixel_at(image, 14, 10);
  EXPECT_TRUE(beside.r == 0 && beside.a > 30) << beside.a;
  EXPECT_LT(pixel_at(image, 16, 10).a, beside.a);
  EXPECT_GT(pixel_at(image, 15, 10).a, 0);
  EXPECT_EQ(pixel_at(image, 8, 24).a, 0) << "it is not mirrored";
  EXPECT_EQ(pixel_at(image, 24, 8).a, 0);

  // As dark as a host would make it, also when the scene is blended in linear light.
  scene.set_environment({.background = {1, 1, 1, 1}, .ground_shadow = 1});
  EXPECT_NEAR(pixel_at(draw(), 14, 10).r, 255 - beside.a, 2);
  add_square({.base_color = {1, 1, 1, 0}, .alpha_mode = AlphaMode::Blend},
             {{0, 0.5F, 0}, {}, {0.1F, 0.1F, 0.1F}});
  EXPECT_NEAR(pixel_at(draw(), 14, 10).r, 255 - beside.a, 4);
  scene.set_environment({.background = {1, 1, 1, 1}, .shadows = false, .ground_shadow = 1});
  EXPECT_EQ(pixel_at(draw(), 14, 10).r, 255);
}

TEST_P(SurroundingsTest, APlainSceneHasOnePassAndLightsBuildNothing) {
  scene.set_environment({});
  add_square(kChalk);
  EXPECT_TRUE(studio.record(scene, {32, 32}).passes().empty());
  for (const LightType type : {LightType::Directional, LightType::Point, LightType::Spot}) {
    add_light({.type = type}, {.position = {0, 0, 1}});
    EXPECT_EQ(studio.record(scene, {32, 32}).changes(), nullptr);
  }
}

TEST_P(SurroundingsTest, EverythingComesBackOnANewContextAndGoesWithTheScene) {
  cast(kChalk);
  add_square({.roughness = 0.2F, .transmission = 1}, {.position = {1, 1, 2}});
  add_square({.base_color = {1, 0, 0, 0.5F}, .alpha_mode = AlphaMode::Blend},
             {.position = {-1, -1, 3}});
  scene.set_environment({.map = compass(), .sky = true, .ground_shadow = 1});
  const Image before = draw();
  EXPECT_GT(studio.memory().textures, 4'000'000U);
  studio.drop_context();
  EXPECT_TRUE(draw() == before);

  scene.clear();
  scene.set_environment({});
  draw();
  EXPECT_EQ(studio.memory().textures, 0U);
}

ON_BOTH_BACK_ENDS(SurroundingsTest);

}  // namespace
}  // namespace reprise::test
