#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <fmt/core.h>
#include <xcb/xcb.h>

#include <array>
#include <cstdlib>

#include "gpu/mesa_drivers.h"
#include "gpu/platforms.h"
#include "gpu/vulkan_loader.h"
#include "rhi/platform.h"

// After the headers whose types it uses.
#include <vulkan/vulkan_xcb.h>

namespace reprise {
namespace {

// XCB, because Xlib ends the process at a request for a window that has gone. A connection of our
// own also gives an EGL display that nobody else can have.
struct XConnection {
  std::unique_ptr<xcb_connection_t, decltype(&xcb_disconnect)> xcb{nullptr, xcb_disconnect};
  int screen = 0;
};

Result<XConnection> connect(const std::string& name) {
  XConnection connection;
  connection.xcb.reset(xcb_connect(name.empty() ? nullptr : name.c_str(), &connection.screen));
  if (xcb_connection_has_error(connection.xcb.get()) == 0) return connection;
  const char* tried = name.empty() ? std::getenv("DISPLAY") : name.c_str();
  return Error{ErrorCode::Device, tried == nullptr
                                      ? "there is no X display: DISPLAY is not set"
                                      : fmt::format("cannot open the X display \"{}\"", tried)};
}

xcb_window_t window_id(void* native_window) {
  return static_cast<xcb_window_t>(reinterpret_cast<std::uintptr_t>(native_window));
}

// Mesa's software driver crashes at a surface for a window that has gone.
bool exists(const XConnection& connection, xcb_window_t window) {
  xcb_connection_t* xcb = connection.xcb.get();
  xcb_generic_error_t* error = nullptr;
  std::free(xcb_get_geometry_reply(xcb, xcb_get_geometry(xcb, window), &error));
  const bool found = error == nullptr && xcb_connection_has_error(xcb) == 0;
  std::free(error);
  // Nothing else reads this connection, where errors from earlier windows would pile up.
  while (xcb_generic_event_t* event = xcb_poll_for_queued_event(xcb)) std::free(event);
  return found;
}

class X11Egl final : public rhi::EglConnection {
 public:
  explicit X11Egl(XConnection connection) : connection_(std::move(connection)) {
    const std::array<EGLAttrib, 3> attributes = {EGL_PLATFORM_XCB_SCREEN_EXT, connection_.screen,
                                                 EGL_NONE};
    display_ =
        eglGetPlatformDisplay(EGL_PLATFORM_XCB_EXT, connection_.xcb.get(), attributes.data());
  }
  ~X11Egl() override { eglTerminate(display_); }

  void* display() const override { return display_; }
  bool has_windows() const override { return true; }
  void* create_window_surface(void* config, void* native_window,
                              const std::int32_t* attributes) override {
    if (!exists(connection_, window_id(native_window))) return EGL_NO_SURFACE;
    return eglCreateWindowSurface(display_, config, window_id(native_window), attributes);
  }

 private:
  XConnection connection_;
  EGLDisplay display_;
};

class X11Vulkan final : public rhi::VulkanConnection {
 public:
  X11Vulkan(XConnection connection, PFN_vkGetInstanceProcAddr loader)
      : connection_(std::move(connection)), loader_(loader) {}

  PFN_vkGetInstanceProcAddr entry_point() const override { return loader_; }
  const char* surface_extension() const override { return VK_KHR_XCB_SURFACE_EXTENSION_NAME; }
  VkResult create_surface(VkInstance instance, void* native_window,
                          VkSurfaceKHR* surface) override {
    if (!exists(connection_, window_id(native_window))) return VK_ERROR_SURFACE_LOST_KHR;
    const VkXcbSurfaceCreateInfoKHR info{.sType = VK_STRUCTURE_TYPE_XCB_SURFACE_CREATE_INFO_KHR,
                                         .connection = connection_.xcb.get(),
                                         .window = window_id(native_window)};
    const auto create =
        reinterpret_cast<PFN_vkCreateXcbSurfaceKHR>(loader_(instance, "vkCreateXcbSurfaceKHR"));
    return create(instance, &info, nullptr, surface);
  }
  bool blue_first() const override { return true; }
  // A window that gives no image for so long counts as lost.
  std::uint64_t acquire_limit_ns() const override { return 2'000'000'000; }
  void drivers_loaded() override { pin_mesa_drivers(); }

 private:
  XConnection connection_;
  PFN_vkGetInstanceProcAddr loader_;
};

class X11Platform final : public rhi::Platform {
 public:
  explicit X11Platform(std::string display_name) : display_name_(std::move(display_name)) {}

  Result<std::unique_ptr<rhi::EglConnection>> connect_egl() override {
    auto connection = connect(display_name_);
    if (!connection) return connection.error();
    auto egl = std::make_unique<X11Egl>(std::move(*connection));
    if (!eglInitialize(egl->display(), nullptr, nullptr)) {
      return Error{ErrorCode::Device,
                   "EGL cannot draw to X11: is a GPU driver with EGL_EXT_platform_xcb installed?"};
    }
    pin_mesa_drivers();
    return egl;
  }

  Result<std::unique_ptr<rhi::VulkanConnection>> connect_vulkan() override {
    const auto loader = load_vulkan("libvulkan.so.1");
    if (!loader) return loader.error();
    auto connection = connect(display_name_);
    if (!connection) return connection.error();
    return std::make_unique<X11Vulkan>(std::move(*connection), *loader);
  }

 private:
  std::string display_name_;
};

}  // namespace

std::shared_ptr<rhi::Platform> make_x11_gpu_platform(std::string display_name) {
  return std::make_shared<X11Platform>(std::move(display_name));
}

}  // namespace reprise
