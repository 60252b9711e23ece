// The KHR_materials extensions and blending, against values worked out from the specifications.

#include "render/stage.h"
#include "support/expect_result.h"

namespace reprise::test {
namespace {

constexpr Color kBlack = {0, 0, 0};

class LayersTest : public Stage {
 protected:
  // Light of the same radiance from everywhere, which a mirror shows times its reflectance.
  void surround(float radiance) {
    static const auto even = make_environment([](Vec3) { return Vec3{1, 1, 1}; });
    scene.set_environment({.background = {0, 0, 0, 0}, .intensity = radiance, .map = even});
  }
};

TEST_P(LayersTest, IorAndSpecularSetADielectricsReflectance) {
  surround(5);
  EXPECT_TRUE(near(centre_of({.base_color = kBlack, .roughness = 0}), shown(5 * 0.04F)));
  EXPECT_TRUE(near(centre_of({.base_color = kBlack, .roughness = 0, .ior = 2}), shown(5 / 9.0F)));
  EXPECT_TRUE(
      near(centre_of({.base_color = kBlack, .roughness = 0, .specular = 0.5F}), shown(0.1F)));
  EXPECT_TRUE(near(centre_of({.base_color = kBlack, .roughness = 0, .specular_color = {3, 3, 3}}),
                   shown(0.6F)));

  // What is reflected is not scattered, and an index of zero reflects the specular colour.
  surround(0.5F);
  EXPECT_TRUE(near(centre_of({.base_color = {0.5F, 0.5F, 0.5F},
                              .roughness = 0,
                              .ior = 0,
                              .specular_color = {0.4F, 0.4F, 0.4F}}),
                   shown(0.5F * (0.4F + 0.6F * 0.5F))));
}

TEST_P(LayersTest, NoWhiteMaterialGainsOrLosesLightInAFurnace) {
  surround(0.5F);
  const Material materials[] = {{.roughness = 1},
                                {.metallic = 1, .roughness = 0.7F},
                                {.clearcoat = 1},
                                {.sheen_color = {1, 1, 1}, .sheen_roughness = 0.5F},
                                {.metallic = 1, .anisotropy = 1}};
  for (const Material& material : materials) {
    for (const float angle : {0.0F, 1.2F}) {
      EXPECT_TRUE(
          near(centre_of(material, {.rotation = axis_angle({0, 1, 0}, angle)}), shown(0.5F)))
          << &material - materials;
    }
  }
}

TEST_P(LayersTest, ACoatReflectsFourPercentAndDimsWhatGlowsUnderIt) {
  surround(5);
  Material paint{.base_color = kBlack, .specular = 0, .clearcoat = 1};
  EXPECT_TRUE(near(centre_of(paint), shown(5 * 0.04F)));
  surround(0);
  paint.emissive = {0.7F, 0.7F, 0.7F};
  EXPECT_TRUE(near(centre_of(paint), shown(0.7F * 0.96F), 1));
}

TEST_P(LayersTest, SheenShowsItsColourTowardsTheEdge) {
  add_light({.intensity = 6});
  const Material velvet{
      .base_color = kBlack, .specular = 0, .sheen_color = {0, 0, 1}, .sheen_roughness = 0.5F};
  EXPECT_TRUE(near(centre_of(velvet), {0, 0, 0}));
  const Pixel edge = centre_of(velvet, {.rotation = axis_angle({0, 1, 0}, 1.2F)});
  EXPECT_GT(edge.b, 120);
  EXPECT_LT(edge.r, 30);
}

TEST_P(LayersTest, AFilmReflectsTheWavelengthsThatItsThicknessFavours) {
  surround(3);
  // On glass, a film of index 2 reflects least of a wavelength of 4 * thickness, and most of
  // one that is 8/3 of it.
  Material film{.base_color = kBlack,
                .roughness = 0,
                .iridescence = 1,
                .iridescence_ior = 2,
                .iridescence_thickness_max = 135};
  const Pixel without_green = centre_of(film);
  EXPECT_LT(without_green.g + 15, std::min(without_green.r, without_green.b));
  film.iridescence_thickness_max = 202;
  const Pixel green = centre_of(film);
  EXPECT_GT(green.g, std::max(green.r, green.b) + 20);
}

TEST_P(LayersTest, AnisotropyStretchesAHighlightAlongTheTangent) {
  const Node sun = add_light({.intensity = 1});
  Material brushed{.metallic = 1, .roughness = 0.3F, .anisotropy = 0.8F};
  const auto lit_from = [&](Vec3 side) {
    scene.set_rotation(sun, facing(side * -1 - Vec3{0, 0, 1}));
    return centre_of(brushed).g;
  };
  EXPECT_GT(lit_from({1, 0, 0}), 150);
  EXPECT_LT(lit_from({0, 1, 0}), 20);
  brushed.anisotropy_rotation = kPi / 4;  // Towards the bitangent, which is up.
  EXPECT_GT(lit_from({0.7F, 0.7F, 0}), 150);
  EXPECT_LT(lit_from({0.7F, -0.7F, 0}), 20);
}

TEST_P(LayersTest, GlassTintsAttenuatesAndBendsWhatIsBehindIt) {
  add_light({.intensity = 0});
  // It ends a quarter to the left of the centre.
  add_square({.base_color = kBlack, .emissive = {0.6F, 0.6F, 0.6F}},
             {{1.75F, 0, -2}, {}, {2, 2, 2}});
  scene.set_background({0, 0, 0, 1});
  Material glass{.base_color = {0.5F, 0.5F, 0.5F}, .roughness = 0, .transmission = 1};
  EXPECT_TRUE(near(centre_of(glass), shown(0.6F * 0.96F * 0.5F)));

  glass = {.roughness = 0,
           .transmission = 1,
           .thickness = 1,
           .attenuation_color = {0.7F, 0.7F, 0.7F},
           .attenuation_distance = 1};
  EXPECT_TRUE(near(centre_of(glass), shown(0.6F * 0.96F * 0.7F)));
  EXPECT_TRUE(near(centre_of(glass, {.scale = {1, 1, 2}}), shown(0.6F * 0.96F * 0.49F)));

  // Turned to face right, a thick slab bends the line of sight to the left. A thin wall does not.
  const Transform turned = {.rotation = axis_angle({0, 1, 0}, 0.8F)};
  glass = {.roughness = 0, .transmission = 1, .thickness = 2};
  EXPECT_TRUE(near(centre_of(glass, turned), {0, 0, 0}));
  glass.thickness = 0;
  EXPECT_GT(centre_of(glass, turned).g, 180);
}

TEST_P(LayersTest, ClearGlassShowsTheBackgroundOrLetsTheHostThrough) {
  add_light({.intensity = 0});
  const Material air{.roughness = 0, .ior = 1, .transmission = 1};
  EXPECT_TRUE(near(centre_of(air), {0, 0, 0, 0}));
  const Pixel blue =
      centre_of({.base_color = {0.2F, 0.2F, 1}, .roughness = 0, .ior = 1, .transmission = 1});
  EXPECT_NEAR(blue.a, 204, 2);
  EXPECT_GT(blue.b, 190);
  scene.set_background(srgb(0x203060));
  EXPECT_TRUE(near(centre_of(air), {0x20, 0x30, 0x60}));

  add_square({.base_color = {1, 0, 0, 0.5F}, .alpha_mode = AlphaMode::Blend, .unlit = true},
             {.position = {0, 0, -1}});
  const Pixel smoke = centre();
  EXPECT_NEAR(centre_of(air).r, smoke.r, 3) << "what is blended shows through it too";
}

// Two squares in one mesh, the near one first: green in front of magenta.
std::shared_ptr<const Model> make_sandwich(float alpha, bool far_one_faces_away) {
  const Vec3 positions[] = {{-1, 1, 1}, {-1, -1, 1}, {1, 1, 1}, {1, -1, 1},
                            {-1, 1, 0}, {-1, -1, 0}, {1, 1, 0}, {1, -1, 0}};
  std::vector<Color> colors(4, {0, 1, 0, alpha});
  colors.resize(8, {1, 0, 1, alpha});
  std::vector<std::uint32_t> indices = {0, 1, 2, 2, 1, 3, 4, 5, 6, 6, 5, 7};
  if (far_one_faces_away) std::reverse(indices.begin() + 6, indices.end());
  return *make_model(
      {.positions = positions,
       .colors = colors,
       .indices = indices,
       .material = {.alpha_mode = AlphaMode::Blend, .double_sided = true, .unlit = true}});
}

TEST_P(LayersTest, ABlendedMeshShowsItsNearSideOverItsFarSideInLinearLight) {
  scene.set_background({0, 0, 0, 1});
  for (const float mirror : {1.0F, -1.0F}) {
    const Node shell = scene.spawn(make_sandwich(0.5F, true));
    scene.set_scale(shell, {mirror, 1, 1});
    EXPECT_TRUE(near(centre(), {137, 188, 137}));  // A quarter and a half of the light.
    scene.remove(shell);
  }
  scene.spawn(make_sandwich(1, false));
  EXPECT_TRUE(near(centre(), {0, 255, 0})) << "solid parts hide whatever is behind them";
}

ON_BOTH_BACK_ENDS(LayersTest);

}  // namespace
}  // namespace reprise::test
