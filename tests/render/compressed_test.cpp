// KTX2 textures as a driver shows them. llvmpipe's OpenGL ES and SwiftShader decode ETC2 and ASTC
// themselves, and so check the transcoder; lavapipe has neither, and gets pixels.

#include <functional>
#include <numeric>

#include "render/stage.h"
#include "scene/images/decode_image.h"
#include "scene/images/ktx2.h"
#include "scene/images/texture_encodings.h"
#include "scene/ktx2_samples.h"
#include "support/paths.h"

namespace reprise::test {
namespace {

float decoded(float value) {
  return value <= 0.04045F ? value / 12.92F : std::pow((value + 0.055F) / 1.055F, 2.4F);
}

Texture sample(const std::string& name, bool srgb = true) {
  Job job;
  return decode_ktx2(job, Bytes::own(ktx2_sample(name)), srgb);
}

// As a GPU that has no ASTC would take it.
Texture as_etc2(const Texture& texture) {
  const EncodedLevels etc2 = encodings_of(texture).at(1);
  std::string blocks;
  for (const Blob& level : etc2.levels) blocks += level.read()->text();
  return {
      texture.width, texture.height, texture.levels, texture.srgb, Bytes::own(std::move(blocks)),
      etc2.encoding};
}

class CompressedTest : public Stage {
 protected:
  // On an unlit square that fills a view of the size of that level.
  Image show(const Texture& texture, int level = 0, AlphaMode mode = AlphaMode::Opaque) {
    const Image white{{1, 1}, {255, 255, 255, 255}};
    auto data = std::make_unique<ModelData>(
        ModelData::of(*make_square({.alpha_mode = mode, .unlit = true}, &white)));
    data->textures.at(0) = texture;
    data->materials.at(0).textures[kBaseColor].sampler = {
        TextureFilter::Nearest, TextureFilter::Nearest, MipFilter::Nearest};
    if (square_) scene.remove(square_);
    square_ = scene.spawn(ModelData::to_model(std::move(data)));
    const Size size = rhi::level_size({int(texture.width), int(texture.height)}, level);
    // A level of one row may stand for nearly twice the rows that the GPU reckons with.
    const float rows = size.height > 1 ? 1 : std::ldexp(texture.height, -level);
    scene.set_transform(square_, {.scale = {2.0F * size.width / size.height, 2 * rows, 1}});
    return studio.draw(scene, size);
  }

  static int worst(const Image& image, const std::function<Pixel(int, int)>& wanted) {
    int most = 0;
    for (int i = 0; i < image.size.width * image.size.height; ++i) {
      const int x = i % image.size.width, y = i / image.size.width;
      most = std::max(most, distance(pixel_at(image, x, y), wanted(x, y)));
    }
    return most;
  }

  bool has(TextureEncoding encoding) const {
    return encoding == TextureEncoding::Astc ? studio.capabilities().has_astc
                                             : studio.capabilities().has_etc2;
  }

 private:
  Node square_;
};

TEST_P(CompressedTest, EachKindShowsItsPictureAndItsAlpha) {
  for (const std::string name : {"etc1s", "etc1s-alpha", "uastc", "uastc-alpha", "uastc-plain"}) {
    std::vector<Texture> textures = {sample(name)};
    if (name.starts_with("uastc") && has(TextureEncoding::Etc2Rgb)) {
      textures.push_back(as_etc2(textures[0]));
    }
    for (const Texture& texture : textures) {
      SCOPED_TRACE(name + " as " + std::to_string(static_cast<int>(texture.encoding)));
      EXPECT_LE(worst(show(texture),
                      [](int x, int y) {
                        const auto [r, g, b, a] = sample_pixel(x, y, false);
                        return Pixel{r, g, b, a};
                      }),
                kSampleTolerance);
      const Image blended = show(texture, 0, AlphaMode::Blend);
      EXPECT_LE(worst(blended,
                      [&](int x, int y) {
                        Pixel pixel = pixel_at(blended, x, y);
                        pixel.a = sample_pixel(x, y, name.ends_with("alpha"))[3];
                        return pixel;
                      }),
                kSampleTolerance);
    }
  }
}

TEST_P(CompressedTest, EveryLevelIsWhatTheTranscoderMakesOfItInBothColourSpaces) {
  for (const char* name : {"etc1s", "etc1s-alpha", "uastc-alpha"}) {
    for (int i = 0; i < 10; ++i) {
      const int level = i / 2;
      const Texture texture = sample(name, i % 2 == 0);
      const Image image = show(texture, level);
      const Bytes bytes = *encodings_of(texture).back().levels.at(level).read();
      const std::span stored(reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size());
      ASSERT_EQ(stored.size(), image.rgba.size());
      for (std::size_t at = 0; at < stored.size(); at += at % 4 == 2 ? 2 : 1) {
        const float shown = texture.srgb ? image.rgba[at] : 255 * decoded(image.rgba[at] / 255.0F);
        ASSERT_NEAR(shown, stored[at], 2.5) << name << ", row " << i << ", byte " << at;
      }
    }
  }
}

TEST_P(CompressedTest, TakesItsTrueBytesAndComesBackAfterALoss) {
  for (const auto& [name, compressed] : {std::pair("etc1s", 320), {"uastc-alpha", 640}}) {
    const Texture texture = sample(name);
    const Image before = show(texture);
    studio.drop_context();
    EXPECT_EQ(studio.memory().textures, 0U);
    EXPECT_EQ(studio.draw(scene, before.size).rgba, before.rgba);
    const std::uint64_t with = studio.memory().textures;
    show({1, 1, 1, true, Bytes::own(std::string(4, '\0'))});
    studio.draw(scene, {1, 1});
    EXPECT_EQ(with - studio.memory().textures + 4,
              has(texture.encoding) ? compressed : 4 * (26 * 14 + 13 * 7 + 6 * 3 + 3 + 1));
  }
}

// Nineteen textures by Khronos's encoder, of both kinds.
TEST_P(CompressedTest, TheStainedGlassLampIsAsModelViewerShowsIt) {
  SKIP_WITHOUT_SHARED();
  const auto file = [](const char* name) { return Bytes::own(read_file(shared_path(name))); };
  scene.set_environment(
      {.map = *EnvironmentMap::load(file("fidelity/studio.hdr")), .sky = true, .shadows = false});
  scene.spawn(
      load(shared_path("fidelity/models/StainedGlassLamp/glTF-KTX-BasisU/StainedGlassLamp.gltf")));
  const Quat turn = axis_angle({0, 1, 0}, 25 * kPi / 180) * axis_angle({1, 0, 0}, -15 * kPi / 180);
  scene.set_transform(camera, {Vec3{0, 0.34445F, 0} + turn * Vec3{0, 0, 1.532F}, turn});
  scene.set_camera(camera, Camera{.fov_y = kPi / 6});
  constexpr int kSide = 384, kCell = 12;
  const Image& ours = studio.draw(scene, {kSide, kSide});
  Job job;
  const MipChain decoded = decode_image(job, file("fidelity/references/StainedGlassLamp.png"));
  const Image theirs{ours.size, {decoded.first_level().begin(), decoded.first_level().end()}};

  std::vector<int> distances;  // Between the means of cells that lie wholly on the lamp.
  for (int top = 0; top < kSide; top += kCell) {
    for (int left = 0; left < kSide; left += kCell) {
      Pixel sum{.a = 0};
      for (int i = 0; i < kCell * kCell; ++i) {
        const Pixel a = pixel_at(ours, left + i % kCell, top + i / kCell);
        const Pixel b = pixel_at(theirs, left + i % kCell, top + i / kCell);
        sum = {sum.r + a.r - b.r, sum.g + a.g - b.g, sum.b + a.b - b.b, sum.a + 255 - b.a};
      }
      if (sum.a == 0) distances.push_back(distance(sum, {.a = 0}) / (kCell * kCell));
    }
  }
  ASSERT_GT(distances.size(), 50U);
  EXPECT_LE(std::reduce(distances.begin(), distances.end()) / distances.size(), 12U);
}

ON_BOTH_BACK_ENDS(CompressedTest);

}  // namespace
}  // namespace reprise::test
