#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <memory>
#include <optional>
#include <span>
#include <type_traits>
#include <utility>
#include <variant>
#include <vector>

#include "base/slot_map.h"
#include "reprise/game_renderer.h"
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

// A null texture, or one that could not be built, reads as white.
struct TextureBinding {
  TextureHandle texture;
  Sampler sampler;

  bool operator==(const TextureBinding&) const = default;
};

enum class IndexType : std::uint8_t { None, Uint16, Uint32 };

// In texels, from u = 0 and v = 0.
struct Viewport {
  std::uint16_t x = 0;
  std::uint16_t y = 0;
  std::uint16_t width = 0;
  std::uint16_t height = 0;

  bool operator==(const Viewport&) const = default;
};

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
  Viewport viewport;  // Only in a pass to textures. Of zeros, it is the whole target.
};

enum class Load : std::uint8_t {
  Clear,    // To the clear colour, and the depth to far.
  Keep,     // What an earlier pass of the same list has left. Not with several samples.
  Discard,  // The draws cover every pixel. The depth is cleared.
};

// Draws to targets, whose contents last until the end of the list. On every back end, clip space's
// (-1, -1, -1) is at u = 0, v = 0 and a depth of 0.
struct PassDesc {
  TextureHandle color;         // Its first level. If null, shaders declare no output.
  TextureHandle depth;         // To be read or kept later. Not with several samples.
  bool scratch_depth = false;  // Instead, a depth buffer that never leaves a tiler's chip.
  int samples = 1;             // Lowered to what the GPU has, and resolved into `color`.
  Load load = Load::Clear;
  std::array<float, 4> clear_color{};  // As a shader would write it.
  bool make_mips = false;              // Fills the other levels of `color` afterwards.
};

struct DrawLists {
  std::vector<Draw> draws;
  std::vector<Draw> warm;  // Built for later, and not drawn.

  void clear() {
    draws.clear();
    warm.clear();
  }
};

// A pass that calls a game's hooks has a colour of this format, and scratch depth.
inline constexpr PixelFormat kHookedFormat = PixelFormat::Srgb8Alpha8;

struct TexturePass : DrawLists {
  PassDesc desc;
  std::optional<SceneCamera> hooks;  // To OpenGL's clip space.
};

// Of a texture's first level.
struct Rows {
  int first = 0;
  int count = 0;
};

// A list's changes to the resources, in order for each kind.
struct Changes {
  // A missing desc destroys.
  template <class HandleType, class Desc>
  struct Change {
    HandleType handle;
    std::optional<Desc> desc;
    std::optional<Rows> rows;  // Of an update.
  };

  bool destroy_all = false;  // Before the rest.
  std::vector<Change<BufferHandle, BufferDesc>> buffers;
  std::vector<Change<TextureHandle, TextureDesc>> textures;
  std::vector<Change<PipelineHandle, PipelineDesc>> pipelines;
  std::vector<std::pair<TextureHandle, int>> first_levels;  // After the rest.
  // The device's, to queue changes that it has no memory to make yet.
  std::shared_ptr<Changes> next;
};

// Expires once all that a list has warmed is on the GPU, or has failed, and the list is cleared.
using Ticket = std::weak_ptr<const void>;

// One frame of one view: changes to the resources, any passes to textures, and last the draws over
// the cleared surface. Thread: the Render role fills it, and then hands it to the RHI role.
class CommandList {
 public:
  // Keeps its capacity, so that a steady frame allocates nothing.
  void clear() {
    changes_.reset();
    ticket_.reset();
    warm_textures_.clear();
    in_play_ = false;
    pass_count_ = 0;
    in_pass_ = false;
    surface_.clear();
    frame_bytes_ = 0;
    clear_color_ = {};
  }

  // These run in order, before all of the list's draws. Creating a live handle replaces it.
  void create(BufferHandle handle, BufferDesc desc) {
    edit().buffers.push_back({handle, std::move(desc)});
  }
  void create(TextureHandle handle, TextureDesc desc) {
    edit().textures.push_back({handle, std::move(desc)});
  }
  void create(PipelineHandle handle, const PipelineDesc& desc) {
    edit().pipelines.push_back({handle, desc});
  }
  // Replaces a 2D texture of one level with one that differs only in these rows.
  void update(TextureHandle handle, TextureDesc desc, Rows rows) {
    edit().textures.push_back({handle, std::move(desc), rows});
  }
  // The GPU is to have no level larger than `first`. In play, a texture that it has already is
  // drawn as it was until the new one is up.
  void keep_levels(TextureHandle handle, int first) {
    edit().first_levels.emplace_back(handle, first);
  }
  void destroy(BufferHandle handle) { edit().buffers.push_back({handle}); }
  void destroy(TextureHandle handle) { edit().textures.push_back({handle}); }
  void destroy(PipelineHandle handle) { edit().pipelines.push_back({handle}); }
  // Whatever earlier lists have created.
  void destroy_all() { edit().destroy_all = true; }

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

  void begin_pass(const PassDesc& desc) {
    if (pass_count_ == passes_.size()) passes_.emplace_back();
    TexturePass& pass = passes_[pass_count_++];
    pass.clear();
    pass.desc = desc;
    pass.hooks.reset();
    in_pass_ = true;
  }
  // The open pass calls the game's hooks, before its draws and after them.
  void call_hooks(const SceneCamera& camera) { passes_[pass_count_ - 1].hooks = camera; }
  void end_pass() { in_pass_ = false; }
  // To the open pass, or else to the surface.
  void draw(const Draw& draw) { open().draws.push_back(draw); }
  // Builds the pipeline and the buffers of a draw that may come later, and uploads its textures
  // over the next frames.
  void warm(const Draw& draw) { open().warm.push_back(draw); }
  void warm(TextureHandle texture) { warm_textures_.push_back(texture); }
  Ticket take_ticket() {
    if (!ticket_) ticket_ = std::make_shared<char>();
    return ticket_;
  }
  // The frame is one of a moving picture, so it waits for nothing that is only warmed: pipelines
  // are built on another thread, and buffers go up over the next frames too.
  void set_in_play() { in_play_ = true; }

  // The surface's. sRGB-encoded, with premultiplied alpha.
  void set_clear_color(const std::array<float, 4>& color) { clear_color_ = color; }
  // The ViewId that a game's own renderer is told. Clearing keeps it.
  void set_view(std::uint32_t view) { view_ = view; }

  // Null if there are none.
  const std::shared_ptr<Changes>& changes() const { return changes_; }
  const std::shared_ptr<const void>& ticket() const { return ticket_; }
  bool in_play() const { return in_play_; }
  std::span<const TextureHandle> warm_textures() const { return warm_textures_; }
  std::span<const TexturePass> passes() const { return {passes_.data(), pass_count_}; }
  const DrawLists& surface() const { return surface_; }
  const std::vector<Draw>& draws() const { return surface_.draws; }
  std::span<const std::byte> frame_data() const {
    return std::as_bytes(std::span(frame_data_)).first(frame_bytes_);
  }
  const std::array<float, 4>& clear_color() const { return clear_color_; }
  std::uint32_t view() const { return view_; }

 private:
  static constexpr std::size_t kUniformAlignment = 256;  // The most that a driver may ask for.
  static constexpr std::size_t kVertexAlignment = 16;

  // A uniform block is aligned to 16 bytes, and the heap of 32-bit ARM only to 8.
  struct alignas(16) Row {
    std::byte bytes[16];
  };

  template <class T>
  Room<T> add(std::size_t count, std::size_t alignment) {
    static_assert(std::is_trivially_copyable_v<T> && alignof(T) <= alignof(Row));
    const std::size_t offset = (frame_bytes_ + alignment - 1) / alignment * alignment;
    frame_bytes_ = offset + count * sizeof(T);
    const std::size_t rows = (frame_bytes_ + sizeof(Row) - 1) / sizeof(Row);
    if (rows > frame_data_.size()) frame_data_.resize(rows);
    std::byte* start = reinterpret_cast<std::byte*>(frame_data_.data()) + offset;
    return {static_cast<std::uint32_t>(offset), {reinterpret_cast<T*>(start), count}};
  }

  Changes& edit() {
    if (!changes_) changes_ = std::make_shared<Changes>();
    return *changes_;
  }
  DrawLists& open() { return in_pass_ ? passes_[pass_count_ - 1] : surface_; }

  std::shared_ptr<Changes> changes_;
  std::shared_ptr<const void> ticket_;
  std::vector<TextureHandle> warm_textures_;
  bool in_play_ = false;
  std::vector<TexturePass> passes_;
  std::size_t pass_count_ = 0;
  bool in_pass_ = false;
  DrawLists surface_;
  std::vector<Row> frame_data_;
  std::size_t frame_bytes_ = 0;
  std::array<float, 4> clear_color_{};
  std::uint32_t view_ = 1;
};

}  // namespace reprise::rhi
