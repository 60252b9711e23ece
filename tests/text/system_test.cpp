// What text takes from the system: memory, libraries and fonts.
#include <dlfcn.h>
#include <gmock/gmock.h>
#include <hb.h>
#include <link.h>
#include <unicode/uchar.h>

#include <cstdlib>
#include <cstring>
#include <numeric>

#include "render/studio.h"
#include "support/process.h"
#include "text/android_font_list.h"
#include "text/fonts.h"
#include "text/layout.h"
#include "text/unicode.h"

namespace {

thread_local int allocations = 0;
thread_local int by_harfbuzz = 0;  // Among those.

void count(void* caller) {
  ++allocations;
  dl_find_object found;
  if (_dl_find_object(caller, &found) != 0) return;
  if (std::strstr(found.dlfo_link_map->l_name, "libharfbuzz") != nullptr) ++by_harfbuzz;
}

}  // namespace

// These count the calls of every library, and of operator new.
// NOLINTBEGIN(bugprone-reserved-identifier,readability-*)
extern "C" {
void* __libc_malloc(std::size_t);
void* __libc_calloc(std::size_t, std::size_t);
void* __libc_realloc(void*, std::size_t);
REPRISE_API void* malloc(std::size_t size) noexcept {
  count(__builtin_return_address(0));
  return __libc_malloc(size);
}
REPRISE_API void* calloc(std::size_t items, std::size_t size) noexcept {
  count(__builtin_return_address(0));
  return __libc_calloc(items, size);
}
REPRISE_API void* realloc(void* block, std::size_t size) noexcept {
  count(__builtin_return_address(0));
  return __libc_realloc(block, size);
}
}
// NOLINTEND(bugprone-reserved-identifier,readability-*)

namespace reprise::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

TEST(TextCostTest, TextThatChangesEveryFrameAllocatesNothing) {
  const int at_start = by_harfbuzz;
  hb_buffer_destroy(hb_buffer_create());
  ASSERT_GT(by_harfbuzz, at_start) << "a library's calls are counted";

  Studio studio(GpuBackend::Null);
  Scene scene;
  const std::array<const char*, 7> words{"Score",  "النقاط", "अंक क्षत्रिय",          "คะแนนน้ำ",
                                         "最高分", "(שלום)", "👍🏽👩‍🚀"};
  const Overlay::TextStyle style{.size = 64, .wrap_width = 400, .outline = 2, .language = "zh-CN"};
  std::string string;
  string.reserve(1000);
  const auto frame = [&](int number) {
    string.clear();
    for (int word = 0; word < 3; ++word) {
      string.append(words[number % 7]).append(" ");
      string.append(std::to_string(number *= 3)).append(" ");
      number += word;
    }
    scene.overlay().clear();
    scene.overlay().text(string, scene.overlay().measure(string, style).width / 9, 0, style);
    studio.record(scene, {800, 800});
  };
  for (int round = 0; round < 2; ++round) {
    for (const char* word : words) {
      scene.overlay().text(word, 0, 0, style);
      scene.overlay().text(std::string(word) + " 0123456789", 0, 0, style);
    }
    studio.record(scene, {800, 800});
  }
  for (int number = 0; number < 7; ++number) frame(number);
  allocations = by_harfbuzz = 0;
  for (int number = 7; number < 300; ++number) frame(number * 11);
  // Version 10 allocates inside its longer rules, whatever it is given. Versions 6 and 14 do not.
  const bool is_between = hb_version_atleast(7, 0, 0) != 0 && hb_version_atleast(14, 0, 0) == 0;
  EXPECT_EQ(allocations, is_between ? by_harfbuzz : 0);
}

TEST(TextCostTest, AProgramThatDrawsNoTextLinksNoneOfIt) {
  const auto links = [](const std::string& name) {
    const std::string program = build_path("tests/bin/" + name);
    return run({"nm", "-C", program}).out + run({"readelf", "-d", program}).out;
  };
  const std::string without = links("no_text_program");
  const std::string with = links("text_test");
  EXPECT_NE(without.find("Overlay::nine_slice"), std::string::npos);
  for (const char* part : {"reprise::text::Typeface", "kBuiltinFont", "libfreetype", "libharfbuzz",
                           "libicuuc", "libunibreak", "libfontconfig"}) {
    EXPECT_EQ(without.find(part), std::string::npos) << part;
    EXPECT_NE(with.find(part), std::string::npos) << part;
  }
}

TEST(TextCostTest, TheSystemsFontsAreMappedOnlyWhenNeededAndGoWithTheScene) {
  const auto mapped = [] { return read_file("/proc/self/maps"); };
  {
    Scene scene;
    scene.overlay().text("Plain\u00A0text, déjà vu", 0, 0, {});
    EXPECT_THAT(mapped(), Not(HasSubstr(kFonts)));
    scene.overlay().text("李😀", 0, 0, {});
    EXPECT_THAT(mapped(), HasSubstr(kEmoji));
  }
  EXPECT_THAT(mapped(), Not(HasSubstr(kFonts)));
  EXPECT_THAT(mapped(), Not(HasSubstr("/fontconfig/"))) << "its caches";
}

TEST(TextUnicodeTest, EmojiAreThoseThatIcuKnows) {
  for (char32_t character = 0; character < 0x20000; ++character) {
    const bool is_emoji =
        u_hasBinaryProperty(static_cast<UChar32>(character), UCHAR_EMOJI_PRESENTATION) != 0;
    if (!is_emoji && character > 0xFFFF) continue;
    ASSERT_EQ(text::is_emoji({&character, 1}), is_emoji) << static_cast<int>(character);
  }
}

// Each form here is one that the file has in some version of Android. The fonts are Debian's.
constexpr const char* kAndroidList = R"(<?xml version="1.0" encoding="utf-8"?>
<!-- <family><font>none.ttf</font></family> -->
<familyset version="23">
  <family name="sans-serif">
    <font weight="400" style="italic">noto/NotoSans-Italic.ttf</font>
    <font weight="700" style="normal">noto/NotoSans-Bold.ttf</font>
    <font weight="400" style="normal">noto/NotoSans-Regular.ttf</font>
  </family>
  <alias name="arial" to="sans-serif" />
  <family name="serif"><font weight="400" style="normal">noto/NotoSerif-Regular.ttf</font></family>
  <family lang="und-Arab" variant="elegant"><font weight="400">absent.ttf</font></family>
  <family lang="und-Thai">
    <font weight="400" style="normal" fallbackFor="serif">noto/NotoSerifThai-Regular.ttf</font>
    <font weight="400" style="normal" postScriptName="NotoSansThai">
      noto/NotoSansThai-Regular.ttf
      <axis tag="wght" stylevalue="90.0" />
    </font>
  </family>
  <family lang="zh-Hans"><font weight="400" index="0">wqy/wqy-microhei.ttc</font></family>
  <family lang="zh-Hant,zh-Bopo"><font weight="400" index="1">wqy/wqy-microhei.ttc</font></family>
  <family lang="ja"><font weight="400" index="2">wqy/wqy-microhei.ttc</font></family>
  <family lang="und-Zsye" ignore="true"><font weight="400">legacy.ttf</font></family>
  <family lang="und-Zsye"><font weight="400">noto/NotoColorEmoji.ttf</font></family>
</familyset>)";

std::vector<text::SystemFont> android_fonts(std::string_view language) {
  const TempDir folder;
  return text::read_android_font_list(folder.write("fonts.xml", kAndroidList), kFonts, language);
}

TEST(AndroidFontsTest, TheListHasEachFallbacksRegularFontWithTheLanguagesFirst) {
  const std::vector<text::SystemFont> fonts = android_fonts("");
  std::vector<std::string> paths;
  paths.reserve(fonts.size());
  for (const auto& font : fonts) paths.push_back(font.path.substr(kFonts.size() + 1));
  ASSERT_THAT(paths,
              ElementsAre(kLatin, "absent.ttf", kThai, kChinese, kChinese, kChinese, kEmoji));
  EXPECT_EQ(fonts[2].axes.at(0).tag, "wght");
  EXPECT_EQ(fonts[2].axes.at(0).value, 90);
  for (const auto& [language, index] : {std::pair{"zh-cn", 0U},
                                        {"zh-hans-hk", 0U},
                                        {"zh-tw", 1U},
                                        {"zh-hant", 1U},
                                        {"ja-jp", 2U}}) {
    EXPECT_THAT(android_fonts(language)[1].path, HasSubstr(kChinese)) << language;
    EXPECT_EQ(android_fonts(language)[1].index, index) << language;
  }
  EXPECT_TRUE(text::read_android_font_list(kFonts + kLatin, "", "").empty());
}

TEST(AndroidFontsTest, TextFindsItsFontsInTheList) {
  const auto builtin = text::make_builtin_typeface();
  const text::Typeface* first = builtin.get();
  text::Layout layout(android_fonts);
  layout.set("Жก李😀س", {.fonts = {&first, 1}, .language = "ja"});
  const auto glyphs = layout.glyphs(layout.lines().front());
  ASSERT_EQ(glyphs.size(), 5U);
  for (int index = 0; index < 4; ++index) EXPECT_NE(glyphs[index].id, 0U) << index;
  EXPECT_TRUE(glyphs[3].typeface->is_color());
  EXPECT_EQ(glyphs[4].typeface, first) << "the box of the game's font";
}

// Android 15's Chinese font is hairline unless its axis is set.
TEST(AndroidFontsTest, AnAxisChangesTheOutlines) {
  const auto ink = [](std::vector<text::Axis> axes) {
    const auto font = *text::Typeface::load(font_file("karla-variable/Karla[wght].ttf"),
                                            {.axes = std::move(axes)});
    hb_codepoint_t glyph = 0;
    hb_font_get_nominal_glyph(font->shaper(), 'H', &glyph);
    const text::GlyphBitmap bitmap = font->rasterize(glyph, 40, 0);
    return std::accumulate(bitmap.pixels.begin(), bitmap.pixels.end(), 0);
  };
  EXPECT_EQ(ink({{"wght", 400}}), ink({}));
  EXPECT_GT(ink({{"wght", 800}}), ink({}) * 3 / 2);
}

}  // namespace
}  // namespace reprise::test
