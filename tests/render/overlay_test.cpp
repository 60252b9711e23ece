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

TEST_P(OverlayTest, ACellOfAnAtlasShowsNothingOfItsNeighbours) {
  // The cell and the sprite fit no power of two.
  Image atlas{{75, 61}};
  for (int pixel = 0; pixel < 75 * 61; ++pixel) {
    const bool inside = pixel % 75 >= 13 && pixel % 75 < 50 && pixel / 75 >= 9 && pixel / 75 < 47;
    const std::uint8_t green = inside ? 255 : 0;
    atlas.rgba.insert(atlas.rgba.end(), {static_cast<std::uint8_t>(255 - green), green, 0, 255});
  }
  const Sprite sprite = *Sprite::from_image(atlas);
  for (const auto filter : {Overlay::Filter::Linear, Overlay::Filter::Nearest}) {
    overlay.clear();
    float x = 0.3F;
    for (const float side : {1.5F, 2.7F, 5.0F, 11.0F, 26.0F, 55.0F}) {
      overlay.image(
          sprite, {x, 1.6F, side, side},
          {.source = {13, 9, 37, 38}, .rotation = side < 20 ? 0.3F : 0, .filter = filter});
      x += side + 2;
    }
    overlay.image(sprite, {x, 0, 40, 60}, {.source = {50, 9, -2, 1}, .filter = filter});
    const Image& image = draw();
    EXPECT_GT(count_pixels(image, [](Pixel pixel) { return pixel.g == 255; }), 6000);
    EXPECT_EQ(count_pixels(image, [](Pixel pixel) { return pixel.r > 1; }), 0);
  }
}

TEST_P(OverlayTest, APartIsSmoothedUnlessItAsksForTheNearestPixel) {
  Image stripes{{64, 64}};
  for (int pixel = 0; pixel < 64 * 64; ++pixel) {
    const std::uint8_t level = pixel % 2 == 0 ? 0 : 255;
    stripes.rgba.insert(stripes.rgba.end(), {level, level, level, 255});
  }
  const Sprite sprite = *Sprite::from_image(stripes);
  const auto is_grey = [](Pixel pixel) { return pixel.r > 0 && pixel.r < 255; };
  overlay.image(sprite, {0, 0, 9, 9}, {.source = {3, 3, 50, 50}});
  EXPECT_EQ(count_pixels(draw(), [](Pixel pixel) { return std::abs(pixel.r - 128) < 3; }), 81);
  overlay.clear();
  overlay.image(sprite, {0, 0, 20, 20},
                {.source = {2, 2, 2, 2}, .filter = Overlay::Filter::Nearest});
  overlay.image(sprite, {30, 0, 100, 50}, {.filter = Overlay::Filter::Nearest});
  const Image& image = draw();
  EXPECT_EQ(count_pixels(image, is_grey), 0);
  EXPECT_TRUE(near(pixel_at(image, 9, 5), {0, 0, 0}));
  EXPECT_TRUE(near(pixel_at(image, 10, 5), {255, 255, 255}));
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

TEST_P(OverlayTest, AClipLeavesWhatIsInsideItAsItWas) {
  const Sprite sprite = *Sprite::from_image({{2, 1}, {255, 0, 0, 255, 0, 0, 255, 255}});
  const auto add_all = [&] {
    overlay.quad({0, 0, 160, 64}, {0, 1, 0, 0.5F});
    overlay.image(sprite, {10, 5, 60, 40}, {.rotation = 0.4F});
    overlay.text("Clipped text", 20, 10, {.size = 28});
    const Overlay::Vertex corners[] = {
        {60, -20, 0, 0, {255, 0, 0, 200}}, {170, 30}, {70, 90, 1, 0}};
    overlay.triangles(corners, std::array<std::uint16_t, 3>{0, 1, 2}, sprite);
  };
  add_all();
  const Image whole = draw();
  overlay.clear();
  overlay.push_clip({30.2F, 0, 200, 40});
  overlay.push_clip({0, 12, 110, 99});
  add_all();
  overlay.push_clip({120, 0, 9, 99});
  add_all();
  for (int i = 0; i < 4; ++i) overlay.pop_clip();
  overlay.quad({0, 0, 1, 1}, {});
  const Image& image = draw();
  EXPECT_EQ(count_pixels(image, inked), 80 * 28 + 1);
  int changed = 0;
  for (int y = 12; y < 40; ++y) {
    for (int x = 30; x < 110; ++x)
      changed += near(pixel_at(image, x, y), pixel_at(whole, x, y), 5) ? 0 : 1;
  }
  EXPECT_LE(changed, 3) << "a cut edge may snap to another pixel's side";
}

TEST_P(OverlayTest, NineSlicesKeepTheirBordersAndLeaveNoSeam) {
  Image frame{{5, 5}};
  for (int pixel = 0; pixel < 25; ++pixel) {
    const auto band = [](int at) -> std::uint8_t { return at < 1 ? 0 : (at < 3 ? 100 : 200); };
    frame.rgba.insert(frame.rgba.end(), {band(pixel % 5), band(pixel / 5), 0, 255});
  }
  const Sprite sprite = *Sprite::from_image(frame);
  const Overlay::NineSliceStyle style{1, 1, 2, 2, 3, {}, {1, 1, 1, 1}};
  overlay.nine_slice(sprite, {10.3F, 4.4F, 100, 50}, style);
  const Image& image = draw();
  const auto count = [&](int r, int g) {
    return count_pixels(image, [&](Pixel pixel) { return distance(pixel, {r, g, 0}) <= 1; });
  };
  EXPECT_EQ(count_pixels(image, inked), 100 * 50);
  EXPECT_EQ(count(0, 0), 3 * 3);
  EXPECT_EQ(count(100, 0), 91 * 3);
  EXPECT_EQ(count(100, 100), 91 * 41);
  EXPECT_EQ(count(200, 100), 6 * 41);
  EXPECT_EQ(count(200, 200), 6 * 6);

  overlay.clear();
  overlay.nine_slice(sprite, {0, 0, 6, 3}, style);
  EXPECT_EQ(count_pixels(draw(), inked), 6 * 3);
  EXPECT_EQ(count(200, 200), 4 * 2) << "borders that do not fit shrink alike";
}

TEST_P(OverlayTest, TrianglesTakeTheirColoursTheirSpriteAndTheirTurn) {
  const Sprite sprite = *Sprite::from_image({{2, 1}, {255, 255, 0, 255, 0, 255, 255, 255}});
  const std::array<std::uint8_t, 4> color{200, 100, 50, 128};
  const Overlay::Vertex corners[] = {
      {0, 0, 0, 0, color}, {20, 0, 1, 0, color}, {0, 10, 0, 1, color}, {20, 10, 1, 1, color}};
  overlay.quad({0, 8, 20, 2}, {0, 0, 0});
  EXPECT_TRUE(overlay.triangles(corners, std::array<std::uint32_t, 6>{0, 1, 2, 1, 2, 3}, sprite,
                                Overlay::Filter::Nearest));
  overlay.quad({0, 0, 20, 2}, {});
  EXPECT_FALSE(overlay.triangles(corners, std::array<std::uint16_t, 6>{0, 1, 2, 1, 2, 4}));
  EXPECT_FALSE(overlay.triangles(corners, std::array<std::uint16_t, 4>{0, 1, 2, 1}));
  EXPECT_TRUE(failed_with(overlay.status(), ErrorCode::InvalidArgument, "three indices"));
  const Image& image = draw();
  EXPECT_EQ(count_pixels(image, inked), 200);
  EXPECT_TRUE(near(pixel_at(image, 9, 5), {100, 50, 0, 128}));
  EXPECT_TRUE(near(pixel_at(image, 10, 5), {0, 50, 25, 128}));
  EXPECT_TRUE(near(pixel_at(image, 9, 9), {100, 50, 0}));
  EXPECT_TRUE(near(pixel_at(image, 9, 1), {255, 255, 255}));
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
  std::set seen = {picture("\uFFFD")};
  for (char letter = ' '; letter <= '~'; ++letter) {
    EXPECT_TRUE(seen.insert(picture({letter})).second) << letter;
  }
  for (int last = 0x80; last <= 0xBF; ++last) {
    const std::string letter = {'\xC3', static_cast<char>(last)};
    EXPECT_TRUE(seen.insert(picture(letter)).second) << letter;
  }
  EXPECT_EQ(picture("\xEF\xBB\xBFi\r\n"), picture("i"));
  for (const char* broken : {"\xFF", "\x80", "\xE2\x82"})
    EXPECT_EQ(picture(broken), picture("\uFFFD"));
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

TEST(OverlayLimitTest, WhatPassesTheLimitIsRefusedWholeAndTheRestStays) {
  Scene scene;
  Overlay& overlay = scene.overlay();
  EXPECT_TRUE(overlay.quad({0, 0, 4, 4}, {}));
  EXPECT_FALSE(overlay.text(std::string(3'000'000, 'x'), 0, 0, {}));
  EXPECT_TRUE(failed_with(overlay.status(), ErrorCode::TooLarge, "1 MiB of text"));
  EXPECT_FALSE(overlay.text(std::string(140'000, 'x'), 0, 0, {.outline = 1}));
  EXPECT_TRUE(failed_with(overlay.status(), ErrorCode::TooLarge, "at most 262144"));
  int added = 1;
  while (overlay.quad({added % 2 == 0 ? -9.0F : 99.0F, 0, 4, 4}, {})) ++added;
  EXPECT_EQ(added, Overlay::kMaxItems);

  Snapshot snapshot;
  capture(scene, {64, 64}, snapshot);
  EXPECT_EQ(snapshot.overlay.quads.size(), 1U) << "what is out of view goes no further";
  overlay.clear();
  EXPECT_TRUE(succeeded(overlay.status()));
  EXPECT_TRUE(overlay.text("room again", 0, 0, {}));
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
  for (const int index : {-1, 1}) {
    EXPECT_TRUE(
        failed_with(Font::load(Bytes::own(whole), index), ErrorCode::InvalidArgument, "index"));
  }
  EXPECT_TRUE(failed_with(Sprite::load(Bytes::own(whole)), ErrorCode::BadData, "not a PNG"));
  EXPECT_TRUE(failed_with(Sprite::from_image({}), ErrorCode::InvalidArgument));
  EXPECT_TRUE(failed_with(Sprite::from_image({{2, 2}, {1, 2, 3}}), ErrorCode::InvalidArgument));
  EXPECT_TRUE(failed_with(Sprite::from_image({{5000, 1}}), ErrorCode::TooLarge, "4096"));
}

}  // namespace
}  // namespace reprise::test
