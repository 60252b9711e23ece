#pragma once

#include <memory>
#include <span>

#include "rhi/command_list.h"
#include "rhi/device.h"

namespace reprise::rhi {

class Recipes;

// What a back end builds from a recipe. It is destroyed after begin_changes, and before its maker.
class GpuObject {
 public:
  virtual ~GpuObject() = default;
};

// Destroyed before its maker. That unbinds it, and lets go of its window.
class Surface {
 public:
  virtual ~Surface() = default;

  // The draws that `recipes` cannot complete are left out.
  virtual Status draw(Size size, const CommandList& list, const Recipes& recipes,
                      Image* read_back) = 0;
  virtual Status present() = 0;
  // Whether a window may wait for its display. Off screen it means nothing.
  virtual void set_vsync(bool /*vsync*/) {}
};

// One context or device, from its creation to its loss or its end. Thread: the RHI role.
class Backend {
 public:
  using Built = Result<std::unique_ptr<GpuObject>>;

  virtual ~Backend() = default;

  // Once true, it stays so, and every other call fails or does nothing.
  virtual bool lost() const = 0;
  virtual int samples() const = 0;

  // Objects are built and destroyed between these two, which touch no window. The recipes are
  // valid. The second makes the driver compile whatever the `cold` draws need.
  virtual void begin_changes() = 0;
  virtual Built build(const BufferDesc& desc) = 0;
  virtual Built build(const TextureDesc& desc) = 0;
  virtual Built build(const PipelineDesc& desc) = 0;
  virtual void end_changes(std::span<const Draw> cold, const CommandList& list,
                           const Recipes& recipes) = 0;
  // After begin_changes, with no object or surface left: frees what it keeps for drawing.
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
