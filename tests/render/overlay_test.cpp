#include "reprise/overlay.h"

#include <limits>
#include <numbers>
#include <set>

#include "render/pixels.h"
#include "render/studio.h"
#include "scene/frame_access.h"
#include "support/expect_result.h"
#include "support/paths.h"

namespace reprise::test {
namespace {

// From Debian's fonts-dejavu-core.
constexpr const char* kFontPath = "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf";

bool inked(Pixel pixel) { return pixel.a > 0; }

void show_score(Overlay& overlay, Size view, const Sprite& coin) {
  overlay.clear();
  overlay.quad({0, 0, static_cast<float>(view.width), 40}, {0, 0, 0, 0.5F});
  overlay.image(coin, {8, 8, 24, 24});
  overlay.text("Score: 120", view.width - 8, 5, {.size = 24, .align = Overlay::Align::Right});
}

class OverlayTest : public testing::TestWithParam<GpuBackend> {
 protected:
  OverlayTest() { scene.set_background({0, 0, 0, 0}); }

  const Image& draw() { return studio.draw(scene, {160, 64}); }

  Studio studio{GetParam()};
  Scene scene;
  Overlay& overlay = scene.overlay();
};

TEST_P(OverlayTest, QuadsCoverTheirPixelsInOrderAndOverTheScene) {
  overlay.quad({10, 4, 20, 8}, srgb(0xFF8000));
  overlay.quad({20, 4, 20, 8}, {0, 0, 1, 0.5F});
  overlay.quad({std::numeric_limits<float>::quiet_NaN(), 0, 9, 9}, {});
  const Image& image = draw();
  EXPECT_EQ(count_pixels(image, inked), 30 * 8);
  EXPECT_TRUE(near(pixel_at(image, 10, 4), {255, 128, 0}));
  EXPECT_TRUE(near(pixel_at(image, 29, 11), {127, 64, 128}));
  EXPECT_TRUE(near(pixel_at(image, 39, 11), {0, 0, 128, 128}));

  scene.spawn(make_square({.unlit = true}));
  overlay.quad({78, 30, 4, 4}, {0, 1, 0});
  EXPECT_TRUE(near(pixel_at(draw(), 80, 32), {0, 255, 0}));
  EXPECT_TRUE(near(pixel_at(image, 84, 32), {255, 255, 255}));
}

TEST_P(OverlayTest, SpritesAreCroppedTintedTurnedAndFreed) {
  const Image pixels{{2, 2}, {255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 255, 99, 99, 99, 99}};
  {
    const Result<Sprite> sprite = Sprite::from_image(pixels);
    ASSERT_TRUE(succeeded(sprite));
    overlay.image(*sprite, {0, 0, 2, 2});
    overlay.image(*sprite, {4, 0, 1, 1}, {.source = {1, 0, 1, 1}, .tint = srgb(0xFF80FF)});
    overlay.image(*sprite, {8, 0, 2, 2}, {.rotation = std::numbers::pi_v<float> / 2});
    overlay.image(*sprite, {12, 0, 1, 1});
  }
  const Image& image = draw();
  EXPECT_TRUE(near(pixel_at(image, 0, 0), {255, 0, 0}));
  EXPECT_TRUE(near(pixel_at(image, 1, 1), {99, 99, 99, 99}));
  EXPECT_TRUE(near(pixel_at(image, 4, 0), {0, 128, 0}));
  EXPECT_TRUE(near(pixel_at(image, 9, 0), {255, 0, 0}));
  EXPECT_TRUE(near(pixel_at(image, 12, 0), {89, 89, 89, 216}));

  const std::uint64_t before = studio.memory().textures;
  overlay.clear();
  draw();
  EXPECT_LT(studio.memory().textures, before);
}

TEST_P(OverlayTest, APictureFileKeepsItsTransparency) {
  const TempDir folder;
  write_png({{2, 1}, {200, 100, 0, 128, 255, 255, 255, 0}}, folder / "straight.png");
  const Result<Sprite> sprite = Sprite::load(Bytes::own(read_file(folder / "straight.png")));
  ASSERT_TRUE(succeeded(sprite));
  EXPECT_EQ(sprite->size(), (Size{2, 1}));
  overlay.image(*sprite, {0, 0, 2, 1});
  EXPECT_TRUE(near(pixel_at(draw(), 0, 0), {100, 50, 0, 128}));
  EXPECT_TRUE(near(pixel_at(draw(), 1, 0), {0, 0, 0, 0}));
}

TEST_P(OverlayTest, TextFillsWhatMeasureSays) {
  const Result<Font> file = Font::load(Bytes::own(read_file(kFontPath)));
  ASSERT_TRUE(succeeded(file));
  for (const Font& font : {Font(), *file}) {
    for (const auto align : {Overlay::Align::Left, Overlay::Align::Center, Overlay::Align::Right}) {
      const Overlay::TextStyle style{.size = 20, .align = align, .font = font};
      overlay.clear();
      overlay.text("Hügel\nok", 80, 4, style);
      const Overlay::Rect box = overlay.measure("Hügel\nok", style);
      const Area area{static_cast<int>(80 + box.x), 4, static_cast<int>(81 + box.x + box.width),
                      static_cast<int>(5 + box.height)};
      const Image& image = draw();
      EXPECT_EQ(count_pixels(image, area, inked), count_pixels(image, inked));
      EXPECT_GT(count_pixels(image, {area.left, 4, area.left + 4, 28}, inked), 10);
      EXPECT_GT(count_pixels(image, {area.right - 5, 4, area.right, 28}, inked), 0);
      EXPECT_GT(count_pixels(image, {0, 32, 160, 64}, inked), 60);
    }
  }
}

TEST_P(OverlayTest, ShownTextSurvivesAFullAtlas) {
  const Result<Sprite> coin = Sprite::from_image({{1, 1}, {255, 200, 0, 255}});
  ASSERT_TRUE(succeeded(coin));
  show_score(overlay, {160, 64}, *coin);
  const Image before = draw();
  for (const float size : {96, 128, 192, 256}) {
    for (char letter = '!'; letter <= '~'; ++letter) overlay.text({&letter, 1}, 999, 0, {size});
  }
  EXPECT_EQ(draw(), before);
  show_score(overlay, {160, 64}, *coin);
  EXPECT_EQ(draw(), before);
}

ON_BOTH_BACK_ENDS(OverlayTest);

TEST(BuiltinFontTest, EachCharacterLooksLikeNoOther) {
  Studio studio(GpuBackend::Gles);
  Scene scene;
  const auto picture = [&](const std::string& text) {
    scene.overlay().clear();
    scene.overlay().text(text, 2, 0, {.size = 24});
    return studio.draw(scene, {32, 32}).rgba;
  };
  std::set seen = {picture("語")};
  for (char letter = ' '; letter <= '~'; ++letter) {
    EXPECT_TRUE(seen.insert(picture({letter})).second) << letter;
  }
  for (int last = 0x80; last <= 0xBF; ++last) {
    const std::string letter = {'\xC3', static_cast<char>(last)};
    EXPECT_TRUE(seen.insert(picture(letter)).second) << letter;
  }
  EXPECT_EQ(picture("\xEF\xBB\xBFi\r\n"), picture("i"));
  for (const char* broken : {"\xFF", "\x80", "\xE2\x82"}) EXPECT_EQ(picture(broken), picture("語"));
}

TEST(OverlayChangeTest, OnlyOtherContentsAskForAFrame) {
  Studio studio(GpuBackend::Null);
  Scene scene;
  const auto show = [&](const char* text) {
    scene.overlay().clear();
    scene.overlay().text(text, 0, 0, {});
    const bool needed = needs_frame(scene);
    studio.record(scene, {8, 8});
    return needed;
  };
  EXPECT_TRUE(show("1"));
  EXPECT_FALSE(show("1"));
  EXPECT_TRUE(show("2"));
  EXPECT_TRUE(show(""));
}

TEST(OverlayInputTest, BadFontsAndSpritesNameTheCause) {
  const auto font = [](std::string bytes) { return Font::load(Bytes::own(std::move(bytes))); };
  EXPECT_TRUE(failed_with(font(""), ErrorCode::BadData, "empty"));
  EXPECT_TRUE(failed_with(font("This is a text file, not a font."), ErrorCode::BadData, "not a"));
  EXPECT_TRUE(failed_with(font("wOF2 and so on"), ErrorCode::Unsupported, "WOFF"));
  const std::string whole = read_file(kFontPath);
  for (const std::size_t length : {std::size_t{16}, std::size_t{400}, whole.size() / 2}) {
    EXPECT_TRUE(failed_with(font(whole.substr(0, length)), ErrorCode::BadData, "truncated"));
  }
  EXPECT_TRUE(failed_with(Sprite::load(Bytes::own(whole)), ErrorCode::BadData, "not a PNG"));
  EXPECT_TRUE(failed_with(Sprite::from_image({}), ErrorCode::InvalidArgument));
  EXPECT_TRUE(failed_with(Sprite::from_image({{2, 2}, {1, 2, 3}}), ErrorCode::InvalidArgument));
  EXPECT_TRUE(failed_with(Sprite::from_image({{5000, 1}}), ErrorCode::TooLarge, "4096"));
}

}  // namespace
}  // namespace reprise::test
