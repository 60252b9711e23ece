#include <cstring>
#include <optional>

#include "rhi/driver_cache.h"
#include "rhi/platform.h"
#include "rhi/vulkan/pipeline.h"
#include "rhi/vulkan/target.h"
#include "rhi/vulkan/uploader.h"

namespace reprise::rhi {
namespace vulkan {
namespace {

// A VkPipelineCache that lasts from one device to the next.
class PipelineCache {
 public:
  PipelineCache(const Gpu& gpu, const std::string& cache_dir) : gpu_(gpu), files_(cache_dir) {
    const VkPhysicalDeviceProperties& driver = gpu.properties;
    key_ = hash_bytes({reinterpret_cast<const char*>(driver.pipelineCacheUUID), VK_UUID_SIZE},
                      hash_bytes(driver.deviceName, driver.driverVersion));
    const std::string bytes = files_.load(key_);
    stored_bytes_ = bytes.size();
    handle_ = gpu.make(gpu.vk.CreatePipelineCache, gpu.vk.DestroyPipelineCache,
                       {.sType = VK_STRUCTURE_TYPE_PIPELINE_CACHE_CREATE_INFO,
                        .initialDataSize = bytes.size(),
                        .pInitialData = bytes.empty() ? nullptr : bytes.data()});
  }

  VkPipelineCache handle() const { return *handle_; }

  void store_if_grown() {
    std::size_t size = 0;
    const auto get = [&](char* data) {
      return gpu_.vk.GetPipelineCacheData(gpu_.device, *handle_, &size, data) == VK_SUCCESS;
    };
    if (!files_.enabled() || gpu_.lost || !get(nullptr) || size <= stored_bytes_) return;
    stored_bytes_ = size;
    std::string bytes(size, '\0');
    if (get(bytes.data())) files_.store(key_, {bytes.data(), size});
  }

 private:
  const Gpu& gpu_;
  DriverCache files_;
  std::uint64_t key_;
  std::size_t stored_bytes_;
  Owned<VkPipelineCache> handle_;
};

class VulkanBackend final : public Backend {
 public:
  explicit VulkanBackend(std::unique_ptr<VulkanConnection> connection)
      : gpu_(std::move(connection)) {}

  ~VulkanBackend() override {
    if (!studio_ || studio_->game == nullptr) return;
    gpu_.wait_until_idle();
    studio_->call_game([&] { studio_->game->device_ending(lost()); });
    cache_->store_if_grown();
  }

  Result<> start(const DeviceDesc& desc) {
    auto* game = static_cast<VulkanRenderer*>(desc.game_renderer.get());
    VulkanOptions options;
    Result<> result = call_game([&]() -> Result<> {
      if (game != nullptr) options = game->options();
      return {};
    });
    if (!result) return result;
    result = gpu_.attempt([&] {
      gpu_.start(options);
      cache_.emplace(gpu_, desc.cache_dir);
      studio_.emplace(gpu_, desc, options.target);
    });
    if (!result || game == nullptr) return result;
    result = call_game([&] {
      return game->device_created({gpu_.connection->entry_point(), gpu_.instance, gpu_.physical,
                                   gpu_.device, gpu_.queue, gpu_.queue_family, cache_->handle(),
                                   *studio_->pass.handle, studio_->pass.samples});
    });
    if (!result) return result;
    studio_->game = game;
    cache_->store_if_grown();
    return {};
  }

  bool lost() const override { return gpu_.lost; }
  int samples() const override { return studio_->pass.samples; }

  // Frames in flight may use what is about to be destroyed.
  void begin_changes() override { gpu_.wait_until_idle(); }

  Built build(const BufferDesc& desc) override {
    return built([&] {
      Buffer buffer = studio_->memory.make_buffer(
          desc.data.size(), desc.kind == BufferKind::Index ? VK_BUFFER_USAGE_INDEX_BUFFER_BIT
                                                           : VK_BUFFER_USAGE_VERTEX_BUFFER_BIT);
      std::memcpy(buffer.data, desc.data.bytes().data(), desc.data.size());
      return std::make_unique<Resource<Buffer>>(std::move(buffer));
    });
  }

  Built build(const TextureDesc& desc) override {
    const VkPhysicalDeviceLimits& limits = gpu_.properties.limits;
    const auto limit =
        static_cast<int>(desc.cube ? limits.maxImageDimensionCube : limits.maxImageDimension2D);
    const Result<std::size_t> first = first_level_within(desc, limit);
    if (!first) return first.error();
    return built(
        [&] { return std::make_unique<Resource<Texture>>(uploader().upload(desc, *first)); });
  }

  Built build(const PipelineDesc& desc) override {
    return built([&] {
      if (!studio_->painter) {
        Texture white = uploader().upload(white_texture(), 0);
        uploader().finish();
        studio_->painter.emplace(gpu_, studio_->memory, std::move(white));
      }
      new_pipelines_ = true;
      return make_pipeline(gpu_, studio_->pass, studio_->painter->layout(), cache_->handle(), desc);
    });
  }

  void end_changes(std::span<const Draw> cold, const CommandList& list,
                   const Recipes& recipes) override {
    // A failure here either loses the device, or only leaves the draws cold.
    (void)gpu_.attempt([&] {
      if (uploader_) uploader_->finish();
      if (cold.empty()) return;
      Target warming(*studio_, nullptr);
      warming.draw_some({4, 4}, cold, list, recipes, nullptr);
    });
    uploader_.reset();
    if (std::exchange(new_pipelines_, false)) cache_->store_if_grown();
  }

  void trim() override { studio_->painter.reset(); }

  Result<std::unique_ptr<Surface>> create_surface(void* native_window, Size /*size*/) override {
    if (native_window != nullptr && gpu_.connection->surface_extension() == nullptr) {
      return Error{ErrorCode::Unsupported, "this GPU platform draws off screen only"};
    }
    std::unique_ptr<Surface> surface;
    const Result<> made =
        gpu_.attempt([&] { surface = std::make_unique<Target>(*studio_, native_window); });
    if (!made) return made.error();
    return surface;
  }

 private:
  Uploader& uploader() { return uploader_ ? *uploader_ : uploader_.emplace(gpu_, studio_->memory); }

  template <class Make>
  Built built(const Make& make) {
    std::unique_ptr<GpuObject> object;
    if (const Result<> made = gpu_.attempt([&] { object = make(); }); !made) return made.error();
    return object;
  }

  Gpu gpu_;
  std::optional<PipelineCache> cache_;
  std::optional<Studio> studio_;
  std::optional<Uploader> uploader_;  // Only among changes.
  bool new_pipelines_ = false;
};

}  // namespace
}  // namespace vulkan

Result<std::unique_ptr<Backend>> create_vulkan_backend(const DeviceDesc& desc) {
  auto connection = desc.platform->connect_vulkan();
  if (!connection) return connection.error();
  auto backend = std::make_unique<vulkan::VulkanBackend>(std::move(*connection));
  if (Result<> started = backend->start(desc); !started) return started.error();
  return backend;
}

}  // namespace reprise::rhi
