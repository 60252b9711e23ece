#include "rhi/device.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "base/slot_map.h"
#include "reprise/game_renderer.h"
#include "rhi/backend.h"
#include "rhi/builder.h"
#include "rhi/recipes.h"
#include "rhi/work.h"

namespace reprise::rhi {
namespace {

constexpr int kMaxSurfaceSide = 16384;

bool drawable(Size size) {
  return std::min(size.width, size.height) > 0 &&
         std::max(size.width, size.height) <= kMaxSurfaceSide;
}

// Outlives its back ends: after a loss or a trim it makes another, and refills it from the recipes.
class RebuildingDevice final : public Device {
 public:
  explicit RebuildingDevice(DeviceDesc desc)
      : desc_(std::move(desc)), builder_(recipes_, desc_.log) {
    GpuBackend& backend = desc_.settings.backend;
    if (!desc_.settings.shader_cache) desc_.cache_dir.clear();
    if (!desc_.platform) backend = GpuBackend::Null;
    if (desc_.game_renderer && backend != GpuBackend::Null) {
      backend = desc_.game_renderer->backend();
    }
  }

  ~RebuildingDevice() override {
    surfaces_ = {};
    close();
  }

  Result<> open() {
    const TraceSpan span(desc_.trace, "gpu start");
    auto backend = create_backend();
    if (!backend && desc_.settings.backend == GpuBackend::Vulkan && !desc_.game_renderer) {
      desc_.log.warning(
          fmt::format("gpu: falling back to OpenGL ES, because {}", backend.error().message));
      desc_.settings.backend = GpuBackend::Gles;
      backend = create_backend();
    }
    if (!backend) return backend.error();
    capabilities_ = (*backend)->capabilities();
    backend_ = std::move(*backend);
    return {};
  }

  Status prepare(const CommandList& list) override {
    const bool own_renderer = desc_.game_renderer && !desc_.game_renderer->is_hooks();
    if (!own_renderer) recipes_.apply(list, backend_.get());
    // A loss may come to light only here, and with no surface to destroy it is mended at once.
    for (int attempt = 0; attempt < 2 && ensure_backend(); ++attempt) {
      if (!own_renderer) builder_.build_missing(list, *backend_);
      if (!backend_->lost()) return Status::Ok;
    }
    return Status::DeviceLost;
  }

  const std::optional<Shortfall>& shortfall() const override { return builder_.shortfall(); }
  void retry_now() override { builder_.retry_now(); }
  bool is_uploading() const override { return builder_.is_uploading(); }

  Result<SurfaceHandle> create_surface(void* native_window, Size size) override {
    if (!drawable(size)) {
      return Error{ErrorCode::InvalidArgument,
                   fmt::format("a surface cannot be {}x{}: each side is from 1 to {}", size.width,
                               size.height, kMaxSurfaceSide)};
    }
    if (!ensure_backend()) return Error{ErrorCode::Device, "the GPU is lost"};
    auto surface = backend_->create_surface(native_window, size);
    if (!surface) return surface.error();
    const bool window = native_window != nullptr;
    const SurfaceHandle handle = surfaces_.insert({std::move(*surface), size, window});
    windows_ += window ? 1 : 0;
    return handle;
  }

  void destroy_surface(SurfaceHandle handle) override {
    const Target* target = surfaces_.find(handle);
    if (target == nullptr) return;
    windows_ -= target->window ? 1 : 0;
    surfaces_.erase(handle);
    count_target_bytes();
  }

  Status draw(SurfaceHandle handle, Size size, const CommandList& list, Image* read_back) override {
    Target* target = surfaces_.find(handle);
    if (target == nullptr || !drawable(size)) return Status::SurfaceLost;
    if (backend_->lost()) return Status::DeviceLost;
    target->size = size;
    count_target_bytes();
    // The engine paces frames already, and each window's wait would add to the others'.
    target->surface->set_vsync(windows_ == 1);
    if (read_back != nullptr) {
      read_back->size = size;
      read_back->rgba.resize(static_cast<std::size_t>(size.width) * size.height * 4);
    }
    return target->surface->draw(size, {list.passes(), list.draws(), list, recipes_}, read_back);
  }

  Status present(SurfaceHandle handle, PresentTime earliest) override {
    const Target* target = surfaces_.find(handle);
    if (target == nullptr) return Status::SurfaceLost;
    return backend_->lost() ? Status::DeviceLost : target->surface->present(earliest);
  }

  void rest() override {
    if (backend_) backend_->rest();
  }

  void trim() override {
    if (!backend_ || surfaces_.size() != 0) return;
    if (desc_.settings.keep_context_on_trim) {
      builder_.release(*backend_);
    } else {
      close();
    }
  }

  DeviceMemory memory() const override {
    DeviceMemory memory = recipes_.memory();
    memory.targets += target_bytes_;
    return memory;
  }

  const Capabilities& capabilities() const override { return capabilities_; }

  void make_current() override {
    for (int attempt = 0; attempt < 2 && ensure_backend(); ++attempt) {
      backend_->make_current();
      if (!backend_->lost()) return;
    }
  }

  void release_current() override {
    if (backend_) backend_->release_current();
  }

 private:
  struct Target {
    std::unique_ptr<Surface> surface;
    Size size;
    bool window = false;
  };

  Result<std::unique_ptr<Backend>> create_backend() const {
    if (desc_.settings.backend == GpuBackend::Null) return create_null_backend();
    if (desc_.settings.backend == GpuBackend::Vulkan) return create_vulkan_backend(desc_);
    return create_gles_backend(desc_);
  }

  // False while a lost back end still has surfaces, or if no other will start.
  bool ensure_backend() {
    if (backend_ && backend_->lost()) {
      if (surfaces_.size() != 0) return false;
      desc_.log.warning("gpu: the device was lost, and is being rebuilt");
      close();
    }
    if (backend_) return true;
    const Result<> opened = open();
    if (!opened && !failing_) desc_.log.error("gpu: " + opened.error().message);
    failing_ = !opened;
    return !failing_;
  }

  void close() {
    if (!backend_) return;
    builder_.release(*backend_);
    backend_.reset();
  }

  // An estimate, since a window's buffers are the system's: colour and depth for each sample, and
  // one resolved picture.
  void count_target_bytes() {
    const std::uint64_t samples = backend_->samples();
    const std::uint64_t pixel_bytes = samples * 8 + (samples > 1 ? 4 : 0);
    target_bytes_ = 0;
    surfaces_.for_each([&](SurfaceHandle, const Target& target) {
      target_bytes_ += pixel_bytes * target.size.width * target.size.height;
    });
  }

  DeviceDesc desc_;
  std::unique_ptr<Backend> backend_;
  Capabilities capabilities_;
  Recipes recipes_;
  Builder builder_;
  SlotMap<SurfaceTag, Target> surfaces_;
  int windows_ = 0;
  std::uint64_t target_bytes_ = 0;
  bool failing_ = false;
};

}  // namespace

Result<std::unique_ptr<Device>> create_device(const DeviceDesc& desc) {
  auto device = std::make_unique<RebuildingDevice>(desc);
  if (Result<> opened = device->open(); !opened) return opened.error();
  return std::unique_ptr<Device>(std::move(device));
}

std::string find_gpu_name(std::shared_ptr<Platform> platform) {
  const CallerContextGuard guard;
  const auto device = create_device({.platform = std::move(platform)});
  return device ? (*device)->capabilities().gpu : "";
}

}  // namespace reprise::rhi
