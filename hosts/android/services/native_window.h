#pragma once

#include <memory>

#include "rhi/window.h"

struct ANativeWindow;

namespace reprise::android {

// Holds a reference of its own to the window, and asks it for RGBA 8888 buffers.
std::shared_ptr<rhi::Window> wrap_window(ANativeWindow* window);

}  // namespace reprise::android
