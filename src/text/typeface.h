#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "reprise/bytes.h"
#include "reprise/result.h"
#include "text/font_bytes.h"
#include "text/glyph_bitmap.h"
#include "text/outlines.h"

struct hb_font_t;

namespace reprise::text {

// In ems.
struct LineMetrics {
  float ascent = 0;
  float height = 0;
};

// Of a variable font.
struct Axis {
  std::string tag;
  float value = 0;
};

struct TypefaceOptions {
  std::uint32_t index = 0;  // In a collection. Its upper half may name an instance, from 1.
  std::vector<Axis> axes;
  std::optional<LineMetrics> lines;
  bool check_outlines = true;  // A font that is only searched for characters is spared the work.
};

// One font of a file. A lack of memory is std::bad_alloc. Thread: any.
class Typeface : public std::enable_shared_from_this<Typeface> {
 public:
  static Result<std::shared_ptr<const Typeface>> load(Bytes file,
                                                      const TypefaceOptions& options = {});

  // HarfBuzz's font, whose lengths are font units.
  hb_font_t* shaper() const { return shaper_.get(); }
  float ems_per_unit() const { return ems_per_unit_; }
  const LineMetrics& lines() const { return lines_; }
  bool is_color() const { return has_pictures_ || colr_.size() != 0; }

  bool has(char32_t character) const;
  // Whether it has all that shows of a letter and its marks, or of a sequence of emoji.
  bool covers(std::u32string_view cluster) const;
  // Whether it draws them as one.
  bool joins(std::u32string_view cluster) const;

  // `shift` moves the glyph right by part of a pixel. A damaged glyph is the font's empty box.
  GlyphBitmap rasterize(std::uint32_t glyph, float pixels_per_em, float shift) const;

 private:
  Bytes file_;
  std::shared_ptr<hb_font_t> shaper_;
  std::optional<Outlines> outlines_;
  FontBytes colr_;
  FontBytes cpal_;
  bool has_pictures_ = false;
  float ems_per_unit_ = 0;
  LineMetrics lines_;
};

// Null if the build embedded a damaged font.
std::shared_ptr<const Typeface> make_builtin_typeface();

}  // namespace reprise::text
