#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "reprise/bytes.h"
#include "reprise/result.h"
#include "reprise/size.h"

namespace reprise {

struct GlyphBitmap {
  int left = 0;  // From the pen on the baseline, in pixels, with y down.
  int top = 0;
  Size size;
  std::vector<std::uint8_t> coverage;
};

// Lengths are in ems. A character that the typeface lacks is its empty box. A lack of memory is
// std::bad_alloc, also in FreeType. Thread: any.
class Typeface {
 public:
  static constexpr int kMaxGlyphSide = 500;  // In pixels; a larger glyph is left blank.

  virtual ~Typeface() = default;

  virtual float ascent() const = 0;
  virtual float line_height() const = 0;
  virtual float advance(char32_t character) const = 0;
  virtual float kerning(char32_t first, char32_t second) const = 0;
  // `shift` moves the glyph right by part of a pixel.
  virtual GlyphBitmap rasterize(char32_t character, float pixels_per_em, float shift) const = 0;
};

struct LineMetrics {
  float ascent = 0;
  float height = 0;
};

// Null if the build embedded a damaged font.
std::shared_ptr<const Typeface> make_builtin_typeface();
Result<std::shared_ptr<const Typeface>> load_truetype(Bytes file,
                                                      std::optional<LineMetrics> lines = {});

}  // namespace reprise
