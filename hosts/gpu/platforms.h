#pragma once

#include <memory>
#include <string>

namespace reprise {

namespace rhi {
class Platform;
}

// What Host::gpu_platform returns. Each is cheap to make: nothing is opened before a device is.

// Draws off screen only. In Reprise::gpu_desktop.
std::shared_ptr<rhi::Platform> make_headless_gpu_platform();
// A native window is an X11 window's id, cast to a pointer. A device has its own connection to
// `display_name`, or to $DISPLAY if that is empty. In Reprise::gpu_desktop.
std::shared_ptr<rhi::Platform> make_x11_gpu_platform(std::string display_name = {});
// A native window is an ANativeWindow. In Reprise::gpu_android.
std::shared_ptr<rhi::Platform> make_android_gpu_platform();

}  // namespace reprise
