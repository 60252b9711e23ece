#pragma once

#include <array>
#include <atomic>
#include <cstddef>
#include <memory>
#include <optional>
#include <span>

#include "reprise/image.h"
#include "reprise/result.h"
#include "rhi/device_types.h"
#include "rhi/resources.h"

namespace reprise::rhi {

struct Work;

// What a back end builds from a recipe. It ends in Backend::retire.
class GpuObject {
 public:
  virtual ~GpuObject() = default;
};

// A texture as the GPU has it: within its limits, and in a format that it takes.
struct TextureShape {
  Size size;
  PixelFormat format = PixelFormat::Rgba8;
  int levels = 1;
  bool cube = false;
  bool target = false;

  int faces() const { return cube ? 6 : 1; }
};

// Whole rows of one face of one level, in pixels. They start and end where a block or the level
// does.
struct TextureRows {
  int level = 0;
  int face = 0;
  int first = 0;
  Size size;
  std::span<const std::byte> pixels;
  bool in_use = false;  // Frames in flight may read the texture.
  int block_side = 1;
};

// All that a pipeline must know of a pass. With neither format, it is a surface's.
struct PassLayout {
  std::optional<PixelFormat> color;
  std::optional<PixelFormat> depth;
  int samples = 1;

  bool is_surface() const { return !color && !depth; }
  bool operator==(const PassLayout&) const = default;
};

struct PipelineOrder {
  PipelineHandle handle;
  PipelineDesc desc;
  PassLayout layout;

  bool operator==(const PipelineOrder&) const = default;
};

// Pipelines that are built beside the frames. The RHI role makes and destroys it, before its back
// end is trimmed.
class PipelineBatch {
 public:
  virtual ~PipelineBatch() = default;

  // On another thread, while the back end is in use.
  virtual void build(const std::atomic<bool>& cancelled) = 0;
  // Afterwards. Null if it was not built.
  virtual std::unique_ptr<GpuObject> take(std::size_t index) = 0;
};

// What a pass to textures draws to. A depth in the layout that has no texture is scratch.
struct Attachments {
  PassLayout layout;
  Size size;
  const GpuObject* color = nullptr;
  const GpuObject* depth = nullptr;
};

// What a null texture reads as, by TextureKind: one pixel a face, with all bits set.
inline constexpr std::array<TextureShape, 3> kStandIns = {
    {{.size = {1, 1}},
     {.size = {1, 1}, .cube = true},
     {.size = {1, 1}, .format = PixelFormat::Depth16}}};

inline TextureRows stand_in_rows(const TextureShape& shape, int face) {
  static constexpr std::array<unsigned char, 4> kWhite = {255, 255, 255, 255};
  return {.face = face,
          .size = shape.size,
          .pixels = std::as_bytes(std::span(kWhite)).first(bytes_of(shape.size, shape.format))};
}

// Destroyed before its maker. That unbinds it, and lets go of its window.
class Surface {
 public:
  virtual ~Surface() = default;

  virtual Status draw(Size size, const Work& work, Image* read_back) = 0;
  virtual Status present(PresentTime earliest) = 0;
  // Whether a window may wait for its display. Off screen it means nothing.
  virtual void set_vsync(bool /*vsync*/) {}
};

// One context or device, from its creation to its loss or its end. Thread: the RHI role.
// Only create_surface touches a window, and only `warm`, `rest` and `trim` may wait for frames.
class Backend {
 public:
  using Built = Result<std::unique_ptr<GpuObject>>;

  virtual ~Backend() = default;

  // Once true, it stays so, and every other call fails or does nothing.
  virtual bool lost() const = 0;
  virtual int samples() const = 0;
  virtual Capabilities capabilities() const = 0;

  // The recipes are valid, and in memory. A shader that the driver refuses is
  // ErrorCode::Unsupported.
  virtual Built build(const BufferDesc& desc) = 0;
  virtual Built build(const TextureShape& shape) = 0;
  virtual Built build(const PipelineDesc& desc, const PassLayout& layout) = 0;
  virtual Built build(const Attachments& attachments) = 0;
  // Null if there can be none. The orders outlive it.
  virtual std::unique_ptr<PipelineBatch> make_batch(std::span<const PipelineOrder> /*orders*/) {
    return nullptr;
  }
  virtual Result<> write(const GpuObject& texture, const TextureRows& rows) = 0;
  // Destroys it once no frame uses it. Never throws.
  virtual void retire(std::unique_ptr<GpuObject> object) = 0;
  // Draws off screen, which makes the driver compile. It waits only after a new pipeline.
  virtual void warm(const Work& cold) = 0;
  // Ends a round of the calls above, and hands their work to the GPU.
  virtual void flush() = 0;

  virtual void rest() {}
  // With no object or surface left: frees what it keeps for drawing. Never throws.
  virtual void trim() = 0;

  virtual Result<std::unique_ptr<Surface>> create_surface(void* native_window, Size size) = 0;

  virtual void make_current() {}
  virtual void release_current() {}
};

// Each keeps a reference to `desc`.
Result<std::unique_ptr<Backend>> create_gles_backend(const DeviceDesc& desc);
Result<std::unique_ptr<Backend>> create_vulkan_backend(const DeviceDesc& desc);
std::unique_ptr<Backend> create_null_backend();

}  // namespace reprise::rhi
