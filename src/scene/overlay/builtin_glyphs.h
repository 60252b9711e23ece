#pragma once

#include <string_view>

namespace reprise {

// A glyph of the built-in font: the centre lines of strokes made with a round pen.
// An em is 100 units, with y up from the baseline; capitals reach 62, small letters 44.
// A path is a list of commands, each a letter and whole numbers:
//   M x y            starts a stroke
//   L x y            a line
//   C x y x y x y    a cubic curve
//   A x y rx ry a b  an arc about (x, y) from a to b degrees, joined to the stroke so far
//   O x y rx ry a b  the same as a new stroke
//   D x y            a dot
struct BuiltinGlyph {
  int width = 0;  // From x = 0, without the side bearings.
  std::string_view path;
  std::string_view accent;  // Drawn about x = 0, for a small letter.
  int accent_x = 0;
  int accent_y = 0;
};

BuiltinGlyph builtin_glyph(char32_t character);

}  // namespace reprise
