#include "audio/mixer/formats/vorbis_setup.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>

namespace reprise {
namespace {

constexpr double kMaxTableBytes = 16 << 20;
// libvorbis sorts a book's codewords on the stack, at 12 bytes each.
constexpr std::uint32_t kMaxCodewords = 32768;

// Walks the header as section 4.2.4 of the Vorbis I specification lays it out. Sizes are doubles,
// which cannot overflow.
class Setup {
 public:
  explicit Setup(const ogg_packet& packet) {
    oggpack_readinit(&bits_, packet.packet, static_cast<int>(packet.bytes));
  }

  std::optional<std::size_t> table_bytes() {
    skip(56);
    for (std::uint32_t book = 0, last = read(8); book <= last; ++book) {
      if (!add_codebook(book) || bytes_ > kMaxTableBytes) return std::nullopt;
    }
    skip(16 * (read(6) + 1));
    for (std::uint32_t count = read(6) + 1; count > 0; --count) skip_floor();
    for (std::uint32_t count = read(6) + 1; count > 0; --count) add_residue();
    if (has_ended_ || bytes_ > kMaxTableBytes) return std::nullopt;
    return static_cast<std::size_t>(bytes_);
  }

 private:
  std::uint32_t read(int count) {
    const long value = oggpack_read(&bits_, count);
    has_ended_ = has_ended_ || value < 0;
    return has_ended_ ? 0 : static_cast<std::uint32_t>(value);
  }
  void skip(std::uint64_t count) { oggpack_adv(&bits_, static_cast<int>(count)); }

  bool add_codebook(std::uint32_t book) {
    skip(24);
    const std::uint32_t dimensions = dimensions_[book] = read(16);
    const std::uint32_t entries = read(24);
    if (dimensions == 0 || std::bit_width(dimensions) + std::bit_width(entries) > 24) return false;
    std::uint32_t used = 0;
    if (read(1) == 1) {
      for (skip(5); used < entries && !has_ended_;) used += read(std::bit_width(entries - used));
    } else {
      const bool is_sparse = read(1) == 1;
      for (std::uint32_t entry = 0; entry < entries && !has_ended_; ++entry) {
        if (is_sparse && read(1) == 0) continue;
        skip(5);
        ++used;
      }
    }
    bytes_ += 1536.0 + entries + 24.0 * used;
    if (const std::uint32_t lookup = read(4); lookup != 0) {
      // The largest whole root, with a nudge so that an exact one is not rounded down.
      const double values = lookup == 1 ? std::floor(std::pow(entries + 0.5, 1.0 / dimensions))
                                        : static_cast<double>(entries) * dimensions;
      skip(64);
      skip(1 + static_cast<std::uint64_t>(values) * (read(4) + 1));
      bytes_ += 8 * values + 4.0 * used * dimensions;
    }
    return used <= kMaxCodewords;
  }

  void skip_floor() {
    if (read(16) == 0) {
      skip(54);
      return skip(8 * (read(4) + 1));
    }
    std::array<std::uint32_t, 16> uses{};
    std::uint32_t classes = 0;
    for (std::uint32_t count = read(5); count > 0; --count) {
      const std::uint32_t its_class = read(4);
      ++uses[its_class];
      classes = std::max(classes, its_class + 1);
    }
    std::uint64_t points = 0;
    for (std::uint32_t index = 0; index < classes; ++index) {
      points += uses[index] * (read(3) + 1);
      const std::uint32_t subclass_bits = read(2);
      skip((subclass_bits > 0 ? 8 : 0) + (8U << subclass_bits));
    }
    skip(2);
    skip(points * read(4));
  }

  void add_residue() {
    skip(88);
    const std::uint32_t classes = read(6) + 1;
    const std::uint32_t dimensions = dimensions_[read(8)];
    int books = 0;
    for (std::uint32_t index = 0; index < classes; ++index) {
      books += std::popcount(read(3));
      if (read(1) == 1) books += std::popcount(read(5));
    }
    skip(8 * books);
    // A row for each combination of classes.
    bytes_ += 96 * classes + std::pow(classes, dimensions) * (48 + 4 * dimensions);
  }

  oggpack_buffer bits_{};
  bool has_ended_ = false;
  double bytes_ = 0;
  std::array<std::uint32_t, 256> dimensions_{};
};

}  // namespace

std::optional<std::size_t> vorbis_table_bytes(const ogg_packet& setup) {
  return Setup(setup).table_bytes();
}

}  // namespace reprise
