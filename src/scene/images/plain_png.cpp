#include "scene/images/plain_png.h"

#include <libdeflate.h>

#include <bit>
#include <cstring>
#include <memory>
#include <vector>

#include "base/os/large_blocks.h"

namespace reprise {
namespace {

using Span = std::span<const std::uint8_t>;

// Inflating in one piece cannot be cancelled.
constexpr std::size_t kMostPixels = std::size_t{4096} * 4096;
constexpr std::size_t kBestDeflateRatio = 1032;

std::uint32_t big_endian(const std::uint8_t* at) {
  return std::uint32_t{at[0]} << 24U | at[1] << 16U | at[2] << 8U | at[3];
}

// Calls `visit` with the data and the whole of each chunk in the first run of IDAT chunks.
template <class Visit>
void for_each_idat(Span file, const Visit& visit) {
  bool has_begun = false;
  for (file = file.subspan(8); file.size() >= 12;) {
    const std::size_t size = big_endian(file.data());
    const bool is_idat = std::memcmp(&file[4], "IDAT", 4) == 0;
    if (size > file.size() - 12 || (has_begun && !is_idat)) return;
    if (is_idat) visit(file.subspan(8, size), file.first(size + 12));
    has_begun = is_idat;
    file = file.subspan(size + 12);
  }
}

// Fills `rows`, and may use `spare` to join the chunks in.
bool inflate(Span file, std::size_t packed_bytes, std::span<std::uint8_t> spare,
             std::span<std::uint8_t> rows) {
  std::shared_ptr<std::uint8_t[]> more;
  if (packed_bytes > spare.size()) more = os::make_large_array<std::uint8_t>(packed_bytes);
  std::uint8_t* const packed = more ? more.get() : spare.data();
  std::size_t end = 0;
  for_each_idat(file, [&](Span data, Span) {
    std::memcpy(packed + end, data.data(), data.size());
    end += data.size();
  });
  // zlib's header: deflate with no dictionary. Its checksum covers the same bytes as the CRCs.
  if ((packed[0] & 0x8FU) != 8 || (packed[1] & 0x20U) != 0 ||
      (packed[0] * 256 + packed[1]) % 31 != 0) {
    return false;
  }
  const std::unique_ptr<libdeflate_decompressor, decltype(&libdeflate_free_decompressor)> inflater(
      libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
  return inflater &&
         libdeflate_deflate_decompress(inflater.get(), packed + 2, packed_bytes - 2, rows.data(),
                                       rows.size(), nullptr) == LIBDEFLATE_SUCCESS;
}

// One pixel, in the first four lanes.
using Pixel = std::uint8_t __attribute__((vector_size(16)));
using Words = std::uint32_t __attribute__((vector_size(16)));

[[gnu::always_inline]] inline Pixel load(const std::uint8_t* at) {
  std::uint32_t word = 0;
  std::memcpy(&word, at, 4);
  return reinterpret_cast<Pixel>(Words{word});
}

[[gnu::always_inline]] inline Pixel least(Pixel a, Pixel b) { return a < b ? a : b; }
[[gnu::always_inline]] inline Pixel distance(Pixel a, Pixel b) {
  return (a < b ? b : a) - least(a, b);
}

// Whichever of the three is nearest to left + up - corner, worked out within 8 bits.
[[gnu::always_inline]] inline Pixel paeth(Pixel left, Pixel up, Pixel corner) {
  const Pixel from_left = distance(up, corner);
  const Pixel from_up = distance(left, corner);
  // With both on one side of the corner, it is the farthest.
  const auto one_side = reinterpret_cast<Pixel>((corner <= left) == (corner <= up));
  const Pixel from_corner = distance(from_left, from_up) | one_side;
  const Pixel nearer = from_left <= from_up ? left : up;
  return least(from_left, from_up) <= from_corner ? nearer : corner;
}

struct Row {
  const std::uint8_t* filtered;
  const std::uint8_t* above;  // RGBA, as `into` is.
  std::uint8_t* into;
  std::size_t width;
  std::size_t channels;
};

template <class Predict>
void unfilter_with(const Row row, const Predict& predict) {
  static_assert(std::endian::native == std::endian::little);
  const std::uint32_t opaque = row.channels == 3 ? 0xFF00'0000 : 0;
  Pixel left{}, corner{};
  for (std::size_t x = 0; x < row.width; ++x) {
    const Pixel up = load(row.above + x * 4);
    left = load(row.filtered + x * row.channels) + predict(left, up, corner);
    corner = up;
    const std::uint32_t word = reinterpret_cast<Words>(left)[0] | opaque;
    std::memcpy(row.into + x * 4, &word, 4);
  }
}

bool unfilter(std::uint8_t filter, const Row& row) {
  switch (filter) {
    case 0:
      unfilter_with(row, [](Pixel, Pixel, Pixel) { return Pixel{}; });
      break;
    case 1:
      unfilter_with(row, [](Pixel left, Pixel, Pixel) { return left; });
      break;
    case 2:
      unfilter_with(row, [](Pixel, Pixel up, Pixel) { return up; });
      break;
    case 3:
      unfilter_with(row,
                    [](Pixel left, Pixel up, Pixel) { return (left & up) + ((left ^ up) >> 1); });
      break;
    case 4:
      unfilter_with(row,
                    [](Pixel left, Pixel up, Pixel corner) { return paeth(left, up, corner); });
      break;
    default:
      return false;
  }
  return true;
}

}  // namespace

bool has_intact_pixels(Span file) {
  bool is_intact = true;
  for_each_idat(file, [&](Span data, Span chunk) {
    is_intact &= libdeflate_crc32(0, &chunk[4], data.size() + 4) == big_endian(&chunk.back() - 3);
  });
  return is_intact;
}

bool decode_plain_png(const Job& job, Span file, std::size_t channels, MipChain& chain) {
  const std::size_t width = chain.size().width;
  const std::size_t height = chain.size().height;
  const std::size_t stride = 1 + width * channels;
  std::size_t packed_bytes = 0;
  for_each_idat(file, [&](Span data, Span) { packed_bytes += data.size(); });
  if (width < 8 || height < 8 || width * height > kMostPixels || packed_bytes < 2 ||
      packed_bytes < height * stride / kBestDeflateRatio) {
    return false;
  }

  // The filtered rows go at the end of the chain, where the smaller levels keep them ahead of the
  // pixels that they become. Loading the last of three channels reads one byte more.
  const std::span<std::uint8_t> all = chain.all_levels();
  const std::span<std::uint8_t> rows = all.last(height * stride + 1).first(height * stride);
  if (!inflate(file, packed_bytes, all.first(rows.data() - all.data()), rows)) return false;
  const std::vector<std::uint8_t> black(width * 4);
  for (std::size_t y = 0; y < height; ++y) {
    job.check_cancelled();
    std::uint8_t* into = &all[y * width * 4];
    const Row row{&rows[y * stride + 1], y == 0 ? black.data() : into - width * 4, into, width,
                  channels};
    if (!unfilter(rows[y * stride], row)) return false;
  }
  return true;
}

}  // namespace reprise
