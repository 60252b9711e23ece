#pragma once

#include <cstdint>
#include <vector>

#include "scene/overlay/font_bytes.h"

namespace reprise {

// The pairs in the `kern` feature of a GPOS table. FreeType reads only the older `kern` table,
// which most of today's fonts lack, and HarfBuzz would be larger than the rest of the text code.
class PairKerning {
 public:
  // The table must outlive this.
  explicit PairKerning(FontBytes gpos);

  bool empty() const { return subtables_.empty(); }
  // In font units.
  int between(std::uint32_t first_glyph, std::uint32_t second_glyph) const;

 private:
  struct Subtable {
    std::uint32_t lookup = 0;
    FontBytes bytes;
  };

  std::vector<Subtable> subtables_;
};

}  // namespace reprise
