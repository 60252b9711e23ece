#include "scene/images/ktx2.h"

#include <fmt/core.h>
#include <zstd.h>
#include <zstd_errors.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <new>
#include <string>
#include <utility>

#include "base/os/large_blocks.h"
#include "scene/images/basis.h"
#include "scene/images/mip_chain.h"
#include "scene/images/texture_encodings.h"

namespace reprise {
namespace {

using basis::Input;
using basis::Output;

static_assert(std::endian::native == std::endian::little);

enum class Scheme : std::uint32_t { None, BasisLz, Zstd };

struct Header {
  std::array<char, 12> identifier;
  std::uint32_t vk_format, type_size, width, height, depth, layers, faces, levels;
  Scheme scheme;
  std::uint32_t format_offset, format_size, values_offset, values_size;
  std::uint64_t global_offset, global_size;
};

struct LevelIndex {
  std::uint64_t offset, size, uncompressed_size;
};

// BasisLZ's global data is this, Slices for each level, and then the codebooks.
struct GlobalHeader {
  std::uint16_t endpoint_count, selector_count;
  std::uint32_t endpoints_size, selectors_size, tables_size, extended_size;
};

struct Slices {
  std::uint32_t flags, color_offset, color_size, alpha_offset, alpha_size;
};

[[noreturn]] void damaged(const std::string& cause) {
  refuse(ErrorCode::BadData, "the KTX2 is damaged: " + cause);
}

Input part(Input whole, std::uint64_t offset, std::uint64_t size, const char* name) {
  if (offset > whole.size() || size > whole.size() - offset) {
    damaged(fmt::format("{} is cut short", name));
  }
  return whole.subspan(offset, size);
}

template <class T>
T read(Input whole, std::uint64_t offset, const char* name) {
  T value;
  std::memcpy(&value, part(whole, offset, sizeof value, name).data(), sizeof value);
  return value;
}

class Reader {
 public:
  explicit Reader(const Bytes& file)
      : file_(file.span()), header_(read<Header>(file_, 0, "its header")) {
    read_format();
    if (header_.depth > 0 || header_.layers > 1 || header_.faces != 1) {
      refuse(ErrorCode::Unsupported, "the KTX2 is a cube, an array or a volume, not a flat image");
    }
    MipChain::bytes_for(header_.width, header_.height);
    if (std::cmp_greater(levels(), std::bit_width(std::max(header_.width, header_.height)))) {
      damaged(fmt::format("{}x{} cannot have {} levels", header_.width, header_.height, levels()));
    }
    for (std::uint32_t level = 0; level < levels(); ++level) {
      const Input data = level_data(level);
      const std::uint64_t size =
          header_.scheme == Scheme::Zstd ? index(level).uncompressed_size : data.size();
      if (is_uastc() && size != bytes_of(level)) {
        damaged(fmt::format("level {} has {} bytes, not {}", level, size, bytes_of(level)));
      }
      encoded_bytes_ += bytes_of(level);
    }
  }

  std::size_t decoded_bytes() const { return encoded_bytes_ * (is_uastc() ? 2 : 1); }
  // Two channels, the second of which lies where alpha would.
  bool is_red_green() const { return is_red_green_; }

  Texture decode(Job& job, bool srgb) const {
    job.spend(decoded_bytes());
    Texture texture{header_.width, header_.height, levels(), srgb};
    texture.encoding = encoding_;
    const Output blocks = allocate(texture.pixels);
    if (is_uastc()) {
      texture.uastc_has_alpha = has_alpha_;
      decode_uastc(job, allocate(texture.uastc), blocks);
    } else {
      decode_etc1s(job, blocks);
    }
    return texture;
  }

 private:
  bool is_uastc() const { return encoding_ == TextureEncoding::Astc; }
  std::uint32_t levels() const { return std::max(header_.levels, 1U); }
  std::uint32_t width(std::uint32_t level) const { return std::max(header_.width >> level, 1U); }
  std::uint32_t height(std::uint32_t level) const { return std::max(header_.height >> level, 1U); }
  std::size_t bytes_of(std::uint32_t level) const {
    return level_bytes(encoding_, width(level), height(level));
  }
  LevelIndex index(std::uint32_t level) const {
    return read<LevelIndex>(file_, sizeof(Header) + level * sizeof(LevelIndex), "its index");
  }
  Input level_data(std::uint32_t level) const {
    const LevelIndex entry = index(level);
    return part(file_, entry.offset, entry.size, "a level");
  }

  Output allocate(Blob& blob) const {
    auto array = os::make_large_array<std::byte>(encoded_bytes_);
    const Output bytes(array.get(), encoded_bytes_);
    blob = Bytes(bytes, std::move(array));
    return bytes;
  }

  // The numbers are those of the Khronos Data Format Specification.
  void read_format() {
    enum : std::uint8_t { kEtc1s = 163, kUastc = 166 };
    enum : std::uint8_t { kEtc1sGreen = 4, kUastcRgba = 3, kUastcRedGreen = 5 };
    constexpr std::size_t kModel = 12, kSamples = 28, kSampleBytes = 16;
    const Input format = part(file_, header_.format_offset, header_.format_size, "its format");
    const auto channel = [&](std::size_t sample) {
      return read<std::uint8_t>(format, kSamples + sample * kSampleBytes + 3, "its format") % 16;
    };
    const auto model = read<std::uint8_t>(format, kModel, "its format");
    if (header_.vk_format != 0 || (model != kEtc1s && model != kUastc)) {
      refuse(ErrorCode::Unsupported,
             fmt::format("the KTX2 is neither ETC1S nor UASTC: it has VkFormat {} and model {}",
                         header_.vk_format, model));
    }
    const Scheme scheme = header_.scheme;
    if (model == kEtc1s ? scheme != Scheme::BasisLz
                        : scheme != Scheme::None && scheme != Scheme::Zstd) {
      refuse(ErrorCode::Unsupported,
             fmt::format("the KTX2 has supercompression scheme {}, which glTF's {} cannot have",
                         static_cast<std::uint32_t>(scheme), model == kEtc1s ? "ETC1S" : "UASTC"));
    }
    if (model == kUastc) {
      encoding_ = TextureEncoding::Astc;
      is_red_green_ = channel(0) == kUastcRedGreen;
      has_alpha_ = is_red_green_ || channel(0) == kUastcRgba;
    } else {
      has_alpha_ = format.size() >= kSamples + 2 * kSampleBytes;
      is_red_green_ = has_alpha_ && channel(1) == kEtc1sGreen;
      encoding_ = has_alpha_ ? TextureEncoding::Etc2Rgba : TextureEncoding::Etc2Rgb;
    }
  }

  void inflate(std::uint32_t level, Output into) const {
    const Input data = level_data(level);
    if (header_.scheme == Scheme::None) return (void)std::ranges::copy(data, into.begin());
    const std::size_t size = ZSTD_decompress(into.data(), into.size(), data.data(), data.size());
    if (ZSTD_getErrorCode(size) == ZSTD_error_memory_allocation) throw std::bad_alloc();
    if (size != into.size()) damaged(fmt::format("level {} cannot be decompressed", level));
  }

  void decode_uastc(const Job& job, Output uastc, Output astc) const {
    std::size_t offset = 0;
    for (std::uint32_t level = 0; level < levels(); offset += bytes_of(level++)) {
      inflate(level, uastc.subspan(offset, bytes_of(level)));
      const std::size_t row = level_bytes(encoding_, width(level), 4);
      for (std::size_t at = offset; at < offset + bytes_of(level); at += row) {
        job.check_cancelled();
        if (!basis::from_uastc(uastc.subspan(at, row), encoding_, astc.subspan(at, row))) {
          damaged(fmt::format("level {} has a block that is not UASTC", level));
        }
      }
    }
  }

  void decode_etc1s(const Job& job, Output blocks) const {
    constexpr const char* kName = "its codebook";
    const Input global = part(file_, header_.global_offset, header_.global_size, kName);
    const auto sizes = read<GlobalHeader>(global, 0, kName);
    std::uint64_t cursor = sizeof(GlobalHeader) + levels() * sizeof(Slices);
    const auto next = [&](std::uint32_t size) {
      return part(global, std::exchange(cursor, cursor + size), size, kName);
    };
    basis::Etc1sCodebooks codebooks;
    if (!codebooks.read({sizes.endpoint_count, sizes.selector_count, next(sizes.endpoints_size),
                         next(sizes.selectors_size), next(sizes.tables_size)})) {
      damaged("its codebook cannot be read");
    }
    std::size_t offset = 0;
    for (std::uint32_t level = 0; level < levels(); offset += bytes_of(level++)) {
      job.check_cancelled();
      const auto slices =
          read<Slices>(global, sizeof(GlobalHeader) + level * sizeof(Slices), kName);
      const Input data = level_data(level);
      const Input color = part(data, slices.color_offset, slices.color_size, "a level");
      const Input alpha =
          has_alpha_ ? part(data, slices.alpha_offset, slices.alpha_size, "a level") : Input();
      if (color.empty() || (has_alpha_ && alpha.empty()) ||
          !codebooks.to_etc2(color, alpha, width(level), height(level),
                             blocks.subspan(offset, bytes_of(level)))) {
        damaged(fmt::format("level {} is not ETC1S", level));
      }
    }
  }

  Input file_;
  Header header_;
  TextureEncoding encoding_ = TextureEncoding::Astc;
  bool has_alpha_ = false;
  bool is_red_green_ = false;
  std::size_t encoded_bytes_ = 0;
};

MipChain first_level_of(Job& job, const Texture& texture) {
  MipChain chain(job, texture.width, texture.height);
  const Blob pixels = encodings_of(texture).back().levels.front();
  const std::size_t band = level_bytes(TextureEncoding::Rgba8, texture.width, 4);
  for (std::size_t at = 0; at < pixels.size(); at += band) {
    job.check_cancelled();
    const Result<Bytes> rows = pixels.slice(at, std::min(band, pixels.size() - at)).read();
    if (!rows) throw Refusal{rows.error()};
    std::memcpy(&chain.first_level()[at], rows->data(), rows->size());
  }
  return chain;
}

}  // namespace

Texture decode_ktx2(Job& job, const Bytes& file, bool srgb) {
  const Reader reader(file);
  Texture texture = reader.decode(job, srgb);
  if (!reader.is_red_green()) return texture;
  // No compressed format that is used here could move a channel.
  MipChain chain = first_level_of(job, texture);
  const std::span pixels = chain.first_level();
  for (std::size_t at = 0; at < pixels.size(); at += 4) {
    pixels[at + 1] = std::exchange(pixels[at + 3], 255);
    pixels[at + 2] = 0;
  }
  return std::move(chain).finish(job, srgb);
}

std::size_t decoded_ktx2_bytes(const Bytes& file) { return Reader(file).decoded_bytes(); }

Texture decompress(Job& job, const Texture& texture) {
  return first_level_of(job, texture).finish(job, texture.srgb);
}

}  // namespace reprise
