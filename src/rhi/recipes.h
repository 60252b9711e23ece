#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <type_traits>
#include <vector>

#include "rhi/backend.h"

namespace reprise::rhi {

// Every live resource of a device: its recipe and, if the GPU has it, what was built from that.
// Thread: the RHI role.
class Recipes {
 public:
  explicit Recipes(Log log) : log_(std::move(log)) {}

  // Runs the list's resource commands. `backend` is null only if nothing is built.
  void apply(const CommandList& list, Backend* backend);
  // Builds what the list's draws lack, and warms the draws that use any of it.
  void build_missing(const CommandList& list, Backend& backend);
  // Destroys all that is built, and keeps the recipes.
  void release(Backend& backend);

  // Whether a draw's pipeline and buffers are built, and hold what it reads.
  bool can_draw(const Draw& draw, const CommandList& list) const;
  // Null unless it is built.
  template <class Object, class HandleType>
  const Object* built(HandleType handle) const {
    const auto* entry = find(handle);
    return entry != nullptr ? static_cast<const Object*>(entry->object.get()) : nullptr;
  }

  std::uint64_t texture_bytes() const;
  std::uint64_t buffer_bytes() const;

 private:
  template <class Desc>
  struct Entry {
    std::uint32_t generation = 0;
    Desc desc;
    std::unique_ptr<GpuObject> object;
    bool failed = false;      // So that it is neither tried nor reported for each frame.
    std::uint64_t round = 0;  // Of build_missing, in which it was built.
  };

  template <class Table, class HandleType>
  static auto* find_in(Table& table, HandleType handle) {
    const bool live =
        handle && handle.slot < table.size() && table[handle.slot].generation == handle.generation;
    return live ? &table[handle.slot] : nullptr;
  }
  const Entry<BufferDesc>* find(BufferHandle handle) const { return find_in(buffers_, handle); }
  const Entry<TextureDesc>* find(TextureHandle handle) const { return find_in(textures_, handle); }
  const Entry<PipelineDesc>* find(PipelineHandle handle) const {
    return find_in(pipelines_, handle);
  }

  template <class Desc, class Changes>
  void apply_to(std::vector<Entry<Desc>>& table, const Changes& changes, Backend* backend);
  // True if it was built in this round.
  template <class Desc>
  bool build_if_missing(Entry<Desc>* entry, Backend& backend);
  void begin_changes(Backend& backend);

  Log log_;
  std::vector<Entry<BufferDesc>> buffers_;
  std::vector<Entry<TextureDesc>> textures_;
  std::vector<Entry<PipelineDesc>> pipelines_;
  std::uint64_t round_ = 0;
  bool changing_ = false;
};

std::size_t bytes_per_pixel(PixelFormat format);
Size level_size(Size size, std::size_t level);
// The first level no larger than `limit`.
Result<std::size_t> first_level_within(const TextureDesc& desc, int limit);

// Bit n is set if the pipeline reads stream n.
unsigned used_streams(const PipelineDesc& desc);

// For tables of sampler objects.
inline constexpr std::size_t kSamplerCount = 2 * 2 * 3 * 3 * 3;
std::size_t sampler_index(const Sampler& sampler);

// What a null texture reads as.
TextureDesc white_texture();

}  // namespace reprise::rhi
