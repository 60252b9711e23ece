#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>

#include "reprise/bytes.h"
#include "text/glyph_bitmap.h"

namespace reprise::text {

// A font's outlines, through FreeType, which reads the file only at the first call. A lack of
// memory is std::bad_alloc. Thread: any.
class Outlines {
 public:
  // `coordinates` has a value for each axis of a variable font, or none.
  Outlines(Bytes file, int index, std::span<const float> coordinates);
  ~Outlines();

  bool are_readable() const;
  // `to_pixels` takes font units. Nothing if the glyph is damaged.
  std::optional<Box> bounds(std::uint32_t glyph, const Affine& to_pixels) const;
  GlyphBitmap fill(std::uint32_t glyph, const Affine& to_pixels, const Box& within) const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace reprise::text
