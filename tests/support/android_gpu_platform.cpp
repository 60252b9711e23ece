// The suites draw off screen. On Android they do so through its one platform.

#include "gpu/platforms.h"

namespace reprise {

std::shared_ptr<rhi::Platform> make_headless_gpu_platform() { return make_android_gpu_platform(); }

}  // namespace reprise
