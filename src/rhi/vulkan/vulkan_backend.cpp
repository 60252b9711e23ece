#include <cstring>
#include <optional>
#include <vector>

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

  void store_if_grown() noexcept try {
    std::size_t size = 0;
    const auto get = [&](char* data) {
      return gpu_.vk.GetPipelineCacheData(gpu_.device, *handle_, &size, data) == VK_SUCCESS;
    };
    if (!files_.enabled() || gpu_.lost || !get(nullptr) || size <= stored_bytes_) return;
    stored_bytes_ = size;
    std::string bytes(size, '\0');
    if (get(bytes.data())) files_.store(key_, {bytes.data(), size});
  } catch (const std::bad_alloc&) {
    stored_bytes_ = 0;  // The next call tries again.
  }

 private:
  const Gpu& gpu_;
  DriverCache files_;
  std::uint64_t key_;
  std::size_t stored_bytes_;
  Owned<VkPipelineCache> handle_;
};

class VulkanBatch final : public PipelineBatch {
 public:
  VulkanBatch(const Gpu& gpu, VkPipelineLayout layout, VkPipelineCache cache)
      : gpu_(gpu), layout_(layout), cache_(cache) {}

  void add(const PipelineDesc& desc, const PipelinePass& pass) { jobs_.push_back({desc, pass}); }

  void build(const std::atomic<bool>& cancelled) override {
    for (Job& job : jobs_) {
      if (cancelled) return;
      try {
        job.made = make_pipeline(gpu_, job.pass, layout_, cache_, job.desc);
      } catch (const Failure&) {
        continue;
      }
    }
  }

  std::unique_ptr<GpuObject> take(std::size_t index) override {
    return std::move(jobs_[index].made);
  }

 private:
  struct Job {
    PipelineDesc desc;
    PipelinePass pass;
    std::unique_ptr<Pipeline> made;
  };

  const Gpu& gpu_;
  VkPipelineLayout layout_;
  VkPipelineCache cache_;
  std::vector<Job> jobs_;
};

class VulkanBackend final : public Backend {
 public:
  explicit VulkanBackend(std::unique_ptr<VulkanConnection> connection)
      : gpu_(std::move(connection)) {}

  ~VulkanBackend() override {
    if (studio_) studio_->queue.drain();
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
    const bool hooks = game != nullptr && game->is_hooks();
    if (hooks) options.target = {};
    PipelinePass pass{};
    result = gpu_.attempt([&] {
      gpu_.start(options);
      cache_.emplace(gpu_, desc.cache_dir);
      studio_.emplace(gpu_, desc, options.target);
      uploader_.emplace(gpu_, studio_->memory, studio_->queue);
      PassLayout layout;
      if (hooks) {
        layout = {kHookedFormat, PixelFormat::Depth24};
        layout.samples = capabilities().samples_for(desc.settings.msaa, layout.color, layout.depth);
      }
      pass = pass_for(layout);
    });
    if (!result || game == nullptr) return result;
    result = call_game([&] {
      return game->device_created({gpu_.connection->entry_point(), gpu_.instance, gpu_.physical,
                                   gpu_.device, gpu_.queue, gpu_.queue_family, cache_->handle(),
                                   pass.handle, pass.samples});
    });
    if (!result) return result;
    studio_->game = game;
    cache_->store_if_grown();
    return {};
  }

  bool lost() const override { return gpu_.lost; }
  int samples() const override { return studio_->pass.samples; }

  Capabilities capabilities() const override {
    const VkPhysicalDeviceLimits& limits = gpu_.properties.limits;
    Capabilities offered{.gpu = gpu_.properties.deviceName,
                         .max_texture_size = static_cast<int>(limits.maxImageDimension2D),
                         .max_cube_size = static_cast<int>(limits.maxImageDimensionCube),
                         .times_presents = gpu_.times_presents,
                         .has_etc2 = gpu_.has_etc2,
                         .has_astc = gpu_.has_astc};
    // Vulkan requires that the others can be drawn to, blended and filtered.
    for (std::size_t index = 0; index < kPixelFormatCount; ++index) {
      const auto format = static_cast<PixelFormat>(index);
      if (format == PixelFormat::Rgba32F || is_compressed(format)) continue;
      offered.sample_counts[index] = is_depth(format) ? limits.framebufferDepthSampleCounts
                                                      : limits.framebufferColorSampleCounts;
    }
    return offered;
  }

  Built build(const BufferDesc& desc) override {
    return built([&] {
      Buffer buffer = studio_->memory.make_buffer(
          desc.data.size(), desc.kind == BufferKind::Index ? VK_BUFFER_USAGE_INDEX_BUFFER_BIT
                                                           : VK_BUFFER_USAGE_VERTEX_BUFFER_BIT);
      std::memcpy(buffer.data, desc.data.bytes().data(), desc.data.size());
      return std::make_unique<Resource<Buffer>>(std::move(buffer));
    });
  }

  Built build(const TextureShape& shape) override {
    return built([&] {
      // Allocated first: once a command names the image, only `retire` may end it.
      auto texture = std::make_unique<Resource<Texture>>(Texture{});
      static_cast<Texture&>(*texture) = uploader_->make(shape);
      return texture;
    });
  }

  Built build(const PipelineDesc& desc, const PassLayout& layout) override {
    return built([&] {
      auto pipeline =
          make_pipeline(gpu_, pass_for(layout), painter().layout(), cache_->handle(), desc);
      new_pipelines_ = true;
      return pipeline;
    });
  }

  std::unique_ptr<PipelineBatch> make_batch(std::span<const PipelineOrder> orders) override {
    std::unique_ptr<VulkanBatch> batch;
    const Result<> made = gpu_.attempt([&] {
      batch = std::make_unique<VulkanBatch>(gpu_, painter().layout(), cache_->handle());
      for (const PipelineOrder& order : orders) batch->add(order.desc, pass_for(order.layout));
    });
    if (!made) return nullptr;
    store_at_rest_ = true;
    return batch;
  }

  Built build(const Attachments& attachments) override {
    return built([&] {
      painter();  // Which also runs a pass that has no draws.
      return std::make_unique<TextureFramebuffer>(gpu_, studio_->memory, studio_->texture_passes,
                                                  attachments);
    });
  }

  Result<> write(const GpuObject& texture, const TextureRows& rows) override {
    return gpu_.attempt(
        [&] { uploader_->write(static_cast<const Resource<Texture>&>(texture), rows); });
  }

  void retire(std::unique_ptr<GpuObject> object) override {
    studio_->queue.retire(std::move(object));
  }

  void warm(const Work& cold) override {
    // A failure here either loses the device, or only leaves the draws cold.
    (void)gpu_.attempt([&] {
      auto warming = std::make_unique<Target>(*studio_, nullptr);
      warming->draw({4, 4}, cold, nullptr);
      // A driver may put off compiling, which would then fall inside a window's lease.
      if (new_pipelines_) studio_->queue.wait_for_all();
      studio_->queue.retire(std::move(warming));
    });
  }

  void flush() override {
    (void)gpu_.attempt([&] { studio_->queue.flush(); });
    uploader_->release();
    studio_->queue.poll();
    if (std::exchange(new_pipelines_, false)) cache_->store_if_grown();
  }

  void rest() override {
    if (studio_->queue.has_retired()) studio_->queue.drain();
    if (store_at_rest_) cache_->store_if_grown();
  }

  void trim() override {
    studio_->queue.drain();
    uploader_->release();
    studio_->painter.reset();
    if (std::exchange(store_at_rest_, false)) cache_->store_if_grown();
  }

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
  PipelinePass pass_for(const PassLayout& layout) {
    if (layout.is_surface()) return {*studio_->pass.handle, studio_->pass.samples};
    return {studio_->texture_passes.get(layout), static_cast<VkSampleCountFlagBits>(layout.samples),
            layout.color.has_value(), true};
  }

  Painter& painter() {
    if (studio_->painter) return *studio_->painter;
    Painter::StandIns textures;
    try {
      for (std::size_t kind = 0; kind < textures.size(); ++kind) {
        const TextureShape& shape = kStandIns[kind];
        textures[kind] = uploader_->make(shape);
        for (int face = 0; face < shape.faces(); ++face) {
          uploader_->write(textures[kind], stand_in_rows(shape, face));
        }
      }
    } catch (...) {
      studio_->queue.drain();
      throw;
    }
    studio_->queue.drain();
    return studio_->painter.emplace(gpu_, studio_->memory, std::move(textures));
  }

  template <class Make>
  Built built(const Make& make) {
    std::unique_ptr<GpuObject> object;
    if (const Result<> made = gpu_.attempt([&] { object = make(); }); !made) return made.error();
    return object;
  }

  Gpu gpu_;
  std::optional<PipelineCache> cache_;
  std::optional<Studio> studio_;
  std::optional<Uploader> uploader_;
  bool new_pipelines_ = false;
  bool store_at_rest_ = false;  // For a batch, since no frame in play should write a file.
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
