#include <cstdio>

#include "base/os/thread.h"
#include "c_api/embedding.h"
#include "desktop/audio/desktop_audio.h"
#include "embedding/lua_module.h"
#include "gpu/glibc_heap.h"
#include "gpu/platforms.h"

namespace reprise::c_api {
namespace {

class DesktopServices final : public PlatformServices {
 public:
  explicit DesktopServices(bool headless) : headless_(headless) {}

  // A host's call that wakes one of our threads must not lose its core to it: on a busy machine it
  // would then wait a whole time slice.
  void thread_started() noexcept override { os::wake_without_preempting(); }
  std::shared_ptr<rhi::Platform> gpu_platform() override {
    return headless_ ? make_headless_gpu_platform() : make_x11_gpu_platform();
  }
  std::shared_ptr<AudioPlatform> audio_platform() override {
    return headless_ ? nullptr : desktop_audio_devices(false, 0);
  }
  void return_freed_pages() override { purge_glibc_heap(); }

 private:
  bool headless_;
};

Platform desktop_platform(const reprise_config& config) {
  const bool headless = (config.flags & REPRISE_CONFIG_HEADLESS) != 0;
  return {.services = std::make_shared<DesktopServices>(headless),
          .log = Log([](LogLevel level, const std::string& line) {
            if (level != LogLevel::Info) std::fprintf(stderr, "reprise: %s\n", line.c_str());
          }),
          .make_package = packages_from_lua_module(),
          .read_settings_file = apply_settings_in};
}

}  // namespace
}  // namespace reprise::c_api

reprise_result reprise_create(const reprise_config* config, reprise_engine* engine) {
  return reprise::c_api::create(config, engine, reprise::c_api::desktop_platform);
}
