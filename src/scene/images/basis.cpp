#include "scene/images/basis.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>
#include <cstring>
#include <functional>
#include <new>
#include <random>

// Only ETC2, UASTC to ASTC, and pixels are needed. ktx2.cpp reads the container, since the
// library's reader trusts its fields.
#define BASISD_SUPPORT_ASTC 0
#define BASISD_SUPPORT_ATC 0
#define BASISD_SUPPORT_BC7_MODE5 0
#define BASISD_SUPPORT_DXT1 0
#define BASISD_SUPPORT_DXT5A 0
#define BASISD_SUPPORT_ETC2_EAC_RG11 0
#define BASISD_SUPPORT_FXT1 0
#define BASISD_SUPPORT_KTX2 0
#define BASISD_SUPPORT_KTX2_ZSTD 0
#define BASISD_SUPPORT_PVRTC1 0
#define BASISD_SUPPORT_PVRTC2 0
#define BASISD_USE_UNALIGNED_WORD_READS 0
// A game may link a copy of its own, of another version.
#define basist reprise_basist
#define basisu reprise_basisu
// Its vectors abort when memory runs out.
#define abort() throw std::bad_alloc()
#include <basisu_transcoder.cpp>  // NOLINT(bugprone-suspicious-include)
#undef abort

namespace reprise::basis {
namespace {

// It fills a few static tables, and allocates nothing.
void initialise() {
  [[maybe_unused]] static const bool done = (basist::basisu_transcoder_init(), true);
}

const std::uint8_t* start_of(Input bytes) {
  return reinterpret_cast<const std::uint8_t*>(bytes.data());
}

// The library takes a lone code of any length, and then walks past the end of its half-built tree.
bool has_sound_codes(Input stream, std::uint32_t bits_before, int count) {
  basist::bitwise_decoder bits;
  if (!bits.init(start_of(stream), stream.size())) return false;
  if (bits.get_bits(bits_before) != 0) return true;  // These flags say that no code follows.
  for (int i = 0; i < count; ++i) {
    basist::huffman_decoding_table table;
    if (!bits.read_huffman_table(table)) return false;
    constexpr std::uint32_t kWhole = 1U << 16U;
    std::uint32_t covered = 0;
    std::uint32_t longest = 0;
    for (const std::uint32_t length : table.get_code_sizes()) {
      if (length > 0) covered += kWhole >> length;
      longest = std::max(longest, length);
    }
    if (covered != kWhole && longest > basisu::cHuffmanFastLookupBits) return false;
  }
  return true;
}

bool from_uastc_block(const basist::uastc_block& block, TextureEncoding to, basist::color32* out) {
  switch (to) {
    case TextureEncoding::Rgba8:
      return basist::unpack_uastc(block, out, false);
    case TextureEncoding::Etc2Rgb:
      return basist::transcode_uastc_to_etc1(block, out);
    case TextureEncoding::Etc2Rgba:
      return basist::transcode_uastc_to_etc2_rgba(block, out);
    case TextureEncoding::Astc:
      return basist::transcode_uastc_to_astc(block, out);
  }
  return false;
}

}  // namespace

struct Etc1sCodebooks::State : basist::basisu_lowlevel_etc1s_transcoder {};

Etc1sCodebooks::Etc1sCodebooks() : state_(std::make_unique<State>()) { initialise(); }
Etc1sCodebooks::~Etc1sCodebooks() = default;

bool Etc1sCodebooks::read(const Parts& parts) {
  const auto& [endpoint_count, selector_count, endpoints, selectors, tables] = parts;
  return has_sound_codes(endpoints, 0, 4) && has_sound_codes(selectors, 3, 1) &&
         has_sound_codes(tables, 0, 4) &&
         state_->decode_palettes(endpoint_count, start_of(endpoints), endpoints.size(),
                                 selector_count, start_of(selectors), selectors.size()) &&
         state_->decode_tables(start_of(tables), tables.size());
}

bool Etc1sCodebooks::to_etc2(Input color, Input alpha, std::uint32_t width, std::uint32_t height,
                             Output blocks) {
  const std::uint32_t stride = alpha.empty() ? 8 : 16;
  const auto slice = [&](Input from, basist::block_format format, std::size_t offset) {
    return state_->transcode_slice(blocks.data() + offset, (width + 3) / 4, (height + 3) / 4,
                                   start_of(from), from.size(), format, stride, false, false, false,
                                   0, width, height);
  };
  return (alpha.empty() || slice(alpha, basist::block_format::cETC2_EAC_A8, 0)) &&
         slice(color, basist::block_format::cETC1, stride - 8);
}

bool from_uastc(Input blocks, TextureEncoding to, Output output) {
  initialise();
  const std::size_t stride = level_bytes(to, 4, 4);
  for (std::size_t i = 0; i < blocks.size() / kUastcBlockBytes; ++i) {
    basist::uastc_block block;
    std::memcpy(&block, &blocks[i * kUastcBlockBytes], sizeof block);
    alignas(16) std::array<basist::color32, 16> made;
    if (!from_uastc_block(block, to, made.data())) return false;
    std::memcpy(&output[i * stride], made.data(), stride);
  }
  return true;
}

void from_etc1s(Input blocks, TextureEncoding from, Output output) {
  const std::size_t stride = level_bytes(from, 4, 4);
  for (std::size_t i = 0; i < blocks.size() / stride; ++i) {
    const std::byte* start = &blocks[i * stride];
    basist::decoder_etc_block color;
    std::memcpy(color.m_bytes, start + stride - 8, 8);
    std::array<basist::color32, 4> palette;
    basist::decoder_etc_block::get_block_colors5(palette.data(), color.get_base5_color_unscaled(),
                                                 color.get_inten_table(0));
    std::array<basist::color32, 16> pixels;
    for (std::uint32_t at = 0; at < 16; ++at)
      pixels[at] = palette[color.get_selector(at % 4, at / 4)];
    if (from == TextureEncoding::Etc2Rgba) {
      basist::eac_block alpha;
      std::memcpy(&alpha, start, sizeof alpha);
      for (std::uint32_t at = 0; at < 16; ++at) {
        const std::int8_t step =
            basist::g_eac_modifier_table[alpha.m_table][alpha.get_selector(at % 4, at / 4)];
        pixels[at].a = std::clamp(alpha.m_base + alpha.m_multiplier * step, 0, 255);
      }
    }
    std::memcpy(&output[i * sizeof pixels], pixels.data(), sizeof pixels);
  }
}

}  // namespace reprise::basis
