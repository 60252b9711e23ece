#include "text/paragraph.h"

#include <unicode/ubidi.h>
#include <unicode/utf16.h>
#include <unicode/utf8.h>

#include <algorithm>
#include <array>
#include <new>

#include "text/unicode.h"

namespace reprise::text {
namespace {

constexpr std::size_t kMaxCluster = 32;  // In characters. The marks after these start another.
// Of marks and invisible characters in a row. HarfBuzz looks past all of them from each one.
constexpr std::size_t kMaxStacked = 2 * kMaxCluster;
constexpr std::uint16_t kFirstRightToLeft = 0x590;

bool ends_paragraph(UChar32 character) {
  return character == '\n' || character == 0x85 || character == 0x2028 || character == 0x2029;
}

// Such as '\r' and a byte-order mark.
bool is_dropped(UChar32 character) {
  return character < ' ' || (character >= 0x7F && character < 0xA0) || character == 0xFEFF;
}

}  // namespace

Paragraph::Paragraph(SystemFonts::Lister lister) : system_(lister), bidi_(nullptr, ubidi_close) {
  utf16.reserve(kUsualLength);
  units.reserve(kUsualLength);
}

std::size_t Paragraph::read(std::string_view text, std::size_t start, const Style& style) {
  system_.trim();
  const std::size_t next = decode(text, start);
  find_levels(style.direction);
  find_fonts_and_scripts(style);
  return next;
}

std::size_t Paragraph::decode(std::string_view text, std::size_t start) {
  utf16.clear();
  units.clear();
  const auto* bytes = reinterpret_cast<const std::uint8_t*>(text.data());
  const auto size = static_cast<std::int32_t>(text.size());
  for (auto at = static_cast<std::int32_t>(start); at < size;) {
    end_byte = at;
    UChar32 character = 0;
    U8_NEXT_OR_FFFD(bytes, at, size, character);  // NOLINT(bugprone-inc-dec-in-conditions)
    if (ends_paragraph(character)) return at;
    if (character == '\t') character = ' ';
    if (is_dropped(character)) continue;
    if (character > 0xFFFF) utf16.push_back(U16_LEAD(character));
    utf16.push_back(character > 0xFFFF ? U16_TRAIL(character) : character);
    while (units.size() < utf16.size()) units.push_back({.byte = end_byte});
  }
  end_byte = size;
  return std::string_view::npos;
}

void Paragraph::find_levels(Direction direction) {
  right_to_left = direction == Direction::RightToLeft;
  if (utf16.empty() || (!right_to_left && std::ranges::max(utf16) < kFirstRightToLeft)) return;
  UErrorCode error = U_ZERO_ERROR;
  // Left to itself, ICU would allocate again for each text that is a little longer.
  if (utf16.size() > bidi_room_) {
    bidi_.reset(ubidi_openSized(static_cast<std::int32_t>(utf16.capacity()), 0, &error));
    bidi_room_ = bidi_ ? utf16.capacity() : 0;
  }
  UBiDiLevel base = right_to_left ? 1 : 0;
  if (direction == Direction::Auto) base = UBIDI_DEFAULT_LTR;
  ubidi_setPara(bidi_.get(), reinterpret_cast<const UChar*>(utf16.data()),
                static_cast<std::int32_t>(utf16.size()), base, nullptr, &error);
  if (error > U_ZERO_ERROR) throw std::bad_alloc();
  right_to_left = ubidi_getParaLevel(bidi_.get()) % 2 == 1;
  std::int32_t index = 0;
  for (Unit& unit : units) unit.level = ubidi_getLevelAt(bidi_.get(), index++);
}

void Paragraph::find_fonts_and_scripts(const Style& style) {
  const Typeface* typeface = nullptr;
  std::uint32_t script = 0;
  std::size_t stacked = 0;
  for (std::size_t start = 0, end = 0; start < units.size(); start = end) {
    std::array<char32_t, kMaxCluster> characters{};
    std::u32string_view cluster;
    while (end < units.size() && cluster.size() < kMaxCluster) {
      std::size_t next = end;
      UChar32 character = 0;
      U16_NEXT_UNSAFE(utf16.data(), next, character);
      if (!cluster.empty() && !extends(cluster, character)) break;
      characters[cluster.size()] = character;
      cluster = {characters.data(), cluster.size() + 1};
      end = next;
    }
    typeface = choose_font(cluster, typeface, style);
    // What has no script of its own takes that of the letter before it, or else of the first.
    const std::uint32_t own = script_of(cluster.front());
    if (own != 0 && script == 0) {
      for (Unit& unit : std::span(units).first(start)) unit.script = own;
    }
    if (own != 0) script = own;
    units[start].starts_cluster = true;
    if (!is_invisible(cluster.front()) && !is_mark(cluster.front())) stacked = 0;
    units[start].starts_run = stacked >= kMaxStacked;
    stacked = (units[start].starts_run ? 0 : stacked) + cluster.size();
    for (std::size_t index = start; index < end; ++index) {
      units[index].typeface = typeface;
      units[index].script = script;
      units[index].level = units[start].level;
    }
  }
}

const Typeface* Paragraph::choose_font(std::u32string_view cluster, const Typeface* previous,
                                       const Style& style) {
  if (is_invisible(cluster.front())) return previous != nullptr ? previous : style.fonts.front();
  const bool emoji = is_emoji(cluster);
  // A game's own symbol stands, unless more characters ask for the emoji.
  const bool needs_color = emoji && cluster.size() > 1;
  for (const Typeface* font : style.fonts) {
    if ((font->is_color() || !needs_color) && font->covers(cluster)) return font;
  }
  // Punctuation looks best in the font of its words.
  if (!emoji && previous != nullptr && !previous->is_color() && script_of(cluster.front()) == 0 &&
      previous->covers(cluster)) {
    return previous;
  }
  if (const Typeface* font = system_.find(cluster, emoji, style.language)) return font;
  for (const Typeface* font : style.fonts) {
    if (font->has(cluster.front())) return font;
  }
  const Typeface* of_base = system_.find(cluster.substr(0, 1), emoji, style.language);
  return of_base != nullptr ? of_base : style.fonts.front();
}

}  // namespace reprise::text
