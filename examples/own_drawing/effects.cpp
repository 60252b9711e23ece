// A burning flag with its own shader, sparks, a sheet of water that is a changing mesh, and a
// screen that is a changing texture.

#include <reprise/app.h>
#include <reprise/scene.h>

#include <cmath>
#include <cstdint>
#include <random>
#include <vector>

#include "flag.shader.h"

using namespace reprise;

namespace {

constexpr int kSide = 24;  // Of a sheet in points, and of a picture in pixels.

// A square from (0, 0) to (1, 1) that faces +Z.
struct Sheet {
  Sheet() {
    for (std::uint32_t at = 0; at < kSide * kSide; ++at) {
      const std::uint32_t row = at / kSide;
      const Vec2 uv{static_cast<float>(at % kSide) / (kSide - 1),
                    static_cast<float>(row) / (kSide - 1)};
      positions.push_back({uv.x, 1 - uv.y, 0});
      normals.push_back({0, 0, 1});
      uvs.push_back(uv);
      if (uv.x == 1 || uv.y == 1) continue;
      indices.insert(indices.end(), {at, at + kSide, at + 1, at + 1, at + kSide, at + kSide + 1});
    }
  }

  MeshDesc mesh(const Material& material = {}) const {
    return {positions, normals, uvs, {}, indices, "paint", material};
  }

  std::vector<Vec3> positions;
  std::vector<Vec3> normals;
  std::vector<Vec2> uvs;
  std::vector<std::uint32_t> indices;
};

class Effects : public App {
  Result<> start() override {
    Scene& scene = engine().view().scene();
    const Node camera = scene.add_node({}, {{0, 2.2F, 5.5F}, facing({0, -0.22F, -1})});
    scene.set_camera(camera, Camera{});
    scene.use_camera(camera);
    scene.set_light(scene.add_node({}, {.rotation = facing({0.3F, -1, 0.8F})}),
                    Light{.casts_shadow = true});

    const auto model = make_model(Sheet().mesh({.double_sided = true}));
    if (!model) return model.error();
    const auto add = [&](const Transform& place, const Material& material) {
      const Node node = scene.spawn(*model);
      scene.set_transform(node, place);
      (void)scene.set_material(node, "paint", material);
      return node;
    };
    flag_ = add({{-2.2F, 1, 0}, {}, {2, 1.2F, 1}},
                {.base_color = srgb(0xD03040), .double_sided = true});
    water_ = add({{-3, 0, 2}, axis_angle({1, 0, 0}, -1.5708F), {6, 4, 1}},
                 {.base_color = srgb(0x2060A0), .roughness = 0.45F});
    const Node screen = add({{1.2F, 0.9F, 0}, {}, {1.3F, 1.3F, 1}}, {.unlit = true});
    emitter_ = scene.add_node({}, {.position = {0.4F, 0, 0.8F}});

    Image noise = picture_;
    std::minstd_rand random(1);  // NOLINT(bugprone-random-generator-seed)
    for (std::uint8_t& byte : noise.rgba) byte = static_cast<std::uint8_t>(random() >> 8U);
    const auto made_noise = DynamicTexture::make(noise, {.is_color = false});
    const auto made_screen = DynamicTexture::make(picture_, {.smooth = false});
    if (!made_noise || !made_screen) return (made_noise ? made_screen : made_noise).error();
    noise_ = *made_noise;
    screen_ = *made_screen;
    return scene.set_texture(screen, "paint", screen_);
  }

  void tick(float seconds) override {
    time_ += seconds;
    Scene& scene = engine().view().scene();
    for (const Result<>& result : {throw_sparks(scene), ripple(scene), paint(), burn(scene)}) {
      if (!result) engine().log().error(result.error().message);
    }
  }

  void quit() override { noise_ = screen_ = {}; }

  Result<> throw_sparks(Scene& scene) {
    float index = 0;
    for (Particle& spark : sparks_) {
      const float age = std::fmod(time_ * 0.6F + ++index * 0.618034F, 1.0F);
      const float spread = 0.7F * age * std::sin(index * 12.9898F);
      spark.position = {spread * std::cos(index), age * (7 - 6 * age), spread * std::sin(index)};
      spark.size = 0.06F;
      spark.color = {1, 0.35F - 0.3F * age, 0.04F, 1 - age};
    }
    return scene.set_particles(emitter_, sparks_, {.blend = ParticleBlend::Additive});
  }

  Result<> ripple(Scene& scene) {
    for (std::size_t i = 0; i < sheet_.positions.size(); ++i) {
      const float phase = 18 * sheet_.positions[i].x - 2 * time_;
      sheet_.positions[i].z = 0.08F * std::sin(phase);
      sheet_.normals[i] = {-18 * 0.08F * std::cos(phase), 0, 1};
    }
    return scene.set_mesh(water_, sheet_.mesh());
  }

  Result<> paint() {
    for (std::size_t at = 0; at < picture_.rgba.size(); ++at) {
      const Vec2 uv = sheet_.uvs[at / 4];
      const float wave = std::sin(9 * uv.x * uv.y + 3 * time_ + 2 * static_cast<float>(at % 4));
      if (at % 4 < 3) picture_.rgba[at] = static_cast<std::uint8_t>(128 + 120 * wave);
    }
    return screen_.update(picture_);
  }

  Result<> burn(Scene& scene) {
    ShaderMaterial code{.shader = &shaders::flag, .textures = {noise_}, .reach = 0.15F};
    code.parameters[0] = {time_, 0.4F + 0.3F * std::sin(time_)};
    return scene.set_shader(flag_, "paint", code);
  }

  float time_ = 0;
  Node flag_;
  Node water_;
  Node emitter_;
  Sheet sheet_;
  Image picture_{{kSide, kSide}, std::vector<std::uint8_t>(std::size_t{4} * kSide * kSide, 255)};
  DynamicTexture noise_;
  DynamicTexture screen_;
  std::vector<Particle> sparks_ = std::vector<Particle>(3000);
};

}  // namespace

REPRISE_APP(Effects)
