#include "scene/overlay/pair_kerning.h"

#include <bit>
#include <optional>
#include <set>

namespace reprise {
namespace {

// Each pair of letters costs a search in every subtable. Large fonts have a few dozen.
constexpr int kMaxSubtables = 1024;
constexpr int kMaxLookupMentions = 65536;
constexpr std::uint32_t kPairLookup = 2;
constexpr std::uint32_t kExtensionLookup = 9;

// `list` is a count, and then records in the order of the glyph that each begins with. Returns how
// many do not begin after `glyph`.
std::uint32_t records_up_to(FontBytes list, std::uint32_t record_bytes, std::uint32_t glyph) {
  std::uint32_t low = 0;
  for (std::uint32_t high = list.u16(0); low < high;) {
    const std::uint32_t middle = (low + high) / 2;
    if (list.u16(2 + middle * record_bytes) <= glyph) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return low;
}

// Its first glyph, its last, and a number.
std::optional<FontBytes> range_with(FontBytes table, std::uint32_t glyph) {
  const std::uint32_t count = records_up_to(table.from(2), 6, glyph);
  if (count == 0) return std::nullopt;
  const FontBytes range = table.from(4 + 6 * (count - 1));
  return glyph <= range.u16(2) ? std::optional(range) : std::nullopt;
}

std::optional<std::uint32_t> coverage_index(FontBytes table, std::uint32_t glyph) {
  if (table.u16(0) == 1) {
    const std::uint32_t count = records_up_to(table.from(2), 2, glyph);
    if (count > 0 && table.u16(2 + 2 * count) == glyph) return count - 1;
  } else if (const auto range = range_with(table, glyph)) {
    return range->u16(4) + glyph - range->u16(0);
  }
  return std::nullopt;
}

std::uint32_t class_of(FontBytes table, std::uint32_t glyph) {
  if (table.u16(0) != 1) return range_with(table, glyph).value_or(FontBytes()).u16(4);
  const std::uint32_t index = glyph - table.u16(2);
  return index < table.u16(4) ? table.u16(6 + 2 * index) : 0;
}

// Nothing if the subtable leaves the pair to the next.
std::optional<int> adjustment(FontBytes table, std::uint32_t first, std::uint32_t second) {
  const std::optional<std::uint32_t> covered = coverage_index(table.follow(2), first);
  if (!covered) return std::nullopt;
  // A record has a field for each bit of the two glyphs' formats. The third is the advance.
  const std::uint32_t format = table.u16(4);
  const std::uint32_t record_bytes = 2 * (std::popcount(format) + std::popcount(table.u16(6)));
  FontBytes record;
  if (table.u16(0) == 1) {
    if (*covered >= table.u16(8)) return std::nullopt;
    const FontBytes pairs = table.follow(10 + 2 * *covered);
    const std::uint32_t count = records_up_to(pairs, 2 + record_bytes, second);
    if (count == 0) return std::nullopt;
    const FontBytes pair = pairs.from(2 + (count - 1) * (2 + record_bytes));
    if (pair.u16(0) != second) return std::nullopt;
    record = pair.from(2);
  } else {
    const std::uint64_t row = class_of(table.follow(8), first);
    const std::uint64_t column = class_of(table.follow(10), second);
    if (row >= table.u16(12) || column >= table.u16(14)) return std::nullopt;
    record = table.from(16 + (row * table.u16(14) + column) * record_bytes);
  }
  if ((format & 4U) == 0) return 0;
  return static_cast<std::int16_t>(record.u16(2 * std::popcount(format & 3U)));
}

// Those of every script, since text is not tagged with one.
std::set<std::uint32_t> kerning_lookups(FontBytes features) {
  std::set<std::uint32_t> lookups;
  int mentions = 0;
  for (std::uint32_t index = 0; index < features.u16(0); ++index) {
    if (!features.from(2 + 6 * index).starts_with("kern")) continue;
    const FontBytes feature = features.follow(6 + 6 * index);
    for (std::uint32_t i = 0; i < feature.u16(2) && ++mentions <= kMaxLookupMentions; ++i) {
      lookups.insert(feature.u16(4 + 2 * i));
    }
  }
  return lookups;
}

}  // namespace

PairKerning::PairKerning(FontBytes gpos) {
  const FontBytes lookups = gpos.follow(8);
  int seen = 0;
  for (const std::uint32_t index : kerning_lookups(gpos.follow(6))) {
    if (index >= lookups.u16(0)) break;
    const FontBytes lookup = lookups.follow(2 + 2 * index);
    for (std::uint32_t i = 0; i < lookup.u16(4) && ++seen <= kMaxSubtables; ++i) {
      const FontBytes table = lookup.follow(6 + 2 * i);
      if (lookup.u16(0) == kPairLookup) subtables_.push_back({index, table});
      if (lookup.u16(0) == kExtensionLookup && table.u16(2) == kPairLookup) {
        subtables_.push_back({index, table.from(table.u32(4))});
      }
    }
  }
}

// The first subtable that knows the pair decides. Later lookups are mostly the same pairs for
// another language, so adding them up would kern twice.
int PairKerning::between(std::uint32_t first_glyph, std::uint32_t second_glyph) const {
  std::optional<std::uint32_t> settled;
  for (const auto& [lookup, bytes] : subtables_) {
    if (lookup == settled) continue;
    const std::optional<int> units = adjustment(bytes, first_glyph, second_glyph);
    if (!units) continue;
    if (*units != 0) return *units;
    settled = lookup;
  }
  return 0;
}

}  // namespace reprise
