#include <EGL/egl.h>
#include <fmt/core.h>

#include "gpu/platforms.h"
#include "gpu/vulkan_loader.h"
#include "rhi/platform.h"

// After the header whose types it uses.
#include <vulkan/vulkan_android.h>

namespace reprise {
namespace {

// Android counts eglInitialize, so one eglTerminate for each leaves a host's contexts alone.
class AndroidEgl final : public rhi::EglConnection {
 public:
  explicit AndroidEgl(EGLDisplay display) : display_(display) {}
  ~AndroidEgl() override { eglTerminate(display_); }

  void* display() const override { return display_; }
  bool has_windows() const override { return true; }
  void* create_window_surface(void* config, void* native_window,
                              const std::int32_t* attributes) override {
    return eglCreateWindowSurface(display_, config,
                                  reinterpret_cast<EGLNativeWindowType>(native_window), attributes);
  }

 private:
  EGLDisplay display_;
};

class AndroidVulkan final : public rhi::VulkanConnection {
 public:
  explicit AndroidVulkan(PFN_vkGetInstanceProcAddr loader) : loader_(loader) {}

  PFN_vkGetInstanceProcAddr entry_point() const override { return loader_; }
  const char* surface_extension() const override { return VK_KHR_ANDROID_SURFACE_EXTENSION_NAME; }
  VkResult create_surface(VkInstance instance, void* native_window,
                          VkSurfaceKHR* surface) override {
    const VkAndroidSurfaceCreateInfoKHR info{
        .sType = VK_STRUCTURE_TYPE_ANDROID_SURFACE_CREATE_INFO_KHR,
        .window = static_cast<ANativeWindow*>(native_window)};
    const auto create = reinterpret_cast<PFN_vkCreateAndroidSurfaceKHR>(
        loader_(instance, "vkCreateAndroidSurfaceKHR"));
    return create(instance, &info, nullptr, surface);
  }

 private:
  PFN_vkGetInstanceProcAddr loader_;
};

class AndroidPlatform final : public rhi::Platform {
 public:
  Result<std::unique_ptr<rhi::EglConnection>> connect_egl() override {
    EGLDisplay display = eglGetDisplay(EGL_DEFAULT_DISPLAY);
    if (!eglInitialize(display, nullptr, nullptr)) {
      return Error{ErrorCode::Device,
                   fmt::format("cannot initialise the display: EGL error {:#x}", eglGetError())};
    }
    return std::make_unique<AndroidEgl>(display);
  }

  Result<std::unique_ptr<rhi::VulkanConnection>> connect_vulkan() override {
    const auto loader = load_vulkan("libvulkan.so");
    if (!loader) return loader.error();
    return std::make_unique<AndroidVulkan>(*loader);
  }
};

}  // namespace

std::shared_ptr<rhi::Platform> make_android_gpu_platform() {
  return std::make_shared<AndroidPlatform>();
}

}  // namespace reprise
