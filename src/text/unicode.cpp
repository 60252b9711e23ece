#include "text/unicode.h"

#include <hb.h>

#include <algorithm>
#include <array>
#include <span>

namespace reprise::text {
namespace {

constexpr char32_t kJoiner = 0x200D;
constexpr char32_t kAsText = 0xFE0E;
constexpr char32_t kAsEmoji = 0xFE0F;

struct Range {
  char32_t first;
  char32_t last;

  bool has(char32_t character) const { return character >= first && character <= last; }
};

constexpr Range kFlagLetters{0x1F1E6, 0x1F1FF};
constexpr Range kSkinTones{0x1F3FB, 0x1F3FF};
constexpr Range kTags{0xE0020, 0xE007F};
// All of the pictures are taken for emoji, and a colour font decides by having them.
constexpr Range kPictures{0x1F000, 0x1FAFF};

// Unicode's Emoji_Presentation below U+10000.
constexpr auto kEmojiSymbols = std::to_array<Range>(
    {{0x231A, 0x231B}, {0x23E9, 0x23EC}, {0x23F0, 0x23F0}, {0x23F3, 0x23F3}, {0x25FD, 0x25FE},
     {0x2614, 0x2615}, {0x2648, 0x2653}, {0x267F, 0x267F}, {0x2693, 0x2693}, {0x26A1, 0x26A1},
     {0x26AA, 0x26AB}, {0x26BD, 0x26BE}, {0x26C4, 0x26C5}, {0x26CE, 0x26CE}, {0x26D4, 0x26D4},
     {0x26EA, 0x26EA}, {0x26F2, 0x26F3}, {0x26F5, 0x26F5}, {0x26FA, 0x26FA}, {0x26FD, 0x26FD},
     {0x2705, 0x2705}, {0x270A, 0x270B}, {0x2728, 0x2728}, {0x274C, 0x274C}, {0x274E, 0x274E},
     {0x2753, 0x2755}, {0x2757, 0x2757}, {0x2795, 0x2797}, {0x27B0, 0x27B0}, {0x27BF, 0x27BF},
     {0x2B1B, 0x2B1C}, {0x2B50, 0x2B50}, {0x2B55, 0x2B55}});

// Unicode's Default_Ignorable_Code_Point, as far as HarfBuzz hides it.
constexpr auto kInvisible = std::to_array<Range>({{0xAD, 0xAD},
                                                  {0x34F, 0x34F},
                                                  {0x61C, 0x61C},
                                                  {0x17B4, 0x17B5},
                                                  {0x180B, 0x180E},
                                                  {0x200B, 0x200F},
                                                  {0x202A, 0x202E},
                                                  {0x2060, 0x206F},
                                                  {0xFE00, 0xFE0F},
                                                  {0xFEFF, 0xFEFF},
                                                  {0xE0000, 0xE0FFF}});

bool is_in(std::span<const Range> ranges, char32_t character) {
  const auto found = std::ranges::lower_bound(ranges, character, {}, &Range::last);
  return found != ranges.end() && found->has(character);
}

hb_unicode_general_category_t category_of(char32_t character) {
  return hb_unicode_general_category(hb_unicode_funcs_get_default(), character);
}

}  // namespace

std::uint32_t script_of(char32_t character) {
  const hb_script_t script = hb_unicode_script(hb_unicode_funcs_get_default(), character);
  const bool is_shared =
      script == HB_SCRIPT_COMMON || script == HB_SCRIPT_INHERITED || script == HB_SCRIPT_UNKNOWN;
  return is_shared ? 0 : static_cast<std::uint32_t>(script);
}

bool is_space(char32_t character) {
  return category_of(character) == HB_UNICODE_GENERAL_CATEGORY_SPACE_SEPARATOR;
}

bool is_invisible(char32_t character) { return is_in(kInvisible, character); }

bool is_mark(char32_t character) {
  if (character < 0x300) return false;
  const hb_unicode_general_category_t category = category_of(character);
  return category == HB_UNICODE_GENERAL_CATEGORY_NON_SPACING_MARK ||
         category == HB_UNICODE_GENERAL_CATEGORY_SPACING_MARK ||
         category == HB_UNICODE_GENERAL_CATEGORY_ENCLOSING_MARK;
}

bool extends(std::u32string_view cluster, char32_t character) {
  if (character < 0x300) return false;
  if (kFlagLetters.has(character)) return cluster.size() == 1 && kFlagLetters.has(cluster[0]);
  if (cluster.back() == kJoiner && character >= 0x2190 && script_of(character) == 0) return true;
  return is_mark(character) || Range{0x200C, kJoiner}.has(character) || kTags.has(character) ||
         (kSkinTones.has(character) && cluster[0] >= 0x2600 && script_of(cluster[0]) == 0) ||
         Range{0x1160, 0x11FF}.has(character);  // Hangul's vowels and last consonants.
}

bool is_emoji(std::u32string_view cluster) {
  const char32_t second = cluster.size() > 1 ? cluster[1] : 0;
  if (second == kAsText) return false;
  return second == kAsEmoji || kSkinTones.has(second) || kPictures.has(cluster[0]) ||
         is_in(kEmojiSymbols, cluster[0]);
}

std::string_view primary_language(std::string_view tag) {
  return tag.substr(0, tag.find_first_of("-_"));
}

bool is_traditional_chinese(std::string_view tag) {
  const auto has = [&](std::string_view part) { return tag.find(part) != std::string_view::npos; };
  return primary_language(tag) == "zh" && !has("hans") &&
         (has("hant") || has("tw") || has("hk") || has("mo"));
}

}  // namespace reprise::text
