// Text as the GPU draws it, against Pango, which has its own choice of fonts, its own line
// breaking, FriBidi and cairo. The pictures stay in the build folder, under tests/text.
#include <algorithm>
#include <climits>
#include <cmath>

#include "render/pixels.h"
#include "render/studio.h"
#include "support/process.h"
#include "text/fonts.h"
#include "text/read_png.h"

namespace reprise::test {
namespace {

constexpr int kSize = 40;

Image drawn_by_pango(const std::string& string, const std::string& families,
                     const std::vector<std::string>& more = {}) {
  const TempDir folder;
  std::vector<std::string> command = {"pango-view",
                                      "-q",
                                      "--pixels",
                                      "--font=" + families + ", " + std::to_string(kSize),
                                      "--hinting=none",
                                      "--hint-metrics=off",
                                      "--subpixel-positions",
                                      "--antialias=gray",
                                      "--background=transparent",
                                      "--foreground=white",
                                      "--text=" + string,
                                      "--output=" + folder / "out.png"};
  command.insert(command.end(), more.begin(), more.end());
  const Finished finished = run(command, {"LC_ALL=C.UTF-8"});
  EXPECT_EQ(finished.status, 0) << finished.err;
  return read_png(folder / "out.png");
}

// Some versions round a font's own up.
float pangos_line_height(const std::string& family) {
  const int of_one = drawn_by_pango("H", family).size.height;
  const int of_nine = drawn_by_pango("H\nH\nH\nH\nH\nH\nH\nH\nH", family).size.height;
  return static_cast<float>(of_nine - of_one) / 8;
}

Area ink_of(const Image& image) {
  Area ink{INT_MAX, INT_MAX, 0, 0};
  for (int y = 0; y < image.size.height; ++y) {
    for (int x = 0; x < image.size.width; ++x) {
      if (pixel_at(image, x, y).a < 100) continue;
      ink = {std::min(ink.left, x), std::min(ink.top, y), std::max(ink.right, x + 1), y + 1};
    }
  }
  return ink;
}

// With the ink's corners laid together, the most by which a square of 6 pixels differs in its mean,
// from 0 to 255. A dot or a mark that is out of place shows, and a shift by part of a pixel does
// not.
int worst_difference(const Image& a, const Image& b) {
  constexpr int kSide = 6;
  const auto sum = [](const Image& image, int left, int top) {
    std::array<int, 4> total{};
    for (int y = std::max(top, 0); y < std::min(top + kSide, image.size.height); ++y) {
      for (int x = std::max(left, 0); x < std::min(left + kSide, image.size.width); ++x) {
        const std::uint8_t* pixel = image.rgba.data() + (y * image.size.width + x) * 4;
        for (int c = 0; c < 4; ++c) total[c] += pixel[c];
      }
    }
    return Pixel{total[0], total[1], total[2], total[3]};
  };
  const Area p = ink_of(a);
  const Area q = ink_of(b);
  if (p.right == 0 || q.right == 0) return 255;
  int best = INT_MAX;
  for (int shift = 0; shift < 9; ++shift) {
    int worst = 0;
    for (int y = 0; y < std::max(p.bottom - p.top, q.bottom - q.top); y += kSide / 2) {
      for (int x = 0; x < std::max(p.right - p.left, q.right - q.left) && worst < best;
           x += kSide / 2) {
        worst = std::max(worst, distance(sum(a, p.left + x, p.top + y),
                                         sum(b, q.left + x + (shift + 1) % 3 - 1,
                                             q.top + y + (shift / 3 + 1) % 3 - 1)));
      }
    }
    best = std::min(best, worst);
  }
  return best / (kSide * kSide);
}

constexpr int kTolerance = 50;

void show_greeting(Overlay& overlay, const Font& title, const Font& arabic) {
  const Overlay::TextStyle style{.size = 32,
                                 .align = Overlay::Align::Start,
                                 .font = title.with_fallback(arabic),
                                 .wrap_width = 400,
                                 .outline = 2};
  overlay.text("مرحبا يا 李明 🎉", 20, 20, style);
}

class TextPixelTest : public testing::TestWithParam<GpuBackend> {
 protected:
  TextPixelTest() { scene.set_background({0, 0, 0, 0}); }

  Image draw(const std::string& string, const Overlay::TextStyle& style, int height = 90) {
    overlay.clear();
    EXPECT_TRUE(overlay.text(string, 10, 10, style));
    return studio.draw(scene, {640, height});
  }

  static void keep(const Image& image, const std::string& name) {
    write_png(image, build_path("tests/text/" + name + ".png"));
  }

  Studio studio{GetParam()};
  Scene scene;
  Overlay& overlay = scene.overlay();
};

TEST_P(TextPixelTest, EachScriptLooksAsPangoDrawsIt) {
  const struct {
    std::string name;
    const char* file;
    std::string family;
    std::string right;
    std::string wrong;  // A small fault, which the comparison must see.
  } rows[] = {
      {"arabic", kArabic, "Noto Naskh Arabic", "السَّلَامُ عَلَيْكُمْ، لا", "السَّلَامُ عَلِيْكُمْ، لا"},
      {"hindi", kHindi, "Noto Sans Devanagari", "नमस्ते क्षत्रिय कीर्ति हिन्दी",
       "नमस्ते क्षत्रिय कीति हिन्दी"},
      {"thai", kThai, "Noto Sans Thai", "น้ำที่ป่าปู่ญี่ปุ่นกตัญญู", "น้ำทีป่าปู่ญี่ปุ่นกตัญญู"},
      {"chinese", kChinese, "WenQuanYi Micro Hei", "李明的最高分：１２０。",
       "季明的最高分：１２０。"},
      {"mixed", "dejavu/DejaVuSans.ttf", "DejaVu Sans", "Hi مرحبا (12 abc) שלום 34!",
       "Hi \u202Dمرحبا (12 abc) שלום 34!"},
      {"right-to-left", "dejavu/DejaVuSans.ttf", "DejaVu Sans", "النقاط: 120 (Gem Run) شكرا!",
       "\u200Eالنقاط: 120 (Gem Run) شكرا!"},
      {"emoji", kEmoji, "Noto Color Emoji", "😀👍🏽🇯🇵👩‍🚀❤️1️⃣",
       "😀👍🇯🇵👩‍🚀❤️1️⃣"},
  };
  for (const auto& row : rows) {
    const Overlay::TextStyle style{.size = kSize, .font = font_of(row.file)};
    const Image pango = drawn_by_pango(row.right, row.family);
    const Image ours = draw(row.right, style);
    keep(pango, row.name + "-pango");
    keep(ours, row.name);
    EXPECT_LE(worst_difference(ours, pango), kTolerance) << row.name;
    EXPECT_GT(worst_difference(draw(row.wrong, style), pango), kTolerance) << row.name;
  }
}

TEST_P(TextPixelTest, WrappedLinesLieAsPangoLaysThem) {
  const struct {
    std::string name;
    const char* file;
    std::string family;
    std::string string;
  } rows[] = {
      {"wrapped-chinese", kChinese, "WenQuanYi Micro Hei",
       "收集所有的宝石，躲开「岩石」。再来一次！"},
      {"wrapped-mixed", "dejavu/DejaVuSans.ttf", "DejaVu Sans",
       "اجمع كل الجواهر في Gem Run Two وتجنب الصخور."},
  };
  for (const auto& row : rows) {
    Overlay::TextStyle style{kSize, {}, Overlay::Align::Start, font_of(row.file), 300};
    style.line_spacing = pangos_line_height(row.family) / overlay.measure("", style).height;
    const Image pango = drawn_by_pango(row.string, row.family, {"--width=300", "--wrap=word"});
    const Image ours = draw(row.string, style, 240);
    keep(pango, row.name + "-pango");
    keep(ours, row.name);
    EXPECT_LE(worst_difference(ours, pango), kTolerance) << row.name;
    style.wrap_width = 400;
    EXPECT_GT(worst_difference(draw(row.string, style, 240), pango), kTolerance) << row.name;
  }
}

TEST_P(TextPixelTest, FallbackGoesThroughTheGamesFontsAndThenTheSystems) {
  const Font serif = font_of("noto/NotoSerifThai-Regular.ttf");
  const auto same = [&](const std::string& string, const Font& a, const Font& b) {
    return worst_difference(draw(string, {.size = kSize, .font = a}),
                            draw(string, {.size = kSize, .font = b})) < 5;
  };
  EXPECT_TRUE(same("ไทย", Font().with_fallback(serif).with_fallback(font_of(kThai)), serif));
  EXPECT_FALSE(same("ไทย", Font(), serif));
  EXPECT_TRUE(same("Karla", serif.with_fallback({}), {}));
  EXPECT_TRUE(same("😀🇯🇵", font_of(kLatin), font_of(kEmoji)));

  const Image box = draw("\U0010FFFD", {.size = kSize});
  for (const char* letter : {"س", "क", "ก", "李", "ש", "한", "😀"}) {
    EXPECT_GT(worst_difference(draw(letter, {.size = kSize}), box), kTolerance) << letter;
  }
  keep(draw("Score 李明 مرحبا नमस्ते สวัสดี 🎉", {.size = 36, .color = srgb(0xFFD040), .outline = 3}),
       "default");
}

TEST_P(TextPixelTest, AnOutlineLiesEvenlyAroundTheLettersAndFadesWithThem) {
  for (const float size : {40.0F, 100.0F}) {
    const Image plain = draw("oil", {.size = size}, 160);
    const Image outlined =
        draw("oil", {.size = size, .outline = 4, .outline_color = {1, 0, 0}}, 160);
    const Area in = ink_of(plain);
    const Area out = ink_of(outlined);
    for (const int gap :
         {in.left - out.left, in.top - out.top, out.right - in.right, out.bottom - in.bottom}) {
      EXPECT_NEAR(gap, 4, 1);
    }
    const auto is_white = [](Pixel pixel) { return pixel.g == 255; };
    EXPECT_EQ(count_pixels(outlined, is_white), count_pixels(plain, is_white));
    EXPECT_GT(count_pixels(outlined, [](Pixel pixel) { return distance(pixel, {255, 0, 0}) == 0; }),
              500);
  }
  EXPECT_EQ(ink_of(draw("oil", {.color = {1, 1, 1, 0}, .outline = 2})).right, 0);
}

TEST_P(TextPixelTest, EmojiKeepTheirColoursAndTakeTheTextsAlpha) {
  const Overlay::TextStyle style{.size = kSize, .color = {0, 0, 1, 0.5F}};
  const Pixel solid = pixel_at(draw("🟥", {.size = kSize}), 35, 35);
  EXPECT_GT(solid.r, 2 * solid.b);
  EXPECT_TRUE(
      near(pixel_at(draw("🟥", style), 35, 35), {solid.r / 2, solid.g / 2, solid.b / 2, 128}));
  const auto is_red = [](Pixel pixel) { return pixel.r > 50; };
  EXPECT_GT(count_pixels(draw("❤\uFE0F", style), is_red), 300) << "the page gets a second glyph";
  EXPECT_EQ(count_pixels(draw("❤", style), is_red), 0);
}

TEST_P(TextPixelTest, TheManualsGreetingKeepsToTheRightOfItsColumn) {
  show_greeting(overlay, {}, font_of(kArabic));
  EXPECT_NEAR(ink_of(studio.draw(scene, {640, 90})).right, 420, 3);
}

ON_BOTH_BACK_ENDS(TextPixelTest);

TEST(TextMeasureTest, BoxesAndCaretsFollowTheStyle) {
  const Overlay overlay;
  Overlay::TextStyle style{.size = 20, .align = Overlay::Align::Start, .wrap_width = 200};
  const Overlay::Rect word = overlay.measure("שלום", style);
  EXPECT_FLOAT_EQ(word.x + word.width, 200);
  EXPECT_FLOAT_EQ(overlay.caret("שלום", 0, style).x, 200);
  EXPECT_FLOAT_EQ(overlay.caret("שלום", 99, style).x, word.x);
  style.direction = Overlay::Direction::LeftToRight;
  EXPECT_EQ(overlay.measure("שלום", style).x, 0);
  style.line_spacing = 2;
  EXPECT_FLOAT_EQ(overlay.measure("a\nb", style).height, 75);
  EXPECT_EQ(overlay.caret("a\nb", 2, style), (Overlay::Rect{0, 50, 0, 25}));
  EXPECT_EQ(overlay.caret("", 0, style), (Overlay::Rect{0, 0, 0, 25}));
}

}  // namespace
}  // namespace reprise::test
