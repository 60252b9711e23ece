// Particles, meshes and textures that change, and a game's shader code.
#include <gmock/gmock.h>

#include <functional>
#include <limits>
#include <random>

#include "../rhi/validation.h"
#include "probe.shader.h"
#include "render/stage.h"
#include "scene/frame_access.h"
#include "support/allocation_counter.h"
#include "support/expect_result.h"

namespace reprise::test {
namespace {

constexpr Color kRed = {1, 0, 0};
constexpr Color kGreen = {0, 1, 0};
constexpr Pixel kNothing = {0, 0, 0, 0};
constexpr Vec3 kLeftHalf[] = {{0, -2, 0}, {0, 2, 0}, {-4, 0, 0}};
constexpr Vec3 kRightHalf[] = {{0, 2, 0}, {0, -2, 0}, {4, 0, 0}};

Image image_of(int width, const std::vector<Pixel>& pixels) {
  Image image{{width, static_cast<int>(pixels.size()) / width}};
  for (const Pixel& pixel : pixels) {
    for (const int value : {pixel.r, pixel.g, pixel.b, pixel.a}) image.rgba.push_back(value);
  }
  return image;
}

DynamicTexture texture_of(int width, const std::vector<Pixel>& pixels, bool is_color = true) {
  return *DynamicTexture::make(image_of(width, pixels), {.smooth = false, .is_color = is_color});
}

// As the first base, it outlives the device.
class OwnDrawing : protected Validation, public Stage {
 protected:
  Pixel at(int x, int y) { return pixel_at(draw(), x, y); }
  void set(std::vector<Particle> particles, const ParticleStyle& style) {
    ASSERT_TRUE(succeeded(scene.set_particles(emitter, particles, style)));
  }

  const Node emitter = scene.add_node();
  const DynamicTexture white = texture_of(1, {{255, 255, 255}});
};
ON_BOTH_BACK_ENDS(OwnDrawing);

// Half of full light is 188 in sRGB, and a quarter 137.
TEST_P(OwnDrawing, ParticlesAddOrCoverInLinearLight) {
  scene.set_background({0, 0, 0, 1});
  const Particle near_red{.position = {0, 0, 1}, .color = {1, 0, 0, 0.5F}};
  const Particle far_green{.position = {0, 0, -1}, .color = {0, 1, 0, 0.5F}};
  set({near_red, far_green, near_red}, {.blend = ParticleBlend::Additive, .texture = white});
  EXPECT_TRUE(near(centre(), {255, 188, 0}));
  set({near_red, far_green}, {.texture = white});
  EXPECT_TRUE(near(centre(), {188, 137, 0}));
  scene.set_rotation(emitter, axis_angle({0, 1, 0}, kPi));
  EXPECT_TRUE(near(centre(), {137, 188, 0}));

  scene.set_background({0, 0, 0, 0});
  set({{.color = kRed}}, {.blend = ParticleBlend::Additive, .texture = white});
  EXPECT_TRUE(near(centre(), {255, 0, 0, 255}));
  set({{.size = 4}}, {});
  EXPECT_GT(centre().a, 250);
  EXPECT_NEAR(at(24, 16).a, 131, 4);  // (1 - r * r) squared.
  EXPECT_TRUE(near(at(1, 1), kNothing));
  scene.set_visible(emitter, false);
  EXPECT_TRUE(near(centre(), kNothing));
}

TEST_P(OwnDrawing, AParticleHasItsPlaceCellTurnAndShape) {
  const DynamicTexture sheet =
      texture_of(2, {{255, 0, 0}, {0, 255, 0}, {0, 0, 255}, {255, 255, 255}});
  set({{.position = {-1, 1, 0}, .cell = 1}, {.position = {1, -1, 0}, .cell = 0xFFFFFFF2}},
      {.texture = sheet, .columns = 2, .rows = 2});
  EXPECT_TRUE(near(at(8, 8), {0, 255, 0}));
  EXPECT_TRUE(near(at(24, 24), {0, 0, 255}));
  set({{.size = 2, .rotation = kPi / 2}}, {.texture = sheet});
  EXPECT_TRUE(near(at(12, 20), {255, 0, 0}));
  EXPECT_TRUE(near(at(12, 12), {0, 255, 0}));

  const auto covered = [&] { return count_pixels(draw(), [](Pixel it) { return it.a > 0; }); };
  scene.set_transform(emitter, {.rotation = axis_angle({0, 1, 0}, kPi / 3), .scale = {2, 2, 2}});
  set({{}}, {.texture = white, .aspect = 0.5F});
  EXPECT_EQ(covered(), 16 * 8);
  set({{}}, {.texture = white, .facing = ParticleFacing::Node});
  EXPECT_EQ(covered(), 8 * 16);
  set({{}}, {.texture = white, .facing = ParticleFacing::Upright});
  EXPECT_EQ(covered(), 16 * 16);
  scene.set_rotation(emitter, axis_angle({1, 0, 0}, kPi / 3));
  EXPECT_EQ(covered(), 16 * 8);
}

// On white, a white sprite must vanish, however it is filtered.
TEST_P(OwnDrawing, ClearPixelsLeaveNoDarkEdge) {
  scene.set_background({1, 1, 1, 1});
  const auto dark = [&] { return count_pixels(draw(), [](Pixel it) { return it.r < 253; }); };
  std::vector<Pixel> pixels(64, kNothing);
  pixels[0] = pixels[21] = pixels[63] = {255, 255, 255};
  pixels[42] = {128, 128, 128, 128};
  const Image sprite = image_of(8, pixels);
  set({{.size = 4}}, {.texture = *DynamicTexture::make(sprite)});
  EXPECT_EQ(dark(), 0);
  set({{.size = 0.25F}}, {.texture = *DynamicTexture::make(sprite, {.mipmaps = true})});
  EXPECT_EQ(dark(), 0);
  set({}, {});
  const Vec2 uvs[] = {{0, 0}, {0, 2}, {2, 1}};
  scene.spawn(*make_model({.positions = kLeftHalf,
                           .uvs = uvs,
                           .material = {.alpha_mode = AlphaMode::Blend, .unlit = true},
                           .texture = &sprite}));
  EXPECT_EQ(dark(), 0);
  scene.set_background({0, 0, 0, 1});
  EXPECT_GT(count_pixels(draw(), [](Pixel it) { return it.r > 100; }), 0);
}

TEST_P(OwnDrawing, ParticlesTakeTheirPlaceAmongMeshesGlassAndFog) {
  const auto through = [&](const Material& material, float z) {
    set({{.position = {0, 0, z}, .size = 4, .color = kRed}}, {.texture = white});
    return centre_of(material);
  };
  const Material solid{.base_color = kGreen, .unlit = true};
  const Material veil{.base_color = {0, 1, 0, 0.5F}, .alpha_mode = AlphaMode::Blend, .unlit = true};
  EXPECT_TRUE(near(through(solid, -1), {0, 255, 0}));
  EXPECT_TRUE(near(through(solid, 1), {255, 0, 0}));
  EXPECT_TRUE(near(through(veil, -1), {188, 188, 0}));
  EXPECT_TRUE(near(through(veil, 1), {255, 0, 0}));
  scene.set_light(scene.add_node(), Light{.intensity = 0});
  EXPECT_GT(through({.roughness = 0, .transmission = 1}, -1).r, 220);

  scene.set_environment({.fog = {.color = {0, 0, 1}, .density = std::log(2.0F) / 5}});
  set({{.color = kRed}}, {.texture = white});
  EXPECT_TRUE(near(centre(), {188, 0, 188}));
}

TEST_P(OwnDrawing, AMeshChangesForOneCopyAndIsPickedAsItIs) {
  const MeshDesc parts[] = {
      {.positions = kLeftHalf, .material = {.base_color = kRed, .unlit = true}},
      {.positions = kRightHalf, .material = {.base_color = kGreen, .unlit = true}}};
  const Node copy = scene.spawn(*make_model(parts));
  const Node other = scene.spawn(scene.model(copy));
  scene.set_visible(other, false);
  ASSERT_TRUE(succeeded(scene.set_mesh(copy, {}, 1)));
  EXPECT_TRUE(near(at(24, 16), kNothing));
  ASSERT_TRUE(succeeded(scene.set_mesh(copy, {.positions = kRightHalf})));
  EXPECT_TRUE(near(at(8, 16), kNothing));
  EXPECT_TRUE(near(at(24, 16), {255, 0, 0}));
  EXPECT_EQ(scene.bounds(copy).min.x, 0);
  EXPECT_FALSE(scene.pick({8, 16}, {32, 32}));
  EXPECT_EQ(scene.pick({24, 16}, {32, 32}).value_or(Hit{}).material, "0");

  const std::uint64_t buffers = studio.memory().buffers;
  for (int i = 0; i < 5; ++i) {
    ASSERT_TRUE(succeeded(scene.set_mesh(copy, {.positions = kRightHalf})));
    draw();
  }
  EXPECT_EQ(studio.memory().buffers, buffers);
  scene.set_position(other, {0, 0, -1});
  scene.set_visible(other, true);
  EXPECT_TRUE(near(at(8, 16), {255, 0, 0}));
  ASSERT_TRUE(succeeded(scene.set_mesh(copy, {})));
  EXPECT_TRUE(near(at(24, 16), {0, 255, 0}));
}

TEST_P(OwnDrawing, ATextureChangesInPlaceAndGoesWithItsLastHolder) {
  const Node square = add_square({.unlit = true});
  {
    DynamicTexture texture = texture_of(1, {{255, 0, 0}, {0, 255, 0}});
    ASSERT_TRUE(succeeded(scene.set_texture(square, "paint", texture)));
    EXPECT_TRUE(near(at(16, 12), {255, 0, 0}));
    ASSERT_TRUE(succeeded(texture.update(image_of(1, {{255, 0, 0}, {0, 0, 255}}))));
    EXPECT_EQ(
        studio.record(scene, {32, 32}).changes()->textures.at(0).rows.value_or(rhi::Rows{}).count,
        1);
    EXPECT_TRUE(near(at(16, 20), {0, 0, 255}));
    // No frame sees the first of these.
    ASSERT_TRUE(succeeded(texture.update(image_of(1, {{9, 90, 9}, {0, 0, 255}}))));
    ASSERT_TRUE(succeeded(texture.update(image_of(1, {{9, 90, 9}, {90, 9, 9}}))));
    EXPECT_TRUE(near(at(16, 12), {9, 90, 9}));
    ASSERT_TRUE(succeeded(texture.update(image_of(3, {{0, 0, 0}, {0, 0, 0}, {200, 100, 0}}))));
    EXPECT_TRUE(near(at(22, 12), {200, 100, 0}));
  }
  ASSERT_TRUE(succeeded(scene.set_texture(square, "paint", {})));
  EXPECT_TRUE(near(centre(), {255, 255, 255}));
  EXPECT_EQ(studio.memory().textures, 0);
}

TEST_P(OwnDrawing, AGamesShaderGetsItsInputsInEachCopy) {
  const Node left = add_square({.unlit = true}, {.position = {-1, 0, 0}});
  const Node right = scene.spawn(scene.model(left));
  scene.set_position(right, {100, 0, 0});
  ShaderMaterial code{.shader = &shaders::probe, .parameters = {{{1, 0.5F, 0, 1}}}};
  ASSERT_TRUE(succeeded(scene.set_shader(left, "paint", code)));
  code.parameters[0] = {1, 1, 1, 1};
  code.parameters[7] = {-99, 0, 0, 0};
  code.reach = 99;
  code.textures[0] = texture_of(1, {{255, 255, 0}, {0, 255, 255}});
  code.textures[3] = texture_of(1, {{255, 128, 255}}, false);
  ASSERT_TRUE(succeeded(scene.set_shader(right, "paint", code)));
  EXPECT_TRUE(near(at(8, 12), {255, 188, 0}));
  EXPECT_TRUE(near(at(24, 12), {255, 188, 0}));
  EXPECT_TRUE(near(at(24, 20), {0, 188, 255}));
  ASSERT_TRUE(succeeded(scene.set_shader(left, "paint", {})));
  EXPECT_TRUE(near(at(8, 12), {255, 255, 255}));
}

TEST_P(OwnDrawing, AGamesShaderIsLitAndShadowedAsTheSameFactorsAre) {
  add_light({.casts_shadow = true}, {.rotation = facing({0, -1, -1})});
  scene.set_environment({.exposure = 0.5F, .ground_shadow = 1});
  add_square({}, {.scale = {2, 2, 2}});
  // It lies above the view's middle, and its shadow below.
  const Transform place{.position = {0, 1, 2}, .scale = {1, 0.5F, 1}};
  const Node plain = add_square({.base_color = {1, 0.5F, 0}, .emissive = {0, 0, 0.6F}}, place);
  const Image wanted = draw();
  ASSERT_GT(distance(pixel_at(wanted, 20, 24), pixel_at(wanted, 20, 16)), 20);
  scene.remove(plain);

  const Node coded = add_square({}, {.position = {0, 1, 1}, .scale = place.scale});
  ShaderMaterial code{&shaders::probe, {{{1, 0.5F, 0, 1}, {1, 0, 0, 0}, {0, 0, 0.6F, 0}}}, {}, 1};
  code.parameters[7] = {0, 0, 1, 0};
  ASSERT_TRUE(succeeded(scene.set_shader(coded, "paint", code)));
  for (const int y : {8, 16, 24}) EXPECT_TRUE(near(at(20, y), pixel_at(wanted, 20, y))) << y;
  // Its left half is discarded.
  for (const int y : {8, 24}) EXPECT_TRUE(near(at(12, y), pixel_at(wanted, 12, 16))) << y;
}

TEST_P(OwnDrawing, AllOfItComesBackWithANewContext) {
  const Node square = add_square({.unlit = true});
  const Vec2 uvs[] = {{0, 0}, {0, 1}, {1, 0.5F}};
  DynamicTexture texture = texture_of(1, {{255, 0, 0}, {0, 255, 0}});
  ASSERT_TRUE(succeeded(scene.set_mesh(square, {.positions = kRightHalf, .uvs = uvs})));
  ASSERT_TRUE(
      succeeded(scene.set_shader(square, "paint", {&shaders::probe, {{{1, 1, 1, 1}}}, {texture}})));
  set({{.position = {-1, 0, 0}}}, {.texture = texture});
  draw();
  ASSERT_TRUE(succeeded(texture.update(image_of(1, {{255, 0, 0}, {0, 0, 255}}))));
  const Image before = draw();
  EXPECT_TRUE(near(pixel_at(before, 20, 20), {0, 0, 255}));
  EXPECT_TRUE(near(pixel_at(before, 8, 18), {0, 0, 255}));
  studio.drop_context();
  EXPECT_EQ(draw(), before);
}

class Recording : public testing::Test {
 protected:
  Recording() {
    const Node camera = scene.add_node();
    scene.set_camera(camera, Camera{});
    scene.use_camera(camera);
  }
  const rhi::CommandList& record() { return studio.record(scene, {64, 64}); }
  // Whether a frame is due, which it then records.
  bool takes_frame() {
    const bool due = needs_frame(scene);
    record();
    return due;
  }

  Studio studio{GpuBackend::Null};
  Scene scene;
  const Node emitter = scene.add_node();
};

TEST_F(Recording, AnyNumberOfParticlesIsOneDrawFromFarToNear) {
  std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed)
  for (const std::size_t count : {1, 256, 257, 5000}) {
    std::vector<Particle> particles(count);
    for (std::uint32_t i = 0; i < count; ++i) {
      particles[i] = {.position = {0, 0, 8 - static_cast<float>(random() % 900) / 8}, .cell = i};
    }
    ASSERT_TRUE(succeeded(scene.set_particles(emitter, particles)));
    const rhi::CommandList& list = record();
    ASSERT_THAT(list.passes().back().draws, testing::SizeIs(1));
    const rhi::Draw draw = list.passes().back().draws.front();
    ASSERT_EQ(draw.instances, count);
    std::ranges::sort(particles, {},
                      [](const Particle& it) { return std::pair(it.position.z, it.cell); });
    const auto wanted = std::as_bytes(std::span(particles));
    EXPECT_TRUE(std::ranges::equal(list.frame_data().subspan(draw.streams[1].offset, wanted.size()),
                                   wanted))
        << count;
  }
}

TEST_F(Recording, MovingParticlesBuildAndAllocateNothing) {
  ASSERT_TRUE(succeeded(scene.set_particles(emitter, {})));
  EXPECT_TRUE(record().draws().empty());
  std::vector<Particle> particles(1000);
  particles[7].position.z = std::numeric_limits<float>::quiet_NaN();
  std::uint64_t before = 0;
  for (int frame = 0; frame < 6; ++frame) {
    if (frame == 3) before = allocations_on_this_thread();
    particles[frame].position.x = 1;
    ASSERT_TRUE(scene.set_particles(emitter, particles));
    const auto& changes = record().changes();
    ASSERT_TRUE(!changes || changes->pipelines.empty());
  }
  EXPECT_EQ(allocations_on_this_thread(), before);
}

TEST_F(Recording, OnlyAChangeAsksForAFrame) {
  const Node square = scene.spawn(make_square({}));
  DynamicTexture texture = texture_of(1, {{1, 2, 3}});
  std::vector<Particle> particles(3);
  ShaderMaterial code{.shader = &shaders::probe, .textures = {texture}};
  Image image = image_of(1, {{1, 2, 3}});
  const auto set_all = [&] {
    return scene.set_particles(emitter, particles) && scene.set_shader(square, "paint", code) &&
           texture.update(image);
  };
  for (const auto& change : std::vector<std::function<void()>>{
           [] {}, [&] { particles[2].size = 2; }, [&] { code.parameters[3][1] = 1; },
           [&] { image.rgba[0] = 9; }, [&] { particles.clear(); }}) {
    change();
    ASSERT_TRUE(set_all());
    EXPECT_TRUE(takes_frame());
    ASSERT_TRUE(set_all());
    EXPECT_FALSE(takes_frame());
  }
  ASSERT_TRUE(succeeded(scene.set_mesh(square, {})));
  EXPECT_TRUE(takes_frame());
}

TEST_F(Recording, BadInputIsRefusedAndChangesNothing) {
  using enum ErrorCode;
  const Node square = scene.spawn(make_square({}));
  DynamicTexture texture = texture_of(1, {{1, 2, 3}});
  record();
  const std::uint32_t past_the_end[] = {0, 1, 3};
  EXPECT_TRUE(failed_with(scene.set_particles({}, {}), InvalidArgument, "gone"));
  EXPECT_TRUE(failed_with(scene.set_particles(emitter, {}, {.rows = 0}), InvalidArgument, "rows"));
  EXPECT_TRUE(failed_with(scene.set_mesh(emitter, {}), InvalidArgument, "model"));
  EXPECT_TRUE(failed_with(scene.set_mesh(square, {}, 1), InvalidArgument, "no part 1"));
  EXPECT_TRUE(failed_with(scene.set_mesh(square, {.positions = kLeftHalf, .indices = past_the_end}),
                          InvalidArgument, "index"));
  EXPECT_TRUE(failed_with(scene.set_texture(square, "pant", texture), NotFound, "'paint'"));
  EXPECT_TRUE(failed_with(scene.set_shader(square, "paint", {.reach = -1}), InvalidArgument));
  constexpr float kNan = std::numeric_limits<float>::quiet_NaN();
  ShaderMaterial code;
  code.parameters[7][3] = kNan;
  EXPECT_TRUE(failed_with(scene.set_shader(square, "paint", code), InvalidArgument, "parameter"));
  EXPECT_TRUE(failed_with(scene.set_particles(emitter, {}, {.aspect = kNan}), InvalidArgument));
  EXPECT_TRUE(failed_with(texture.update({{2, 2}, {0, 0, 0, 0}}), InvalidArgument, "4 bytes"));
  EXPECT_TRUE(failed_with(texture.update({{4097, 1}}), TooLarge, "4096"));
  EXPECT_TRUE(failed_with(DynamicTexture().update({}), InvalidArgument));
  EXPECT_EQ(texture.size(), (Size{1, 1}));
  EXPECT_FALSE(needs_frame(scene));

  const std::vector<Particle> most(Scene::kMaxParticles / 2 + 1);
  ASSERT_TRUE(succeeded(scene.set_particles(emitter, most)));
  EXPECT_TRUE(failed_with(scene.set_particles(square, most), TooLarge, "1000000"));
  scene.remove(emitter);
  EXPECT_TRUE(succeeded(scene.set_particles(square, most)));
}

}  // namespace
}  // namespace reprise::test
