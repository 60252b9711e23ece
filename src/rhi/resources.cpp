#include "rhi/resources.h"

#include <fmt/core.h>

#include <algorithm>
#include <string>
#include <utility>

namespace reprise::rhi {
namespace {

Error invalid(std::string message) { return {ErrorCode::InvalidArgument, std::move(message)}; }

std::size_t bytes_per_block(PixelFormat format) {
  switch (format) {
    case PixelFormat::R8:
      return 1;
    case PixelFormat::Depth16:
      return 2;
    case PixelFormat::Depth24:
    case PixelFormat::Rgba8:
    case PixelFormat::Srgb8Alpha8:
      return 4;
    case PixelFormat::Rgba16F:
    case PixelFormat::Etc2Rgb:
    case PixelFormat::Etc2Srgb:
      return 8;
    case PixelFormat::Rgba32F:
    case PixelFormat::Etc2Rgba:
    case PixelFormat::Etc2SrgbAlpha:
    case PixelFormat::Astc:
    case PixelFormat::AstcSrgb:
      return 16;
  }
  return 0;
}

Result<> check_levels(const TextureDesc& desc, PixelFormat format,
                      const std::vector<Blob>& levels) {
  if (is_compressed(format) && (desc.cube || levels.empty())) {
    return invalid("a compressed texture is 2D, with data");
  }
  if (levels.size() != desc.levels.size()) return invalid("a texture's formats differ in levels");
  for (std::size_t level = 0; level < levels.size(); ++level) {
    const std::uint64_t needed =
        bytes_of(level_size(desc.size, level), format) * (desc.cube ? 6 : 1);
    if (levels[level].size() != needed) {
      return invalid(fmt::format("level {} of a {}x{} texture has {} bytes, not {}", level,
                                 desc.size.width, desc.size.height, levels[level].size(), needed));
    }
  }
  return {};
}

}  // namespace

std::uint64_t bytes_of(Size size, PixelFormat format) {
  const std::uint64_t side = block_side(format);
  return (size.width + side - 1) / side * ((size.height + side - 1) / side) *
         bytes_per_block(format);
}

Size level_size(Size size, std::size_t level) {
  return {std::max(size.width >> level, 1), std::max(size.height >> level, 1)};
}

unsigned used_streams(const PipelineDesc& desc) {
  unsigned used = 0;
  for (const VertexAttribute& attribute : desc.attributes) {
    if (attribute.format != VertexFormat::None) used |= 1U << attribute.stream;
  }
  return used;
}

std::size_t sampler_index(const Sampler& sampler, bool compares) {
  std::size_t index = compares ? 1 : 0;
  index = index * 2 + static_cast<std::size_t>(sampler.magnify);
  index = index * 2 + static_cast<std::size_t>(sampler.minify);
  index = index * 3 + static_cast<std::size_t>(sampler.mip);
  index = index * 3 + static_cast<std::size_t>(sampler.wrap_u);
  return index * 3 + static_cast<std::size_t>(sampler.wrap_v);
}

Result<> check(const BufferDesc& desc) {
  if (desc.data.empty()) return invalid("a buffer is empty");
  return {};
}

Result<> check(const TextureDesc& desc) {
  const auto [width, height] = desc.size;
  const bool target = desc.target_levels > 0;
  const std::size_t levels = target ? desc.target_levels : desc.levels.size();
  if (width <= 0 || height <= 0 || (desc.cube && width != height) || levels == 0 || levels > 31 ||
      std::max(width, height) >> (levels - 1) == 0) {
    return invalid(fmt::format("a texture cannot be {}x{} with {} levels", width, height, levels));
  }
  if (target && (desc.cube || !desc.levels.empty())) return invalid("a target is 2D, with no data");
  if (!target && desc.format == PixelFormat::Depth24) return invalid("Depth24 is for targets");
  for (const auto& [format, others] : desc.fallbacks) {
    if (Result<> valid = check_levels(desc, format, others); !valid) return valid;
  }
  return check_levels(desc, desc.format, desc.levels);
}

Result<> check(const PipelineDesc& desc) {
  if (desc.shader == nullptr) return invalid("a pipeline has no shader");
  for (const VertexAttribute& attribute : desc.attributes) {
    if (attribute.stream >= kMaxStreams) return invalid("a vertex attribute names no stream");
  }
  return {};
}

}  // namespace reprise::rhi
