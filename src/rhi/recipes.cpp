#include "rhi/recipes.h"

#include <fmt/core.h>

namespace reprise::rhi {
namespace {

Error invalid(std::string message) { return {ErrorCode::InvalidArgument, std::move(message)}; }

Result<> check(const BufferDesc& desc) {
  if (desc.data.empty()) return invalid("a buffer is empty");
  return {};
}

Result<> check(const TextureDesc& desc) {
  const auto [width, height] = desc.size;
  if (width <= 0 || height <= 0 || (desc.cube && width != height) || desc.levels.empty() ||
      desc.levels.size() > 31 || std::max(width, height) >> (desc.levels.size() - 1) == 0) {
    return invalid(
        fmt::format("a texture cannot be {}x{} with {} levels", width, height, desc.levels.size()));
  }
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

// A recipe's data may lie in a file. It is in memory only while the back end takes it.
Backend::Built read_and_build(BufferDesc desc, Backend& backend) {
  if (const Result<> loaded = desc.data.load(); !loaded) return loaded.error();
  return backend.build(desc);
}

Backend::Built read_and_build(TextureDesc desc, Backend& backend) {
  for (Blob& level : desc.levels) {
    if (const Result<> loaded = level.load(); !loaded) return loaded.error();
  }
  return backend.build(desc);
}

Backend::Built read_and_build(const PipelineDesc& desc, Backend& backend) {
  return backend.build(desc);
}

}  // namespace

void Recipes::begin_changes(Backend& backend) {
  if (!std::exchange(changing_, true)) backend.begin_changes();
}

template <class Desc, class Changes>
void Recipes::apply_to(std::vector<Entry<Desc>>& table, const Changes& changes, Backend* backend) {
  for (const auto& [handle, desc] : changes) {
    if (!handle || (!desc && find_in(table, handle) == nullptr)) continue;
    if (handle.slot >= table.size()) table.resize(handle.slot + 1);
    Entry<Desc>& entry = table[handle.slot];
    if (entry.object) begin_changes(*backend);
    entry = desc ? Entry<Desc>{.generation = handle.generation, .desc = *desc} : Entry<Desc>{};
  }
}

void Recipes::apply(const CommandList& list, Backend* backend) {
  apply_to(buffers_, list.buffers(), backend);
  apply_to(textures_, list.textures(), backend);
  apply_to(pipelines_, list.pipelines(), backend);
}

template <class Desc>
bool Recipes::build_if_missing(Entry<Desc>* entry, Backend& backend) {
  if (entry == nullptr || entry->failed) return false;
  if (entry->object) return entry->round == round_;
  begin_changes(backend);
  if (backend.lost()) return false;
  const Result<> valid = check(entry->desc);
  Backend::Built built = valid ? read_and_build(entry->desc, backend) : valid.error();
  if (!built) {
    entry->failed = true;
    if (!backend.lost()) log_.error("gpu: " + built.error().message);
    return false;
  }
  entry->object = std::move(*built);
  entry->round = round_;
  return true;
}

void Recipes::build_missing(const CommandList& list, Backend& backend) {
  ++round_;
  std::vector<Draw> cold_draws;
  for (const Draw& draw : list.draws()) {
    bool cold = build_if_missing(find_in(pipelines_, draw.pipeline), backend);
    // A driver's machine code depends on the textures' formats and samplers, but on no buffer.
    for (const TextureBinding& binding : draw.textures) {
      cold |= build_if_missing(find_in(textures_, binding.texture), backend);
    }
    for (const BufferSlice& stream : draw.streams) {
      build_if_missing(find_in(buffers_, stream.buffer), backend);
    }
    build_if_missing(find_in(buffers_, draw.indices.buffer), backend);
    if (!cold || !can_draw(draw, list)) continue;
    Draw& first_primitive = cold_draws.emplace_back(draw);
    first_primitive.count = std::min(draw.count, 3U);
    first_primitive.instances = 1;
  }
  if (std::exchange(changing_, false)) backend.end_changes(cold_draws, list, *this);
}

void Recipes::release(Backend& backend) {
  backend.begin_changes();
  const auto release_all = [](auto& table) {
    for (auto& entry : table) {
      entry.object.reset();
      entry.failed = false;
    }
  };
  release_all(buffers_);
  release_all(textures_);
  release_all(pipelines_);
  backend.trim();
  changing_ = false;
}

bool Recipes::can_draw(const Draw& draw, const CommandList& list) const {
  const auto* pipeline = find(draw.pipeline);
  if (pipeline == nullptr || !pipeline->object || draw.count == 0 || draw.instances == 0) {
    return false;
  }
  const auto holds = [&](const BufferSlice& slice, BufferKind kind, std::uint64_t bytes) {
    if (!slice.buffer) {
      return kind == BufferKind::Vertex && slice.offset + bytes <= list.frame_data().size();
    }
    const auto* buffer = find(slice.buffer);
    return buffer != nullptr && buffer->object && buffer->desc.kind == kind &&
           slice.offset + bytes <= buffer->desc.data.size();
  };
  const bool indexed = draw.index_type != IndexType::None;
  const std::uint64_t index_bytes = draw.index_type == IndexType::Uint16 ? 2 : 4;
  if (indexed && !holds(draw.indices, BufferKind::Index, draw.count * index_bytes)) return false;

  const unsigned used = used_streams(pipeline->desc);
  for (std::size_t stream = 0; stream < kMaxStreams; ++stream) {
    if ((used >> stream & 1U) == 0) continue;
    const StreamLayout& layout = pipeline->desc.streams[stream];
    std::uint64_t last = 0;
    if (layout.step == Step::Instance) last = draw.instances - 1;
    if (layout.step == Step::Vertex && !indexed) last = draw.count - 1;
    if (!holds(draw.streams[stream], BufferKind::Vertex, last * layout.stride + 1)) return false;
  }
  return std::ranges::all_of(
      draw.uniforms, [&](std::uint32_t offset) { return offset <= list.frame_data().size(); });
}

std::uint64_t Recipes::texture_bytes() const {
  std::uint64_t bytes = 0;
  for (const auto& entry : textures_) {
    if (!entry.object) continue;
    for (const Blob& level : entry.desc.levels) bytes += level.size();
  }
  return bytes;
}

std::uint64_t Recipes::buffer_bytes() const {
  std::uint64_t bytes = 0;
  for (const auto& entry : buffers_) {
    if (entry.object) bytes += entry.desc.data.size();
  }
  return bytes;
}

std::size_t bytes_per_pixel(PixelFormat format) {
  switch (format) {
    case PixelFormat::R8:
      return 1;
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

Result<std::size_t> first_level_within(const TextureDesc& desc, int limit) {
  const int longest = std::max(desc.size.width, desc.size.height);
  for (std::size_t level = 0; level < desc.levels.size(); ++level) {
    if (longest >> level <= limit) return level;
  }
  return Error{ErrorCode::TooLarge, fmt::format("a {}x{} texture is past this GPU's limit of {}",
                                                desc.size.width, desc.size.height, limit)};
}

unsigned used_streams(const PipelineDesc& desc) {
  unsigned used = 0;
  for (const VertexAttribute& attribute : desc.attributes) {
    if (attribute.format != VertexFormat::None) used |= 1U << attribute.stream;
  }
  return used;
}

std::size_t sampler_index(const Sampler& sampler) {
  auto index = static_cast<std::size_t>(sampler.magnify);
  index = index * 2 + static_cast<std::size_t>(sampler.minify);
  index = index * 3 + static_cast<std::size_t>(sampler.mip);
  index = index * 3 + static_cast<std::size_t>(sampler.wrap_u);
  return index * 3 + static_cast<std::size_t>(sampler.wrap_v);
}

TextureDesc white_texture() {
  return {.size = {1, 1}, .levels = {Bytes::own(std::string(4, '\xff'))}};
}

}  // namespace reprise::rhi
