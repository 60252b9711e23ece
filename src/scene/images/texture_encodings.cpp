#include "scene/images/texture_encodings.h"

#include <algorithm>
#include <cstring>
#include <memory>
#include <utility>

#include "base/os/large_blocks.h"
#include "scene/images/basis.h"

namespace reprise {
namespace {

std::uint32_t halved(std::uint32_t side, std::uint32_t level) {
  return std::max(side >> level, 1U);
}

std::vector<Blob> split_levels(const Texture& texture, const Blob& all) {
  std::vector<Blob> levels;
  std::size_t offset = 0;
  for (std::uint32_t level = 0; level < texture.levels; ++level) {
    const std::size_t bytes =
        level_bytes(texture.encoding, halved(texture.width, level), halved(texture.height, level));
    levels.push_back(all.slice(offset, bytes));
    offset += bytes;
  }
  return levels;
}

#if REPRISE_WITH_KTX2
// One level, of which a read transcodes only the rows of blocks that it touches.
class TranscodedLevel final : public BlobSource {
 public:
  // If `stored` is Astc, the blocks are UASTC.
  TranscodedLevel(Blob blocks, TextureEncoding stored, TextureEncoding to, std::uint32_t width)
      : blocks_(std::move(blocks)), stored_(stored), to_(to), width_(width) {}

  Result<Bytes> read(std::uint64_t offset, std::size_t count) const override {
    const std::size_t in_row = level_bytes(stored_, width_, 4);
    const std::size_t out_row = level_bytes(to_, width_, 4);
    const std::size_t first = offset / out_row;
    const std::size_t rows = (offset + count + out_row - 1) / out_row - first;
    const Result<Bytes> input = blocks_.slice(first * in_row, rows * in_row).read();
    if (!input) return input.error();
    auto output = os::make_large_array<std::byte>(rows * out_row);
    const std::span made(output.get(), rows * out_row);
    std::vector<std::byte> tiles(level_bytes(to_, (width_ + 3) / 4 * 4, 4));
    for (std::size_t row = 0; row < rows; ++row) {
      const basis::Input blocks = input->span().subspan(row * in_row, in_row);
      if (stored_ != TextureEncoding::Astc) {
        basis::from_etc1s(blocks, stored_, tiles);
      } else if (!basis::from_uastc(blocks, to_, tiles)) {
        return Error{ErrorCode::BadData, "a texture's blocks are damaged"};
      }
      place(tiles, &made[row * out_row]);
    }
    return Bytes(made.subspan(offset - first * out_row, count), std::move(output));
  }

 private:
  void place(const std::vector<std::byte>& tiles, std::byte* into) const {
    if (to_ != TextureEncoding::Rgba8) return (void)std::ranges::copy(tiles, into);
    for (std::size_t y = 0; y < 4; ++y) {
      for (std::size_t x = 0; x < width_; x += 4) {
        std::memcpy(into + 4 * (y * width_ + x), &tiles[16 * (x + y)],
                    4 * std::min<std::size_t>(4, width_ - x));
      }
    }
  }

  Blob blocks_;
  TextureEncoding stored_;
  TextureEncoding to_;
  std::uint32_t width_;
};

EncodedLevels transcoded(const Texture& texture, TextureEncoding to) {
  const bool has_uastc = texture.encoding == TextureEncoding::Astc;
  std::vector<Blob> levels = split_levels(texture, has_uastc ? texture.uastc : texture.pixels);
  for (std::uint32_t level = 0; level < texture.levels; ++level) {
    const std::uint32_t width = halved(texture.width, level);
    levels[level] =
        Blob(std::make_shared<TranscodedLevel>(levels[level], texture.encoding, to, width), 0,
             level_bytes(to, width, halved(texture.height, level)));
  }
  return {to, std::move(levels)};
}
#endif

}  // namespace

std::vector<EncodedLevels> encodings_of(const Texture& texture) {
  std::vector<EncodedLevels> all;
  all.push_back({texture.encoding, split_levels(texture, texture.pixels)});
#if REPRISE_WITH_KTX2
  using enum TextureEncoding;
  if (texture.encoding == Astc) {
    all.push_back(transcoded(texture, texture.uastc_has_alpha ? Etc2Rgba : Etc2Rgb));
  }
  if (texture.encoding != Rgba8) all.push_back(transcoded(texture, Rgba8));
#endif
  return all;
}

}  // namespace reprise
