#include <gtest/gtest.h>

#include <algorithm>
#include <new>
#include <numeric>
#include <random>

#include "builtin_font.h"
#include "reprise/overlay.h"
#include "support/allocation_counter.h"
#include "support/expect_result.h"
#include "support/paths.h"
#include "text/layout.h"
#include "text/read_png.h"

// A second reader, for fonts that are whole.
#define STBTT_STATIC
#define STB_TRUETYPE_IMPLEMENTATION
#include <stb_truetype.h>

namespace reprise::test {
namespace {

using text::GlyphBitmap;
using text::Typeface;

std::vector<text::SystemFont> no_system_fonts(std::string_view /*language*/) { return {}; }

std::span<const text::Layout::Glyph> shape(text::Layout& layout, const Typeface* font,
                                           std::string_view string) {
  layout.set(string, {.fonts = {&font, 1}});
  return layout.glyphs(layout.lines().front());
}

// One has CFF outlines, and the other TrueType's.
std::vector<std::string> fonts() {
  return {std::string(std::begin(kBuiltinFont), std::end(kBuiltinFont)),
          read_file("/usr/share/fonts/truetype/dejavu/DejaVuSerif.ttf")};
}

TEST(FontTest, WidthsKerningAndShapesAgreeWithASecondReader) {
  for (const std::string& file : fonts()) {
    stbtt_fontinfo other;
    ASSERT_TRUE(stbtt_InitFont(&other, reinterpret_cast<const unsigned char*>(file.data()), 0));
    const float em = stbtt_ScaleForMappingEmToPixels(&other, 1);
    const std::shared_ptr<const Typeface> font = *Typeface::load(Bytes::own(file));
    text::Layout layout(no_system_fonts);
    int kerned = 0;
    for (char first = '!'; first <= '~'; ++first) {
      SCOPED_TRACE(first);
      int advance = 0;
      stbtt_GetCodepointHMetrics(&other, first, &advance, nullptr);
      const text::Layout::Glyph alone = shape(layout, font.get(), {&first, 1})[0];
      EXPECT_NEAR(alone.advance, advance * em, 1e-6);
      for (char second = '!'; second <= '~'; ++second) {
        const auto pair = shape(layout, font.get(), std::string{first, second});
        if (pair[0].id != alone.id) continue;  // A ligature.
        const int units = stbtt_GetCodepointKernAdvance(&other, first, second);
        ASSERT_NEAR(pair[1].pen, (advance + units) * em, 1e-6) << second;
        kerned += units != 0 ? 1 : 0;
      }

      const GlyphBitmap glyph = font->rasterize(alone.id, 48, 0);
      int width = 0;
      int height = 0;
      int left = 0;
      int top = 0;
      unsigned char* expected =
          stbtt_GetCodepointBitmap(&other, 48 * em, 48 * em, first, &width, &height, &left, &top);
      int difference = 0;
      for (int i = 0; i < width * height; ++i) {
        const int x = left + i % width;
        const int y = top + i / width;
        const bool inside = !(glyph.box & text::Box{x, y, x + 1, y + 1}).empty();
        difference += std::abs(expected[i] - (inside ? glyph.pixels[glyph.box.index(x, y)] : 0));
      }
      EXPECT_LT(difference, std::accumulate(expected, expected + width * height, 0) / 10);
      stbtt_FreeBitmap(expected, nullptr);
    }
    EXPECT_GT(kerned, 100);
  }
}

TEST(FontTest, ADamagedFontIsRefusedOrDrawn) {
  std::minstd_rand random(1);  // NOLINT(bugprone-random-generator-seed): the run must repeat.
  int refused = 0;
  int drawn = 0;
  text::Layout layout(no_system_fonts);
  std::vector<std::string> files = fonts();
  files.push_back(read_file(source_path("tests/text/samples/paints.ttf")));
  for (const std::string& whole : files) {
    ASSERT_FALSE(whole.empty());
    for (int turn = 0; turn < 300; ++turn) {
      std::string file = whole;
      // Among the tables' headers, which come first, or all over.
      const std::size_t reach = turn % 3 == 0 ? 600 : file.size();
      for (std::size_t count = 0; count < 2 + reach / 200; ++count) {
        file[random() % reach] = static_cast<char>(random());
      }
      const auto font = Typeface::load(Bytes::own(std::move(file)));
      ++(font ? drawn : refused);
      if (!font) continue;
      for (const auto& glyph : shape(layout, font->get(), "AVJST, Ko Ly: ¿Qué 1%@&? 語")) {
        const GlyphBitmap bitmap = (*font)->rasterize(glyph.id, 8, 0);
        ASSERT_LE(std::max(bitmap.box.width(), bitmap.box.height()), GlyphBitmap::kMaxSide);
        ASSERT_EQ(bitmap.pixels.size(), bitmap.box.area() * (bitmap.color ? 4 : 1));
      }
    }
  }
  EXPECT_GT(refused, 50);
  EXPECT_GT(drawn, 50);
}

// The picture is Skia's, which is what draws such glyphs on Android.
TEST(FontTest, EachKindOfColorPaintLooksAsSkiaDrawsIt) {
  const std::string samples = source_path("tests/text/samples/");
  const auto font = *Typeface::load(Bytes::own(read_file(samples + "paints.ttf")));
  const Image skia = read_png(samples + "paints.png");
  const int side = skia.size.height;
  ASSERT_EQ(skia.size.width / side, 51);
  text::Layout layout(no_system_fonts);
  for (int index = 0; index < 51; ++index) {
    const std::string letter{static_cast<char>('A' + index)};
    const GlyphBitmap glyph = font->rasterize(shape(layout, font.get(), letter)[0].id, side, 0);
    int difference = 0;
    int ink = 0;
    for (int i = 0; i < side * side * 4; ++i) {
      const int x = i / 4 % side;
      const int y = i / 4 / side - side;
      const bool inside = !(glyph.box & text::Box{x, y, x + 1, y + 1}).empty();
      const int wanted = skia.rgba[((y + side) * skia.size.width + index * side + x) * 4 + i % 4];
      difference +=
          std::abs(wanted - (inside ? glyph.pixels.at(glyph.box.index(x, y) * 4 + i % 4) : 0));
      ink += wanted;
    }
    EXPECT_LE(difference, ink / 25) << index;
  }
}

TEST(FontTest, AGlyphTooLargeForAPageIsDrawnCoarser) {
  const auto font = text::make_builtin_typeface();
  text::Layout layout(no_system_fonts);
  const std::uint32_t letter = shape(layout, font.get(), "W")[0].id;
  const GlyphBitmap large = font->rasterize(letter, 2000, 0);
  EXPECT_LE(large.box.width(), GlyphBitmap::kMaxSide);
  EXPECT_NEAR(large.box.width() * large.scale, font->rasterize(letter, 200, 0).box.width() * 10,
              25);
}

TEST(FontTest, AnAllocationThatFailsIsAnErrorAndNeverABlankGlyph) {
  for (const std::string& file : fonts()) {
    const Bytes bytes = Bytes::own(file);
    text::Layout layout(no_system_fonts);
    const std::uint32_t letter = shape(layout, Typeface::load(bytes)->get(), "é")[0].id;
    const std::vector<std::uint8_t> right =
        (*Typeface::load(bytes))->rasterize(letter, 20, 0).pixels;
    const std::int64_t blocks = live_heap().blocks;
    int failures = 0;
    for (int nth = 1; failures == nth - 1; ++nth) {
      fail_allocation(nth);
      const Result<Font> font = Font::load(bytes);
      fail_allocation(0);
      if (!font) failures += font.error().code == ErrorCode::Full ? 1 : -1000;
    }
    EXPECT_GT(failures, 20);
    for (int nth = 1; nth < 40; ++nth) {
      const std::shared_ptr<const Typeface> font = *Typeface::load(bytes);
      GlyphBitmap glyph;
      try {
        fail_allocation(nth);
        glyph = font->rasterize(letter, 20, 0);
        fail_allocation(0);
      } catch (const std::bad_alloc&) {
        glyph = font->rasterize(letter, 20, 0);
      }
      EXPECT_EQ(glyph.pixels, right) << nth;
    }
    EXPECT_EQ(live_heap().blocks, blocks);
  }
}

}  // namespace
}  // namespace reprise::test
