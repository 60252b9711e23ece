#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "text/geometry.h"
#include "text/paragraph.h"

struct hb_buffer_t;

namespace reprise::text {

// Turns text into lines of glyphs. Lengths are in ems. Its memory serves the next text too, and a
// lack of memory is std::bad_alloc. Thread: one at a time.
class Layout {
 public:
  struct Glyph {
    const Typeface* typeface = nullptr;
    std::uint32_t id = 0;
    std::uint32_t byte = 0;  // Where its cluster starts in the text.
    float pen = 0;           // From the line's left end.
    float advance = 0;
    Point offset;  // From the pen, with y down.
    bool right_to_left = false;
  };

  struct Line {
    std::size_t first_glyph = 0;
    std::size_t glyph_count = 0;
    std::uint32_t first_byte = 0;
    std::uint32_t end_byte = 0;
    float width = 0;
    bool right_to_left = false;  // Its paragraph.
  };

  explicit Layout(SystemFonts::Lister lister = list_system_fonts);

  // The text is UTF-8, of less than 2 GiB. There is always a line.
  void set(std::string_view text, const Style& style);

  std::span<const Line> lines() const { return lines_; }
  // From left to right.
  std::span<const Glyph> glyphs(const Line& line) const {
    return std::span(glyphs_).subspan(line.first_glyph, line.glyph_count);
  }
  // From the line's left end, of a cursor before that byte.
  float caret(const Line& line, std::size_t byte) const;

 private:
  // Code units of the paragraph.
  struct Range {
    std::size_t begin = 0;
    std::size_t end = 0;
  };

  void find_breaks();
  void wrap(float width);
  void keep_last_spaces(Range line, float width);
  std::size_t find_break(Range line) const;
  std::size_t without_spaces(Range line) const;
  void add_broken_line(Range line);
  void add_line(Range line);
  void drop_line();
  void shape(Range run, Range context, float& pen);

  Paragraph paragraph_;
  std::unique_ptr<hb_buffer_t, void (*)(hb_buffer_t*)> buffer_;
  std::string language_;
  std::vector<Glyph> glyphs_;
  std::vector<Line> lines_;
  // For the line at hand.
  std::vector<Range> runs_;
  std::vector<std::uint8_t> run_levels_;
  std::vector<std::int32_t> run_order_;
  // For each code unit of the paragraph.
  std::vector<float> advances_;
  std::vector<std::uint16_t> breakable_;
  std::vector<char> breaks_;  // After it, as libunibreak gives them.
};

}  // namespace reprise::text
