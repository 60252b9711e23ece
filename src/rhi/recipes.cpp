#include "rhi/recipes.h"

#include <algorithm>
#include <utility>

namespace reprise::rhi {
namespace {

void retire(Build& build, Backend* backend) {
  if (build.object) backend->retire(std::move(build.object));
  build = {};
}

}  // namespace

Build& PipelineEntry::build_for(const PassLayout& layout) {
  auto found = std::ranges::find(builds, layout, &ForPass::layout);
  if (found == builds.end()) found = builds.insert(found, {layout});
  return found->build;
}

void Recipes::apply(const CommandList& list, Backend* backend) {
  std::shared_ptr<Changes>* end = &backlog_;
  while (*end && *end != list.changes()) end = &(*end)->next;
  *end = list.changes();
  // Changes that were cut short do no harm when they are run again from their start.
  while (backlog_) {
    apply(*backlog_, backend);
    backlog_ = std::exchange(backlog_->next, nullptr);
  }
}

void Recipes::apply(const Changes& changes, Backend* backend) {
  if (changes.destroy_all) {
    release(backend);
    buffers_.clear();
    textures_.clear();
    pipelines_.clear();
  }
  for (const auto& change : changes.buffers) replace(buffers_, change, backend);
  for (const auto& change : changes.pipelines) replace(pipelines_, change, backend);
  for (const auto& change : changes.textures) {
    if (change.rows && change.desc && update(change.handle, *change.desc, *change.rows)) continue;
    replace(textures_, change, backend);
  }
  for (const auto& [handle, first] : changes.first_levels) keep_levels(handle, first, backend);
}

void Recipes::keep_levels(TextureHandle handle, int first, Backend* backend) {
  TextureEntry* entry = find(handle);
  if (entry == nullptr || first < 0 || first >= std::ssize(entry->desc.levels)) return;
  if (entry->successor) retire(entry->successor->build, backend);
  entry->successor.reset();
  if (first == entry->first_level) return;
  if (!entry->filled()) {
    release(*entry, backend);
    entry->first_level = first;
    return;
  }
  succeeded_.push_back(handle);
  entry->successor = std::make_unique<TextureEntry>(
      TextureEntry{.generation = entry->generation, .desc = entry->desc, .first_level = first});
}

template <class Entry, class Change>
void Recipes::replace(std::vector<Entry>& table, const Change& change, Backend* backend) {
  const auto handle = change.handle;
  if (!handle || (!change.desc && find_in(table, handle) == nullptr)) return;
  if (handle.slot >= table.size()) table.resize(handle.slot + 1);
  Entry& entry = table[handle.slot];
  release(entry, backend);
  entry = change.desc ? Entry{.generation = handle.generation, .desc = *change.desc} : Entry{};
}

// False if the texture must be built anew.
bool Recipes::update(TextureHandle handle, const TextureDesc& desc, Rows rows) {
  TextureEntry* entry = find(handle);
  if (entry == nullptr || !entry->filled() || !check(desc)) return false;
  const auto fits = [&shape = entry->shape](const TextureDesc& it) {
    return it.size == shape.size && it.format == shape.format && it.levels.size() == 1 &&
           !it.cube && !is_compressed(it.format);
  };
  if (!fits(desc) || !fits(entry->desc)) return false;
  entry->desc.levels[0] = desc.levels[0];
  Rows& stale = entry->stale;
  if (stale.count == 0) stale = rows;
  const int first = std::max(std::min(stale.first, rows.first), 0);
  const int end = std::max(stale.first + stale.count, rows.first + rows.count);
  stale = {first, std::max(std::min(end, desc.size.height) - first, 0)};
  return true;
}

void Recipes::release(BufferEntry& entry, Backend* backend) { retire(entry.build, backend); }

void Recipes::release(TextureEntry& entry, Backend* backend) {
  const TextureHandle handle{static_cast<std::uint32_t>(&entry - textures_.data()),
                             entry.generation};
  for (auto it = framebuffers_.begin(); handle && it != framebuffers_.end();) {
    if (it->desc.color != handle && it->desc.depth != handle) {
      ++it;
      continue;
    }
    retire(it->build, backend);
    it = framebuffers_.erase(it);
  }
  retire(entry.build, backend);
  entry.fetched.reset();
  if (const std::unique_ptr<TextureEntry> successor = std::move(entry.successor)) {
    retire(successor->build, backend);
    entry.first_level = successor->first_level;
  }
}

void Recipes::release(PipelineEntry& entry, Backend* backend) {
  for (PipelineEntry::ForPass& one : entry.builds) retire(one.build, backend);
}

void Recipes::release(Backend* backend) {
  for (FramebufferEntry& entry : framebuffers_) retire(entry.build, backend);
  framebuffers_.clear();
  succeeded_.clear();
  for (BufferEntry& entry : buffers_) release(entry, backend);
  for (TextureEntry& entry : textures_) release(entry, backend);
  for (PipelineEntry& entry : pipelines_) release(entry, backend);
}

FramebufferEntry& Recipes::find_or_add(const PassDesc& pass) {
  for (FramebufferEntry& entry : framebuffers_) {
    if (entry.serves(pass)) return entry;
  }
  return framebuffers_.emplace_back(FramebufferEntry{.desc = pass});
}

const FramebufferEntry* Recipes::built(const PassDesc& pass) const {
  for (const FramebufferEntry& entry : framebuffers_) {
    if (entry.serves(pass) && entry.build.object) return &entry;
  }
  return nullptr;
}

const GpuObject* Recipes::pipeline_for(const Draw& draw, const PassLayout& layout,
                                       const CommandList& list) const {
  const PipelineEntry* pipeline = find_in(pipelines_, draw.pipeline);
  if (pipeline == nullptr || draw.count == 0 || draw.instances == 0) return nullptr;
  const auto made = std::ranges::find(pipeline->builds, layout, &PipelineEntry::ForPass::layout);
  if (made == pipeline->builds.end() || !made->build.object) return nullptr;

  const auto holds = [&](const BufferSlice& slice, BufferKind kind, std::uint64_t bytes) {
    if (!slice.buffer) {
      return kind == BufferKind::Vertex && slice.offset + bytes <= list.frame_data().size();
    }
    const BufferEntry* buffer = find_in(buffers_, slice.buffer);
    return buffer != nullptr && buffer->build.object && buffer->desc.kind == kind &&
           slice.offset + bytes <= buffer->desc.data.size();
  };
  const bool indexed = draw.index_type != IndexType::None;
  const std::uint64_t index_bytes = draw.index_type == IndexType::Uint16 ? 2 : 4;
  if (indexed && !holds(draw.indices, BufferKind::Index, draw.count * index_bytes)) return nullptr;

  const unsigned used = used_streams(pipeline->desc);
  for (std::size_t stream = 0; stream < kMaxStreams; ++stream) {
    if ((used >> stream & 1U) == 0) continue;
    const StreamLayout& steps = pipeline->desc.streams[stream];
    std::uint64_t last = 0;
    if (steps.step == Step::Instance) last = draw.instances - 1;
    if (steps.step == Step::Vertex && !indexed) last = draw.count - 1;
    if (!holds(draw.streams[stream], BufferKind::Vertex, last * steps.stride + 1)) return nullptr;
  }
  const bool has_uniforms = std::ranges::all_of(
      draw.uniforms, [&](std::uint32_t offset) { return offset <= list.frame_data().size(); });
  return has_uniforms ? made->build.object.get() : nullptr;
}

std::vector<PipelineOrder> Recipes::pipelines() const {
  std::vector<PipelineOrder> orders;
  for (std::uint32_t slot = 0; slot < pipelines_.size(); ++slot) {
    const PipelineEntry& entry = pipelines_[slot];
    for (const PipelineEntry::ForPass& one : entry.builds) {
      orders.push_back({{slot, entry.generation}, entry.desc, one.layout});
    }
  }
  return orders;
}

DeviceMemory Recipes::memory() const {
  DeviceMemory memory;
  for (const BufferEntry& entry : buffers_) {
    if (entry.build.object) memory.buffers += entry.desc.data.size();
  }
  const auto count = [&](const TextureEntry& entry) {
    const TextureShape& shape = entry.shape;
    for (int level = 0; entry.build.object && level < shape.levels; ++level) {
      (shape.target ? memory.targets : memory.textures) +=
          bytes_of(level_size(shape.size, level), shape.format) * shape.faces();
    }
  };
  for (const TextureEntry& entry : textures_) {
    count(entry);
    if (entry.successor) count(*entry.successor);
  }
  // As if samples and scratch depths took memory, which on a tiler they need not.
  for (const FramebufferEntry& entry : framebuffers_) {
    if (!entry.build.object) continue;
    const auto& [layout, size, color, depth] = entry.attachments;
    if (layout.color && layout.samples > 1) {
      memory.targets += bytes_of(size, *layout.color) * layout.samples;
    }
    if (layout.depth && depth == nullptr) {
      memory.targets += bytes_of(size, *layout.depth) * layout.samples;
    }
  }
  return memory;
}

}  // namespace reprise::rhi
