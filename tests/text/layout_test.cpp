#include "text/layout.h"

#include <gmock/gmock.h>

#include <algorithm>
#include <random>

#include "text/fonts.h"

namespace reprise::test {
namespace {

using testing::ElementsAre;

class LayoutTest : public testing::Test {
 protected:
  LayoutTest() {
    for (const char* name : {kLatin, kArabic, kHebrew, kHindi, kThai, kChinese, kEmoji}) {
      fonts.push_back(owned.emplace_back(typeface_of(name)).get());
    }
  }

  float width_of(std::string_view string) {
    layout.set(string, {fonts});
    return layout.lines().front().width;
  }

  std::vector<std::string> lines_of(std::string_view string, float width) {
    layout.set(string, {fonts, width});
    std::vector<std::string> lines;
    for (const auto& line : layout.lines()) {
      lines.emplace_back(string.substr(line.first_byte, line.end_byte - line.first_byte));
    }
    return lines;
  }

  std::vector<std::shared_ptr<const text::Typeface>> owned;
  std::vector<const text::Typeface*> fonts;
  text::Layout layout{[](std::string_view) { return std::vector<text::SystemFont>(); }};
};

TEST_F(LayoutTest, LinesBreakWhereEachLanguageLetsThem) {
  EXPECT_THAT(lines_of("one two  three\n\nfour", width_of("one two")),
              ElementsAre("one two", "three", "", "four"));
  EXPECT_THAT(lines_of("a 10\u00A0km", width_of("10\u00A0km")), ElementsAre("a", "10\u00A0km"));
  EXPECT_THAT(lines_of("你好世界。「再见」", 4), ElementsAre("你好世", "界。「再", "见」"));
  EXPECT_THAT(lines_of("mmmmm", width_of("mm")), ElementsAre("mm", "mm", "m"));
  EXPECT_THAT(lines_of("👨‍👩‍👧🇯🇵🇫🇷👍🏽e\u0301", 0.1F),
              ElementsAre("👨‍👩‍👧", "🇯🇵", "🇫🇷", "👍🏽", "e\u0301"));
  EXPECT_THAT(lines_of("ภาษา\u200Bไทย", width_of("ภาษาไท")), ElementsAre("ภาษา", "ไทย"));
  EXPECT_THAT(lines_of("ภาษาไทยน้ำ", 0.1F), ElementsAre("ภา", "ษา", "ไท", "ย", "น้ำ"));
}

TEST_F(LayoutTest, ASoftHyphenShowsOnlyAtABreak) {
  const float broken = width_of("Spiel-");
  EXPECT_FLOAT_EQ(width_of("Spiel\u00ADstand"), width_of("Spielstand"));
  EXPECT_THAT(lines_of("Spiel\u00ADstand", broken + 0.5F), ElementsAre("Spiel\u00AD", "stand"));
  EXPECT_FLOAT_EQ(layout.lines().front().width, broken);
}

TEST_F(LayoutTest, TheCaretMovesTheWayThatEachWordIsRead) {
  layout.set("ab אב", {fonts});
  const text::Layout::Line& line = layout.lines().front();
  const auto glyphs = layout.glyphs(line);
  ASSERT_EQ(glyphs.size(), 5U);
  EXPECT_FLOAT_EQ(layout.caret(line, 0), 0);
  EXPECT_FLOAT_EQ(layout.caret(line, 1), glyphs[1].pen);
  EXPECT_FLOAT_EQ(layout.caret(line, 3), line.width);
  EXPECT_FLOAT_EQ(layout.caret(line, 5), glyphs[4].pen);
  EXPECT_FLOAT_EQ(layout.caret(line, 7), glyphs[3].pen);
}

TEST_F(LayoutTest, TheCaretFollowsSpacesAtTheEndOfWrappedText) {
  const float width = width_of("four two");
  const float typed = width_of("one  ");
  EXPECT_THAT(lines_of("four two one  ", width), ElementsAre("four two", "one  "));
  EXPECT_FLOAT_EQ(layout.caret(layout.lines().back(), 14), typed);
  layout.set("four two one" + std::string(50, ' '), {fonts, width});
  ASSERT_EQ(layout.lines().size(), 2U);
  EXPECT_NEAR(layout.lines().back().width, width - 0.15F, 0.16F);
}

// HarfBuzz's time grows with the square of such a row, so each shaping may get only a few.
TEST_F(LayoutTest, AnEndlessRowOfMarksIsShapedInShortRuns) {
  text::Paragraph paragraph([](std::string_view) { return std::vector<text::SystemFont>(); });
  const auto runs_in = [&](std::string_view piece) {
    std::string string = "a";
    for (int i = 0; i < 640; ++i) string += piece;
    paragraph.read(string, 0, {fonts});
    return std::ranges::count_if(paragraph.units, &text::Paragraph::Unit::starts_run);
  };
  EXPECT_EQ(runs_in("\u0301"), 10);
  EXPECT_EQ(runs_in("\u00AD"), 10);
  EXPECT_EQ(runs_in("\u0301\u2060"), 20);
  EXPECT_EQ(runs_in("بِّ\u200D"), 0);
}

TEST_F(LayoutTest, AnyTextKeepsItsLettersInOrderAndWithinTheWidth) {
  const std::vector<std::string> pieces = {
      "a",      "AV",     "fi",     " ",           "  ",   "\n",       "\r",     "12",
      "(",      ")",      "-",      "سلام",        "ب",    "שם",       "क्षि",    "ไม่",
      "字",     "。",     "😀",     "👩‍🚀", "🇯",    "\u200D",   "\u0301", "\u00AD",
      "\u200B", "\u202E", "\u2067", "\u2069",      "\xFF", "\xE2\x82", "\uFE0F", "\xEF\xBF\xBF"};
  std::minstd_rand random(1);  // NOLINT(bugprone-random-generator-seed): the run must repeat.
  for (int turn = 0; turn < 1000; ++turn) {
    std::string string;
    for (auto count = random() % 30; count > 0; --count) string += pieces[random() % pieces.size()];
    const float width = 4 + static_cast<float>(random() % 600) / 100;
    layout.set(string, {fonts, width, static_cast<text::Direction>(turn % 3)});
    std::size_t done = 0;
    for (const auto& line : layout.lines()) {
      ASSERT_LE(line.width, width + 0.01F) << string;
      ASSERT_GE(line.first_byte, done) << string;
      ASSERT_EQ(string.substr(done, line.first_byte - done).find_first_of("aAVfi12()-"),
                std::string::npos)
          << string;
      for (const auto& glyph : layout.glyphs(line)) {
        ASSERT_TRUE(glyph.byte >= line.first_byte && glyph.byte < line.end_byte) << string;
      }
      done = line.end_byte;
    }
    ASSERT_EQ(string.find_first_of("aAVfi12()-", done), std::string::npos) << string;
  }
}

}  // namespace
}  // namespace reprise::test
