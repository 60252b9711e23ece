#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "text/system_fonts.h"
#include "text/typeface.h"

struct UBiDi;

namespace reprise::text {

enum class Direction : std::uint8_t { Auto, LeftToRight, RightToLeft };

struct Style {
  std::span<const Typeface* const> fonts;  // At least one.
  float wrap_width = 0;                    // In ems. Zero is none.
  Direction direction = Direction::Auto;
  std::string_view language;  // In lower case.
};

// Text up to a line's forced end, with the font, script and direction of each character. Its
// memory serves the next text too. Thread: one at a time.
class Paragraph {
 public:
  static constexpr std::size_t kUsualLength = 1024;  // There is room for this from the start.

  // One for each UTF-16 code unit.
  struct Unit {
    const Typeface* typeface = nullptr;
    std::uint32_t byte = 0;  // Where its character starts in the text.
    std::uint32_t script = 0;
    std::uint8_t level = 0;  // Odd ones run from right to left.
    bool starts_cluster = false;
    bool starts_run = false;  // It is shaped apart from what is before it.
  };

  explicit Paragraph(SystemFonts::Lister lister);

  // Reads from that byte on. Returns where the next paragraph starts, or npos after the last.
  std::size_t read(std::string_view text, std::size_t start, const Style& style);

  std::vector<std::uint16_t> utf16;
  std::vector<Unit> units;
  std::uint32_t end_byte = 0;
  bool right_to_left = false;

 private:
  std::size_t decode(std::string_view text, std::size_t start);
  void find_levels(Direction direction);
  void find_fonts_and_scripts(const Style& style);
  const Typeface* choose_font(std::u32string_view cluster, const Typeface* previous,
                              const Style& style);

  SystemFonts system_;
  std::unique_ptr<UBiDi, void (*)(UBiDi*)> bidi_;
  std::size_t bidi_room_ = 0;
};

}  // namespace reprise::text
