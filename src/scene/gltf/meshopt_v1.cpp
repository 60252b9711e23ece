// What KHR_meshopt_compression adds to the EXT form, by its appendices A and B. meshoptimizer has
// these from version 0.25, which Debian does not carry.

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstring>
#include <limits>
#include <span>

#include "scene/gltf/meshopt.h"

namespace reprise::gltf {
namespace {

constexpr std::size_t kGroup = 16;
constexpr std::size_t kMostInBlock = 256;
using Deltas = std::array<std::uint8_t, kMostInBlock>;

// Gives zeros past its end, and remembers that it did.
class Input {
 public:
  explicit Input(std::span<const std::uint8_t> bytes) : bytes_(bytes) {}

  std::uint8_t next() { return at_++ < bytes_.size() ? bytes_[at_ - 1] : 0; }
  void read(std::span<std::uint8_t> into) {
    for (std::uint8_t& byte : into) byte = next();
  }
  bool overrun() const { return at_ > bytes_.size(); }
  bool at_end() const { return at_ == bytes_.size(); }

 private:
  std::span<const std::uint8_t> bytes_;
  std::size_t at_ = 0;
};

unsigned two_bits(std::span<const std::uint8_t> packed, std::size_t index) {
  return packed[index / 4] >> (index % 4 * 2) & 3U;
}

void read_group(Input& input, unsigned bits, std::span<std::uint8_t> deltas) {
  std::array<std::uint8_t, kGroup> packed{};
  input.read(std::span(packed).first(2 * bits));
  const unsigned all_ones = (1U << bits) - 1;
  for (unsigned i = 0; i < kGroup; ++i) {
    const unsigned first_bit = i * bits % 8;
    const unsigned delta =
        packed[i * bits / 8] >> (bits == 1 ? first_bit : 8 - bits - first_bit) & all_ones;
    const bool escaped = delta == all_ones && bits > 0 && bits < 8;
    deltas[i] = escaped ? input.next() : delta;
  }
}

// One byte position of a block's elements.
void read_deltas(Input& input, unsigned control, std::size_t count, Deltas& deltas) {
  constexpr std::array<unsigned, 5> kBits = {0, 1, 2, 4, 8};
  if (control == 2) return deltas.fill(0);
  if (control == 3) return input.read(std::span(deltas).first(count));
  const std::size_t groups = (count + kGroup - 1) / kGroup;
  std::array<std::uint8_t, kMostInBlock / kGroup / 4> header{};
  input.read(std::span(header).first((groups + 3) / 4));
  for (std::size_t group = 0; group < groups; ++group) {
    read_group(input, kBits[control + two_bits(header, group)],
               std::span(deltas).subspan(group * kGroup, kGroup));
  }
}

std::uint32_t apply_delta(std::uint32_t previous, std::uint32_t delta, unsigned mode) {
  if (mode % 16 == 2) return previous ^ std::rotr(delta, static_cast<int>(mode / 16));
  const unsigned bits = mode == 0 ? 8 : 16;
  const std::uint32_t mask = (1U << bits) - 1;
  std::uint32_t sum = 0;
  for (unsigned shift = 0; shift < 32; shift += bits) {
    const std::uint32_t zigzag = delta >> shift & mask;
    const std::uint32_t step = zigzag % 2 == 0 ? zigzag / 2 : ~(zigzag / 2);
    sum |= (((previous >> shift) + step) & mask) << shift;
  }
  return sum;
}

template <class T>
void decode_colors(std::byte* bytes, std::size_t count) {
  constexpr long kMost = std::numeric_limits<T>::max();
  for (std::array<T, 4> color{}; count > 0; --count, bytes += sizeof color) {
    std::memcpy(color.data(), bytes, sizeof color);
    // The alpha's highest set bit tells how many bits each channel has.
    const int full = (1 << std::bit_width(color[3] | 1U)) - 1;
    const auto signed_value = [](T value) { return value > kMost / 2 ? value - kMost - 1 : value; };
    const long luma = color[0];
    const long orange = signed_value(color[1]);
    const long green = signed_value(color[2]);
    const long alpha = color[3] & (full / 2);
    const std::array rgba = {luma + orange - green, luma + green, luma - orange - green,
                             2 * alpha + alpha % 2};
    for (int i = 0; i < 4; ++i) {
      color[i] = std::clamp(std::lround(static_cast<double>(rgba[i]) * kMost / full), 0L, kMost);
    }
    std::memcpy(bytes, color.data(), sizeof color);
  }
}

}  // namespace

int decode_meshopt_attributes_v1(void* destination, std::size_t count, std::size_t stride,
                                 const unsigned char* source, std::size_t size) {
  const std::size_t channels = stride / 4;
  const std::size_t tail = std::max<std::size_t>(stride + channels, 24);
  if (size < 1 + tail) return -1;
  const std::span modes(source + size - channels, channels);
  if (std::ranges::any_of(modes, [](unsigned mode) { return mode > 1 && mode % 16 != 2; }))
    return -1;
  std::array<std::uint32_t, 64> previous{};
  std::memcpy(previous.data(), modes.data() - stride, stride);

  Input input({source + 1, size - 1 - tail});
  const std::size_t block = std::min(8192 / stride / kGroup * kGroup, kMostInBlock);
  for (std::size_t first = 0; first < count && !input.overrun(); first += block) {
    const std::size_t elements = std::min(block, count - first);
    std::array<std::uint8_t, 64> controls{};
    input.read(std::span(controls).first(channels));
    for (std::size_t channel = 0; channel < channels; ++channel) {
      std::array<Deltas, 4> deltas{};
      for (std::size_t i = 0; i < 4; ++i) {
        read_deltas(input, two_bits(controls, 4 * channel + i), elements, deltas[i]);
      }
      for (std::size_t i = 0; i < elements; ++i) {
        const std::array delta = {deltas[0][i], deltas[1][i], deltas[2][i], deltas[3][i]};
        previous[channel] =
            apply_delta(previous[channel], std::bit_cast<std::uint32_t>(delta), modes[channel]);
        std::memcpy(static_cast<std::byte*>(destination) + (first + i) * stride + 4 * channel,
                    &previous[channel], 4);
      }
    }
  }
  return input.at_end() ? 0 : -1;
}

void decode_meshopt_colors(void* data, std::size_t count, std::size_t stride) {
  const auto decode = stride == 4 ? decode_colors<std::uint8_t> : decode_colors<std::uint16_t>;
  decode(static_cast<std::byte*>(data), count);
}

}  // namespace reprise::gltf
