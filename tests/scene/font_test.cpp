#include <gtest/gtest.h>

#include <algorithm>
#include <new>
#include <numeric>
#include <random>

#include "builtin_font.h"
#include "reprise/overlay.h"
#include "scene/overlay/typeface.h"
#include "support/allocation_counter.h"
#include "support/expect_result.h"
#include "support/paths.h"

// A second reader, for fonts that are whole.
#define STBTT_STATIC
#define STB_TRUETYPE_IMPLEMENTATION
#include <stb_truetype.h>

namespace reprise::test {
namespace {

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
    const std::shared_ptr<const Typeface> font = *load_truetype(Bytes::own(file));
    int kerned = 0;
    for (char32_t first = '!'; first <= '~'; ++first) {
      SCOPED_TRACE(static_cast<char>(first));
      int units = 0;
      stbtt_GetCodepointHMetrics(&other, first, &units, nullptr);
      EXPECT_NEAR(font->advance(first), units * em, 1e-6);
      for (char32_t second = '!'; second <= '~'; ++second) {
        units = stbtt_GetCodepointKernAdvance(&other, first, second);
        ASSERT_NEAR(font->kerning(first, second), units * em, 1e-6) << static_cast<char>(second);
        kerned += units != 0 ? 1 : 0;
      }

      const GlyphBitmap glyph = font->rasterize(first, 48, 0);
      int width = 0;
      int height = 0;
      int left = 0;
      int top = 0;
      unsigned char* expected =
          stbtt_GetCodepointBitmap(&other, 48 * em, 48 * em, first, &width, &height, &left, &top);
      int difference = 0;
      for (int i = 0; i < width * height; ++i) {
        const int x = left + i % width - glyph.left;
        const int y = top + i / width - glyph.top;
        const bool inside = x >= 0 && x < glyph.size.width && y >= 0 && y < glyph.size.height;
        difference +=
            std::abs(expected[i] - (inside ? glyph.coverage[y * glyph.size.width + x] : 0));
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
  for (const std::string& whole : fonts()) {
    for (int turn = 0; turn < 300; ++turn) {
      std::string file = whole;
      // Among the tables' headers, which come first, or all over.
      const std::size_t reach = turn % 3 == 0 ? 600 : file.size();
      for (std::size_t count = 0; count < 2 + reach / 200; ++count) {
        file[random() % reach] = static_cast<char>(random());
      }
      const Result<Font> font = Font::load(Bytes::own(std::move(file)));
      ++(font ? drawn : refused);
      if (!font) continue;
      Overlay overlay;
      EXPECT_TRUE(overlay.text("AVAST, To Wy: ¿Qué 1%@&? 語", 0, 0, {.size = 30, .font = *font}));
    }
  }
  EXPECT_GT(refused, 50);
  EXPECT_GT(drawn, 50);
}

TEST(FontTest, AnAllocationThatFailsIsAnErrorAndNeverABlankGlyph) {
  for (const std::string& file : fonts()) {
    const Bytes bytes = Bytes::own(file);
    const std::vector<std::uint8_t> right =
        (*load_truetype(bytes))->rasterize(U'é', 20, 0).coverage;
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
      const std::shared_ptr<const Typeface> font = *load_truetype(bytes);
      GlyphBitmap glyph;
      try {
        fail_allocation(nth);
        glyph = font->rasterize(U'é', 20, 0);
        fail_allocation(0);
      } catch (const std::bad_alloc&) {
        glyph = font->rasterize(U'é', 20, 0);
      }
      EXPECT_EQ(glyph.coverage, right) << nth;
    }
    EXPECT_EQ(live_heap().blocks, blocks);
  }
}

}  // namespace
}  // namespace reprise::test
