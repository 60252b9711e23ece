#include "scene/images/mip_chain.h"

#include <fmt/core.h>

#include <bit>
#include <cstring>
#include <vector>

#include "base/os/large_blocks.h"
#include "scene/srgb.h"

namespace reprise {
namespace {

// Between a channel's 8 bits and 16 bits that can be averaged.
struct Transfer {
  explicit Transfer(bool srgb) : is_srgb(srgb), to_encoded(65536) {
    for (int i = 0; i < 256; ++i) {
      const float encoded = static_cast<float>(i) / 255;
      to_linear[i] = std::lround((srgb ? srgb_to_linear(encoded) : encoded) * 65535);
    }
    std::size_t start = 0;
    for (int i = 0; i < 256; ++i) {
      const std::size_t end = i == 255 ? 65536 : (to_linear[i] + to_linear[i + 1] + 1) / 2;
      std::fill_n(to_encoded.data() + start, end - start, i);
      start = end;
    }
  }

  bool is_srgb;
  std::array<std::uint32_t, 256> to_linear{};
  std::vector<std::uint8_t> to_encoded;
};

struct Level {
  std::uint8_t* pixels;
  std::uint32_t width;
  std::uint32_t height;

  std::uint8_t* at(std::uint32_t x, std::uint32_t y) const {
    return pixels + (std::size_t{y} * width + x) * 4;
  }
  Level next() const { return {at(0, height), std::max(width / 2, 1U), std::max(height / 2, 1U)}; }
};

// Inlined, so that the usual 2x2 box is unrolled and divides by a constant.
[[gnu::always_inline]] inline void average(const Transfer& transfer, const Level& from,
                                           std::uint32_t x, std::uint32_t y, std::uint32_t columns,
                                           std::uint32_t rows, std::uint8_t* into) {
  std::uint32_t red = 0, green = 0, blue = 0, alpha = 0;
  for (std::uint32_t row = 0; row < rows; ++row) {
    for (std::uint32_t column = 0; column < columns; ++column) {
      const std::uint8_t* texel = from.at(2 * x + column, 2 * y + row);
      red += transfer.to_linear[texel[0]];
      green += transfer.to_linear[texel[1]];
      blue += transfer.to_linear[texel[2]];
      alpha += texel[3];
    }
  }
  const std::uint32_t count = rows * columns;
  const std::uint8_t* to_encoded = transfer.to_encoded.data();
  into[0] = to_encoded[red / count];
  into[1] = to_encoded[green / count];
  into[2] = to_encoded[blue / count];
  into[3] = (alpha + count / 2) / count;
}

// What `average` gives for 2x2 boxes that are not sRGB, with all channels summed at once.
void average_linear_boxes(const std::uint8_t* upper, const std::uint8_t* lower, std::uint32_t count,
                          std::uint8_t* into) {
  static_assert(std::endian::native == std::endian::little);
  constexpr std::uint64_t kEven = 0x00FF'00FF'00FF'00FF;
  for (; count > 0; --count, upper += 8, lower += 8, into += 4) {
    std::uint64_t a = 0, b = 0;
    std::memcpy(&a, upper, 8);
    std::memcpy(&b, lower, 8);
    const std::uint64_t red_blue = (a & kEven) + (b & kEven);
    const std::uint64_t green_alpha = (a >> 8U & kEven) + (b >> 8U & kEven);
    const auto mean = [](std::uint64_t sums, std::uint32_t rounding) {
      return (static_cast<std::uint32_t>(sums + (sums >> 32U)) + rounding) >> 2U & 0x00FF'00FFU;
    };
    const std::uint32_t texel = mean(red_blue, 0x1'0001) | mean(green_alpha, 0x2'0001) << 8U;
    std::memcpy(into, &texel, 4);
  }
}

// The last row and column take in what an odd size leaves over.
void halve(const Job& job, const Transfer& transfer, const Level from, const Level to) {
  for (std::uint32_t y = 0; y < to.height; ++y) {
    job.check_cancelled();
    const std::uint32_t rows = y + 1 < to.height ? 2 : from.height - 2 * y;
    std::uint32_t x = 0;
    if (rows == 2 && !transfer.is_srgb) {
      x = to.width - from.width % 2;
      average_linear_boxes(from.at(0, 2 * y), from.at(0, 2 * y + 1), x, to.at(0, y));
    }
    for (; x < to.width; ++x) {
      const std::uint32_t columns = x + 1 < to.width ? 2 : from.width - 2 * x;
      if (rows == 2 && columns == 2) {
        average(transfer, from, x, y, 2, 2, to.at(x, y));
      } else {
        average(transfer, from, x, y, columns, rows, to.at(x, y));
      }
    }
  }
}

std::uint32_t level_count(std::uint32_t width, std::uint32_t height) {
  return std::bit_width(std::max(width, height));
}

}  // namespace

std::size_t MipChain::bytes_for(std::uint32_t width, std::uint32_t height) {
  if (width == 0 || height == 0) refuse(ErrorCode::BadData, "the image has no pixels");
  if (std::max(width, height) > limits::kTextureSide) {
    refuse(ErrorCode::TooLarge, fmt::format("the image is {}x{}; the limit is {} a side", width,
                                            height, limits::kTextureSide));
  }
  std::size_t bytes = 0;
  for (std::uint32_t level = 0; level < level_count(width, height); ++level) {
    bytes += std::size_t{4} * std::max(width >> level, 1U) * std::max(height >> level, 1U);
  }
  return bytes;
}

MipChain::MipChain(Job& job, std::uint32_t width, std::uint32_t height)
    : width_(width), height_(height), bytes_(bytes_for(width, height)) {
  job.spend(bytes_);
  pixels_ = os::make_large_array<std::uint8_t>(bytes_);
}

std::uint8_t* MipChain::row(std::uint32_t y) {
  // In steps, since a file that ends early must not cost all that its header claims.
  constexpr std::size_t kStep = 2U << 20U;
  const std::size_t row_bytes = std::size_t{width_} * 4;
  if ((y + 1) * row_bytes > touched_) touch((y + 1) * row_bytes + kStep);
  return pixels_.get() + y * row_bytes;
}

std::span<std::uint8_t> MipChain::all_levels() {
  touch(bytes_);
  return {pixels_.get(), bytes_};
}

void MipChain::touch(std::size_t end) {
  end = std::min(end, bytes_);
  os::prefault(pixels_.get() + touched_, end - touched_);
  touched_ = end;
}

Texture MipChain::finish(const Job& job, bool srgb) && {
  touch(bytes_);
  const Transfer transfer(srgb);
  const std::uint32_t levels = level_count(width_, height_);
  Level level{pixels_.get(), width_, height_};
  for (std::uint32_t i = 1; i < levels; ++i, level = level.next()) {
    halve(job, transfer, level, level.next());
  }
  const auto view = std::as_bytes(std::span(pixels_.get(), bytes_));
  return {width_, height_, levels, srgb, Bytes(view, std::move(pixels_))};
}

}  // namespace reprise
