// Khronos's test models for the extensions, each checked as its README says to read it.

#include "render/stage.h"
#include "support/expect_result.h"
#include "support/paths.h"

namespace reprise::test {
namespace {

constexpr int kSide = 256;

class MaterialChartTest : public Stage {
 protected:
  void SetUp() override { SKIP_WITHOUT_SHARED(); }

  // From the front, with parallel rays, so that like parts look alike wherever they are.
  void show(const std::string& name, Vec3 middle, float height) {
    static const auto studio_light =
        *EnvironmentMap::load(Bytes::own(read_file(shared_path("fidelity/studio.hdr"))));
    scene.set_environment({.map = studio_light, .sky = true});
    scene.spawn(load(shared_path("fidelity/models/" + name + "/glTF-Binary/" + name + ".glb")));
    scene.set_position(camera, middle + Vec3{0, 0, 2 * height});
    scene.set_camera(camera, Camera{.ortho_height = height});
    image_ = studio.draw(scene, {kSide, kSide});
    middle_ = middle;
    scale_ = kSide / height;
  }

  // The pixels within `reach` of a point.
  std::vector<Pixel> patch(float x, float y, float reach) const {
    const int half = std::max(1L, std::lround(reach * scale_));
    const int left = std::lround(kSide / 2.0F + (x - middle_.x) * scale_) - half;
    const int top = std::lround(kSide / 2.0F - (y - middle_.y) * scale_) - half;
    std::vector<Pixel> pixels;
    pixels.reserve(4 * half * half);
    for (int i = 0; i < 4 * half * half; ++i)
      pixels.push_back(pixel_at(image_, left + i % (2 * half), top + i / (2 * half)));
    return pixels;
  }

  Pixel mean(float x, float y, float reach) const {
    const std::vector<Pixel> pixels = patch(x, y, reach);
    Pixel sum;
    for (const Pixel p : pixels) sum = {sum.r + p.r, sum.g + p.g, sum.b + p.b};
    const int count = pixels.size();
    return {sum.r / count, sum.g / count, sum.b / count};
  }

  // Of green.
  std::pair<int, int> range(float x, float y, float reach) const {
    const auto [least, most] = std::ranges::minmax(patch(x, y, reach), {}, &Pixel::g);
    return {least.g, most.g};
  }

  // The mean, between two patches.
  static int difference(const std::vector<Pixel>& a, const std::vector<Pixel>& b) {
    int sum = 0;
    for (std::size_t i = 0; i < a.size(); ++i) sum += distance(a[i], b[i]);
    return sum / static_cast<int>(a.size());
  }

 private:
  Image image_;
  Vec3 middle_;
  float scale_ = 0;
};

TEST_P(MaterialChartTest, EachColumnOfAttenuationIsOneShadeOfBlue) {
  show("AttenuationTest", {}, 16);
  int paler = 255;
  for (const float x : {-2.0F, 0.0F, 2.5F, 6.0F}) {
    const Pixel key = mean(x, 6, 0.2F);
    EXPECT_LT(key.r + key.g, 2 * paler) << x;
    paler = (key.r + key.g) / 2;
    for (const float y : {3.0F, 0.0F, -3.0F, -6.0F})
      EXPECT_TRUE(near(mean(x, y, 0.2F), key, 8)) << x << ", " << y;
  }
}

TEST_P(MaterialChartTest, SpecularTexturesMatchTheirFactors) {
  show("SpecularTest", {0.1F, 0, 0}, 0.88F);
  const auto ball = [&](int column, int row) {
    return mean(-0.115F + 0.11F * column, 0.33F - 0.11F * row, 0.03F);
  };
  EXPECT_TRUE(near(ball(0, 0), {0, 0, 0}, 0));
  for (const int row : {0, 2, 4}) {
    for (int column = 0; column < 5; ++column)
      EXPECT_TRUE(near(ball(column, row + 1), ball(column, row))) << column << ", " << row;
    EXPECT_GT(ball(4, row).g, ball(1, row).g + 5);
  }
  EXPECT_GT(ball(4, 4).g, ball(4, 4).b + 10) << "yellow";
  EXPECT_GT(ball(4, 6).g, 120) << "a mirror ball";
}

TEST_P(MaterialChartTest, TheCoatedColumnAddsTheCoatsHighlightsToTheBase) {
  show("ClearCoatTest", {}, 13.44F);  // Its cells are 40 pixels apart.
  for (const float y : {5.25F, 1.05F, -1.05F, -3.15F, -5.25F}) {
    const auto base = patch(-2.1F, y, 0.8F);
    const auto coated = patch(0, y, 0.8F);
    const auto coat = patch(2.1F, y, 0.8F);
    int highlights = 0;
    int added = 0;
    for (std::size_t i = 0; i < base.size(); ++i) {
      highlights += coat[i].g > 100 ? 1 : 0;
      added += coat[i].g > 100 && coated[i].g > base[i].g + 10 ? 1 : 0;
    }
    EXPECT_GT(highlights, 2) << y;
    EXPECT_GE(added, 0.8F * highlights) << y;
  }
}

TEST_P(MaterialChartTest, RoughGlassBlursButRoughAirDoesNot) {
  show("TransmissionRoughnessTest", {0.15F, 0, 0}, 1.1F);
  const auto contrast = [&](float x, float y) {
    return range(x, y, 0.03F).second - range(x, y, 0.03F).first;
  };
  EXPECT_GT(contrast(0.53F, -0.22F), 50);
  EXPECT_GT(contrast(-0.24F, 0), 50);
  EXPECT_LT(contrast(0.53F, 0), 20);
}

TEST_P(MaterialChartTest, AnisotropyShowsMostOnSmoothBallsAndNotOnTheRoughest) {
  show("AnisotropyStrengthTest", {0, 3, 0}, 8);
  EXPECT_GT(difference(patch(-3, 0, 0.25F), patch(-3, 6, 0.25F)), 15);
  EXPECT_LE(difference(patch(3, 0, 0.25F), patch(3, 6, 0.25F)), 1);
}

TEST_P(MaterialChartTest, AllInstancesAreDrawnAtOnce) {
  scene.spawn(
      load(shared_path("fidelity/models/SimpleInstancing/glTF-Binary/SimpleInstancing.glb")));
  scene.use_camera({});
  const rhi::CommandList& list = studio.record(scene, {32, 32});
  ASSERT_EQ(list.draws().size(), 1U);
  EXPECT_EQ(list.draws()[0].instances, 125U);
}

ON_BOTH_BACK_ENDS(MaterialChartTest);

}  // namespace
}  // namespace reprise::test
