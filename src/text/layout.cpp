#include "text/layout.h"

#include <hb.h>
#include <linebreak.h>
#include <unicode/ubidi.h>

#include <algorithm>
#include <new>

namespace reprise::text {
namespace {

constexpr std::uint16_t kSoftHyphen = 0xAD;
constexpr float kSlack = 1e-3F;  // So that text fits the width that was measured for it.
constexpr int kMaxRetries = 4;

bool hangs(std::uint16_t unit) { return unit == ' ' || unit == 0x3000 || unit == 0x200B; }

// Some vowels of Thai and Lao are letters of their own, before or after their consonant.
bool parts_a_vowel(std::uint16_t before, std::uint16_t after) {
  const auto as_thai = [](int unit) { return unit >= 0xE80 && unit < 0xF00 ? unit - 0x80 : unit; };
  const int first = as_thai(before);
  const int second = as_thai(after);
  return (first >= 0xE40 && first <= 0xE44) || (second >= 0xE2F && second <= 0xE33) ||
         second == 0xE45 || second == 0xE46;
}

}  // namespace

Layout::Layout(SystemFonts::Lister lister)
    : paragraph_(lister), buffer_(hb_buffer_create(), hb_buffer_destroy) {
  [[maybe_unused]] static const bool indexed = (init_linebreak(), true);
  constexpr std::size_t kRoom = Paragraph::kUsualLength;
  if (hb_buffer_pre_allocate(buffer_.get(), kRoom) == 0) throw std::bad_alloc();
  glyphs_.reserve(kRoom);
  advances_.reserve(kRoom);
  breakable_.reserve(kRoom);
  breaks_.reserve(kRoom);
  lines_.reserve(kRoom / 8);
  runs_.reserve(kRoom / 8);
  run_levels_.reserve(kRoom / 8);
  run_order_.reserve(kRoom / 8);
}

void Layout::set(std::string_view text, const Style& style) {
  glyphs_.clear();
  lines_.clear();
  language_ = style.language;
  for (char& letter : language_) {
    if (letter >= 'A' && letter <= 'Z') letter += 'a' - 'A';
  }
  Style lowered = style;
  lowered.language = language_;
  for (std::size_t next = 0; next != std::string_view::npos;) {
    const auto start = static_cast<std::uint32_t>(next);
    const std::size_t first_line = lines_.size();
    next = paragraph_.read(text, start, lowered);
    add_line({0, paragraph_.units.size()});
    if (style.wrap_width > 0 && lines_.back().width > style.wrap_width + kSlack) {
      wrap(style.wrap_width + kSlack);
    }
    lines_[first_line].first_byte = start;
  }
}

// Version 1 of libunibreak is older than most emoji, and aborts at a flag or at U+FFFF. It is given
// ideographs in their place, which break alike.
void Layout::find_breaks() {
  breakable_ = paragraph_.utf16;
  for (std::uint16_t& unit : breakable_) {
    if (unit >= 0xD83C && unit <= 0xD83E) unit = 0xD840;  // From U+1F000 on, to U+20000 on.
    if (unit == 0xFFFF) unit = 0x4E00;
  }
  breaks_.resize(breakable_.size());
  set_linebreaks_utf16(breakable_.data(), breakable_.size(), language_.c_str(), breaks_.data());
}

// Replaces the last line, which is the whole paragraph. Its advances choose each break. The line is
// then shaped alone, which can make it a little wider.
void Layout::wrap(float width) {
  const std::size_t size = paragraph_.units.size();
  advances_.clear();
  advances_.resize(size);
  for (const Glyph& glyph : glyphs(lines_.back())) {
    const auto unit =
        std::ranges::lower_bound(paragraph_.units, glyph.byte, {}, &Paragraph::Unit::byte);
    advances_[unit - paragraph_.units.begin()] += glyph.advance;
  }
  drop_line();
  find_breaks();
  for (std::size_t begin = 0, end = 0; begin < size; begin = end) {
    float used = 0;
    for (; end < size; ++end) {
      used += advances_[end];
      if (used > width && !hangs(paragraph_.utf16[end])) break;
    }
    if (end < size) end = find_break({begin, end});
    add_broken_line({begin, end});
    for (int retry = 0; retry < kMaxRetries && lines_.back().width > width; ++retry) {
      const std::size_t shown = without_spaces({begin, end});
      const std::size_t earlier = shown > begin ? find_break({begin, shown - 1}) : end;
      if (earlier >= end) break;
      drop_line();
      add_broken_line({begin, end = earlier});
    }
    if (end == size) keep_last_spaces({begin, end}, width);
  }
}

// Those that fit, as in a paragraph of one line, or a cursor would not move when a space is typed.
void Layout::keep_last_spaces(Range line, float width) {
  const std::size_t shown = without_spaces(line);
  std::size_t end = shown;
  for (float used = lines_.back().width; end < line.end; ++end) {
    used += advances_[end];
    if (used > width) break;
  }
  if (end == shown) return;
  drop_line();
  add_line({line.begin, end});
  if (lines_.back().width <= width) return;
  drop_line();
  add_line({line.begin, shown});
}

// The last place in the line at which the next may start. If a word is too long it is split, and
// if even its first cluster is, the place is after that.
std::size_t Layout::find_break(Range line) const {
  const std::vector<std::uint16_t>& text = paragraph_.utf16;
  const std::vector<Paragraph::Unit>& units = paragraph_.units;
  for (std::size_t at = line.end; at > line.begin; --at) {
    if (units[at].starts_cluster && breaks_[at - 1] <= LINEBREAK_ALLOWBREAK) return at;
  }
  // Only the first of the characters that a ligature stands for has an advance.
  const auto may_split = [&](std::size_t at) {
    return units[at].starts_cluster && advances_[at] != 0 && !hangs(text[at]) &&
           !parts_a_vowel(text[at - 1], text[at]);
  };
  for (std::size_t at = line.end; at > line.begin; --at) {
    if (may_split(at)) return at;
  }
  std::size_t at = line.end + 1;
  while (at < text.size() && !may_split(at)) ++at;
  return at;
}

std::size_t Layout::without_spaces(Range line) const {
  while (line.end > line.begin && hangs(paragraph_.utf16[line.end - 1])) --line.end;
  return line.end;
}

void Layout::add_broken_line(Range line) {
  std::uint16_t& last = paragraph_.utf16[line.end - 1];
  const bool hyphenates = last == kSoftHyphen && line.end < paragraph_.units.size() &&
                          paragraph_.units[line.end - 1].typeface->has('-');
  if (hyphenates) last = '-';
  add_line({line.begin, without_spaces(line)});
  if (hyphenates) last = kSoftHyphen;
}

void Layout::add_line(Range line) {
  const std::vector<Paragraph::Unit>& units = paragraph_.units;
  runs_.clear();
  run_levels_.clear();
  for (std::size_t at = line.begin; at < line.end; ++at) {
    const Paragraph::Unit& unit = units[at];
    if (at == line.begin || unit.starts_run || unit.typeface != units[at - 1].typeface ||
        unit.script != units[at - 1].script || unit.level != units[at - 1].level) {
      runs_.push_back({at, at});
      run_levels_.push_back(unit.level);
    }
    ++runs_.back().end;
  }
  run_order_.resize(runs_.size());
  ubidi_reorderVisual(run_levels_.data(), static_cast<std::int32_t>(runs_.size()),
                      run_order_.data());

  const auto byte_of = [&](std::size_t at) {
    return at < units.size() ? units[at].byte : paragraph_.end_byte;
  };
  Line added{.first_glyph = glyphs_.size(),
             .first_byte = byte_of(line.begin),
             .end_byte = byte_of(line.end),
             .right_to_left = paragraph_.right_to_left};
  for (const std::int32_t run : run_order_) shape(runs_[run], line, added.width);
  added.glyph_count = glyphs_.size() - added.first_glyph;
  lines_.push_back(added);
}

void Layout::drop_line() {
  glyphs_.resize(lines_.back().first_glyph);
  lines_.pop_back();
}

void Layout::shape(Range run, Range context, float& pen) {
  const Paragraph::Unit& first = paragraph_.units[run.begin];
  const bool right_to_left = first.level % 2 == 1;
  hb_buffer_t* buffer = buffer_.get();
  hb_buffer_clear_contents(buffer);
  hb_buffer_add_utf16(buffer, &paragraph_.utf16[context.begin],
                      static_cast<int>(context.end - context.begin), run.begin - context.begin,
                      static_cast<int>(run.end - run.begin));
  hb_buffer_set_flags(buffer, HB_BUFFER_FLAG_REMOVE_DEFAULT_IGNORABLES);
  hb_buffer_set_direction(buffer, right_to_left ? HB_DIRECTION_RTL : HB_DIRECTION_LTR);
  hb_buffer_set_script(
      buffer, first.script != 0 ? static_cast<hb_script_t>(first.script) : HB_SCRIPT_COMMON);
  hb_buffer_set_language(buffer, hb_language_from_string(language_.c_str(), -1));
  if (hb_buffer_allocation_successful(buffer) == 0) throw std::bad_alloc();
  hb_shape(first.typeface->shaper(), buffer, nullptr, 0);

  unsigned count = 0;
  const hb_glyph_info_t* infos = hb_buffer_get_glyph_infos(buffer, &count);
  const hb_glyph_position_t* positions = hb_buffer_get_glyph_positions(buffer, nullptr);
  const float em = first.typeface->ems_per_unit();
  for (unsigned index = 0; index < count; ++index) {
    const std::size_t unit = context.begin + infos[index].cluster;
    const hb_glyph_position_t& position = positions[index];
    const float advance = position.x_advance * em;
    glyphs_.push_back({first.typeface,
                       infos[index].codepoint,
                       paragraph_.units[unit].byte,
                       pen,
                       advance,
                       {position.x_offset * em, -(position.y_offset * em)},
                       right_to_left});
    pen += advance;
  }
}

float Layout::caret(const Line& line, std::size_t byte) const {
  // The cluster that holds the byte, and where the one after it starts.
  const Glyph* own = nullptr;
  std::size_t next = line.end_byte;
  for (const Glyph& glyph : glyphs(line)) {
    if (glyph.byte > byte) {
      next = std::min<std::size_t>(next, glyph.byte);
    } else if (own == nullptr || glyph.byte > own->byte) {
      own = &glyph;
    }
  }
  if (own == nullptr) return line.right_to_left ? line.width : 0;
  float width = 0;
  for (const Glyph& glyph : glyphs(line)) width += glyph.byte == own->byte ? glyph.advance : 0;
  // The letters of a ligature share it.
  const float part =
      byte >= next ? 1
                   : static_cast<float>(byte - own->byte) / static_cast<float>(next - own->byte);
  return own->pen + width * (own->right_to_left ? 1 - part : part);
}

}  // namespace reprise::text
