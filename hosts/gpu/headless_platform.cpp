#include <EGL/egl.h>
#include <EGL/eglext.h>

#include <array>
#include <mutex>

#include "gpu/mesa_drivers.h"
#include "gpu/platforms.h"
#include "gpu/vulkan_loader.h"
#include "rhi/platform.h"

namespace reprise {
namespace {

// EGL gives a process one display for each device, and off Android one eglTerminate ends it for all
// of its users. So engines count themselves, and leave alone a display that a host initialised.
struct SharedDisplay {
  std::mutex mutex;
  EGLDisplay display = EGL_NO_DISPLAY;
  int users = 0;
  bool ours = false;
};
constinit SharedDisplay shared;

bool initialise(EGLDisplay display) {
  shared.display = display;
  shared.ours = eglQueryString(display, EGL_VERSION) == nullptr;
  return eglInitialize(display, nullptr, nullptr);
}

// ANGLE has no devices. Its Vulkan back end, with no window system, draws off screen.
EGLDisplay angle_display() {
  constexpr EGLenum kPlatformAngle = 0x3202;
  constexpr EGLAttrib kType = 0x3203;
  constexpr EGLAttrib kVulkan = 0x3450;
  constexpr EGLAttrib kNativePlatform = 0x348F;
  constexpr std::array<EGLAttrib, 5> kAttributes = {kType, kVulkan, kNativePlatform,
                                                    EGL_PLATFORM_SURFACELESS_MESA, EGL_NONE};
  return eglGetPlatformDisplay(kPlatformAngle, nullptr, kAttributes.data());
}

bool initialise_shared_display() {
  const auto query_devices =
      reinterpret_cast<PFNEGLQUERYDEVICESEXTPROC>(eglGetProcAddress("eglQueryDevicesEXT"));
  std::array<EGLDeviceEXT, 16> devices{};
  EGLint count = 0;
  if (query_devices == nullptr || !query_devices(devices.size(), devices.data(), &count)) {
    return initialise(angle_display());
  }
  for (EGLint index = 0; index < count; ++index) {
    // Mesa tells an empty list from none, so even a host that uses this device seldom gets ours.
    const EGLAttrib no_attributes = EGL_NONE;
    if (initialise(
            eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, devices[index], &no_attributes))) {
      return true;
    }
  }
  return false;
}

class HeadlessEgl final : public rhi::EglConnection {
 public:
  explicit HeadlessEgl(EGLDisplay display) : display_(display) {}
  ~HeadlessEgl() override {
    const std::lock_guard lock(shared.mutex);
    if (--shared.users == 0 && shared.ours) eglTerminate(display_);
  }

  void* display() const override { return display_; }
  bool has_windows() const override { return false; }
  void* create_window_surface(void* /*config*/, void* /*native_window*/,
                              const std::int32_t* /*attributes*/) override {
    return EGL_NO_SURFACE;
  }

 private:
  EGLDisplay display_;
};

class HeadlessVulkan final : public rhi::VulkanConnection {
 public:
  explicit HeadlessVulkan(PFN_vkGetInstanceProcAddr loader) : loader_(loader) {}

  PFN_vkGetInstanceProcAddr entry_point() const override { return loader_; }
  const char* surface_extension() const override { return nullptr; }
  VkResult create_surface(VkInstance /*instance*/, void* /*native_window*/,
                          VkSurfaceKHR* /*surface*/) override {
    return VK_ERROR_EXTENSION_NOT_PRESENT;
  }
  void drivers_loaded() override { pin_mesa_drivers(); }

 private:
  PFN_vkGetInstanceProcAddr loader_;
};

class HeadlessPlatform final : public rhi::Platform {
 public:
  Result<std::unique_ptr<rhi::EglConnection>> connect_egl() override {
    const std::lock_guard lock(shared.mutex);
    // A display that a host has terminated under its users comes back with another eglInitialize.
    const bool ready = shared.users == 0 ? initialise_shared_display()
                                         : eglInitialize(shared.display, nullptr, nullptr);
    if (!ready) {
      return Error{ErrorCode::Device, "EGL has no device to draw with: is a GPU driver installed?"};
    }
    pin_mesa_drivers();
    ++shared.users;
    return std::make_unique<HeadlessEgl>(shared.display);
  }

  Result<std::unique_ptr<rhi::VulkanConnection>> connect_vulkan() override {
    const auto loader = load_vulkan("libvulkan.so.1");
    if (!loader) return loader.error();
    return std::make_unique<HeadlessVulkan>(*loader);
  }
};

}  // namespace

std::shared_ptr<rhi::Platform> make_headless_gpu_platform() {
  return std::make_shared<HeadlessPlatform>();
}

}  // namespace reprise
