#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <optional>
#include <span>
#include <type_traits>
#include <utility>
#include <variant>
#include <vector>

#include "base/slot_map.h"
#include "rhi/resources.h"

namespace reprise::rhi {

// Gives out one device's handles, with no call to the device. Thread: the Render role.
template <class Tag>
class HandlePool {
 public:
  Handle<Tag> take() { return slots_.insert({}); }
  void give_back(Handle<Tag> handle) { slots_.erase(handle); }

 private:
  SlotMap<Tag, std::monostate> slots_;
};

// A place in a buffer or, with a null buffer, in the list's frame data.
struct BufferSlice {
  BufferHandle buffer;
  std::uint32_t offset = 0;

  bool operator==(const BufferSlice&) const = default;
};

// A null texture, or one that could not be built, reads as a white 2D one.
struct TextureBinding {
  TextureHandle texture;
  Sampler sampler;

  bool operator==(const TextureBinding&) const = default;
};

enum class IndexType : std::uint8_t { None, Uint16, Uint32 };

// Stands alone: no state carries over from the draw before. Indices must lie inside the streams.
struct Draw {
  PipelineHandle pipeline;
  std::array<BufferSlice, kMaxStreams> streams{};
  BufferSlice indices;  // Always in a buffer.
  IndexType index_type = IndexType::None;
  std::uint32_t count = 0;  // Of indices or, without them, of vertices.
  std::uint32_t instances = 1;
  std::array<std::uint32_t, kMaxUniformBlocks> uniforms{};  // From add_uniforms, by binding.
  std::array<TextureBinding, kMaxTextures> textures{};
};

// One frame of one view: changes to the resources, then one pass of draws over a cleared target.
// Thread: the Render role fills it, and then hands it to the RHI role.
class CommandList {
 public:
  // A missing desc destroys.
  template <class HandleType, class Desc>
  struct Change {
    HandleType handle;
    std::optional<Desc> desc;
  };
  using BufferChange = Change<BufferHandle, BufferDesc>;
  using TextureChange = Change<TextureHandle, TextureDesc>;
  using PipelineChange = Change<PipelineHandle, PipelineDesc>;

  // Keeps its capacity, so that a steady frame allocates nothing.
  void clear() {
    buffers_.clear();
    textures_.clear();
    pipelines_.clear();
    draws_.clear();
    frame_bytes_ = 0;
    clear_color_ = {};
  }

  // These run in order, before all of the list's draws. Creating a live handle replaces it.
  void create(BufferHandle handle, BufferDesc desc) {
    buffers_.push_back({handle, std::move(desc)});
  }
  void create(TextureHandle handle, TextureDesc desc) {
    textures_.push_back({handle, std::move(desc)});
  }
  void create(PipelineHandle handle, const PipelineDesc& desc) {
    pipelines_.push_back({handle, desc});
  }
  void destroy(BufferHandle handle) { buffers_.push_back({handle, {}}); }
  void destroy(TextureHandle handle) { textures_.push_back({handle, {}}); }
  void destroy(PipelineHandle handle) { pipelines_.push_back({handle, {}}); }

  // Room in the frame data, uninitialised, and valid until more is added.
  template <class T>
  struct Room {
    std::uint32_t offset;
    std::span<T> items;
  };
  // A shader's block may be longer than what is added, if the shader never reads the rest.
  template <class T>
  Room<T> add_uniforms(std::size_t count) {
    return add<T>(count, kUniformAlignment);
  }
  template <class T>
  std::uint32_t add_uniform(const T& block) {
    const Room<T> room = add_uniforms<T>(1);
    std::memcpy(room.items.data(), &block, sizeof block);
    return room.offset;
  }
  // Instances, or vertices that change with each frame.
  template <class T>
  Room<T> add_vertices(std::size_t count) {
    return add<T>(count, kVertexAlignment);
  }

  // sRGB-encoded, with premultiplied alpha.
  void set_clear_color(const std::array<float, 4>& color) { clear_color_ = color; }
  void draw(const Draw& draw) { draws_.push_back(draw); }
  // The ViewId that a game's own renderer is told. Clearing keeps it.
  void set_view(std::uint32_t view) { view_ = view; }

  const std::vector<BufferChange>& buffers() const { return buffers_; }
  const std::vector<TextureChange>& textures() const { return textures_; }
  const std::vector<PipelineChange>& pipelines() const { return pipelines_; }
  const std::vector<Draw>& draws() const { return draws_; }
  std::span<const std::byte> frame_data() const { return {frame_data_.data(), frame_bytes_}; }
  const std::array<float, 4>& clear_color() const { return clear_color_; }
  std::uint32_t view() const { return view_; }

 private:
  static constexpr std::size_t kUniformAlignment = 256;  // The most that a driver may ask for.
  static constexpr std::size_t kVertexAlignment = 16;

  template <class T>
  Room<T> add(std::size_t count, std::size_t alignment) {
    static_assert(std::is_trivially_copyable_v<T> && alignof(T) <= alignof(std::max_align_t));
    const std::size_t offset = (frame_bytes_ + alignment - 1) / alignment * alignment;
    frame_bytes_ = offset + count * sizeof(T);
    if (frame_bytes_ > frame_data_.size()) frame_data_.resize(frame_bytes_);
    return {static_cast<std::uint32_t>(offset),
            {reinterpret_cast<T*>(frame_data_.data() + offset), count}};
  }

  std::vector<BufferChange> buffers_;
  std::vector<TextureChange> textures_;
  std::vector<PipelineChange> pipelines_;
  std::vector<Draw> draws_;
  std::vector<std::byte> frame_data_;
  std::size_t frame_bytes_ = 0;
  std::array<float, 4> clear_color_{};
  std::uint32_t view_ = 1;
};

}  // namespace reprise::rhi
