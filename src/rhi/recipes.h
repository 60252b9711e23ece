#pragma once

#include <chrono>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "rhi/backend.h"
#include "rhi/command_list.h"

namespace reprise::rhi {

// What the GPU has of a recipe, or why it has nothing.
struct Build {
  std::unique_ptr<GpuObject> object;
  std::uint64_t first_used = 0;  // The round of Builder in which a draw was.
  std::optional<Error> failure;
  int failures = 0;  // In a row.
  std::chrono::steady_clock::time_point failed_at;
};

struct BufferEntry {
  std::uint32_t generation = 0;
  BufferDesc desc;
  Build build;
};

struct TextureEntry {
  // The next row to upload.
  struct Cursor {
    int level = 0;
    int face = 0;
    int row = 0;
  };

  std::uint32_t generation = 0;
  TextureDesc desc;
  Build build;
  TextureShape shape;  // These three hold while it is built.
  Cursor next;
  Rows stale;                    // Updated since they were uploaded.
  int first_level = 0;           // Of the recipe's.
  std::optional<Bytes> fetched;  // That level of a streamed one, until all are up.
  // The same texture from another level on. It takes this one's place once it is filled.
  std::unique_ptr<TextureEntry> successor;

  bool filled() const { return build.object && next.level == shape.levels; }
};

struct PipelineEntry {
  struct ForPass {
    PassLayout layout;
    Build build;
  };

  std::uint32_t generation = 0;
  PipelineDesc desc;
  std::vector<ForPass> builds;

  Build& build_for(const PassLayout& layout);
};

// What a back end needs for a pass to textures. It goes with either of them.
struct FramebufferEntry {
  PassDesc desc;
  Attachments attachments;
  Build build;

  bool serves(const PassDesc& pass) const {
    return pass.color == desc.color && pass.depth == desc.depth &&
           pass.scratch_depth == desc.scratch_depth && pass.samples == desc.samples;
  }
};

// Every live resource of a device: its recipe and, if the GPU has it, what was built from that.
// Thread: the RHI role.
class Recipes {
 public:
  // Runs the list's resource commands. If that throws, the next call runs them first.
  // `backend` is null only if nothing is built.
  void apply(const CommandList& list, Backend* backend);
  // Destroys all that is built, and keeps the recipes.
  void release(Backend* backend);

  // Null for a handle that is null or stale.
  BufferEntry* find(BufferHandle handle) { return find_in(buffers_, handle); }
  TextureEntry* find(TextureHandle handle) { return find_in(textures_, handle); }
  PipelineEntry* find(PipelineHandle handle) { return find_in(pipelines_, handle); }
  FramebufferEntry& find_or_add(const PassDesc& pass);
  // Textures that have been given a successor. Builder takes them off.
  std::vector<TextureHandle>& succeeded() { return succeeded_; }

  // These are null unless it is ready for use.
  template <class Object>
  const Object* built(BufferHandle handle) const {
    const BufferEntry* entry = find_in(buffers_, handle);
    return entry != nullptr ? static_cast<const Object*>(entry->build.object.get()) : nullptr;
  }
  template <class Object>
  const Object* built(TextureHandle handle) const {
    const TextureEntry* entry = find_in(textures_, handle);
    if (entry == nullptr || !entry->filled()) return nullptr;
    return static_cast<const Object*>(entry->build.object.get());
  }
  const FramebufferEntry* built(const PassDesc& pass) const;
  // The draw's pipeline, if that and its buffers are built, and hold what it reads.
  const GpuObject* pipeline_for(const Draw& draw, const PassLayout& layout,
                                const CommandList& list) const;

  // Each pipeline, for each pass in which it has been drawn or warmed.
  std::vector<PipelineOrder> pipelines() const;
  DeviceMemory memory() const;

 private:
  template <class Table, class HandleType>
  static auto find_in(Table& table, HandleType handle) -> decltype(table.data()) {
    const bool live =
        handle && handle.slot < table.size() && table[handle.slot].generation == handle.generation;
    return live ? &table[handle.slot] : nullptr;
  }

  void apply(const Changes& changes, Backend* backend);
  template <class Entry, class Change>
  void replace(std::vector<Entry>& table, const Change& change, Backend* backend);
  bool update(TextureHandle handle, const TextureDesc& desc, Rows rows);
  void keep_levels(TextureHandle handle, int first, Backend* backend);
  void release(BufferEntry& entry, Backend* backend);
  void release(TextureEntry& entry, Backend* backend);
  void release(PipelineEntry& entry, Backend* backend);

  std::shared_ptr<Changes> backlog_;
  std::vector<BufferEntry> buffers_;
  std::vector<TextureEntry> textures_;
  std::vector<PipelineEntry> pipelines_;
  std::vector<FramebufferEntry> framebuffers_;
  std::vector<TextureHandle> succeeded_;
};

}  // namespace reprise::rhi
