#include "rhi/resources.h"

#include <fmt/core.h>

#include <algorithm>
#include <string>
#include <utility>

namespace reprise::rhi {
namespace {

Error invalid(std::string message) { return {ErrorCode::InvalidArgument, std::move(message)}; }

}  // namespace

std::size_t bytes_per_pixel(PixelFormat format) {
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
      return 8;
    case PixelFormat::Rgba32F:
      return 16;
  }
  return 0;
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
  for (std::size_t level = 0; level < desc.levels.size(); ++level) {
    const Size size = level_size(desc.size, level);
    const std::uint64_t needed = static_cast<std::uint64_t>(size.width) * size.height *
                                 bytes_per_pixel(desc.format) * (desc.cube ? 6 : 1);
    if (desc.levels[level].size() != needed) {
      return invalid(fmt::format("level {} of a {}x{} texture has {} bytes, not {}", level, width,
                                 height, desc.levels[level].size(), needed));
    }
  }
  return {};
}

Result<> check(const PipelineDesc& desc) {
  if (desc.shader == nullptr) return invalid("a pipeline has no shader");
  for (const VertexAttribute& attribute : desc.attributes) {
    if (attribute.stream >= kMaxStreams) return invalid("a vertex attribute names no stream");
  }
  return {};
}

}  // namespace reprise::rhi
