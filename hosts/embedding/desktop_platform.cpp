#include <sched.h>

#include <cstdio>

#include "desktop/audio/desktop_audio.h"
#include "engine/c_api/call.h"
#include "gpu/glibc_heap.h"
#include "gpu/platforms.h"

namespace reprise::c_api {
namespace {

class DesktopServices final : public Host {
 public:
  explicit DesktopServices(bool headless) : headless_(headless) {}

  Log log() override {
    return Log([](LogLevel level, const std::string& line) {
      if (level != LogLevel::Info) std::fprintf(stderr, "reprise: %s\n", line.c_str());
    });
  }
  // A host's call that wakes one of our threads must not lose its core to it: on a busy machine it
  // would then wait a whole time slice. The event thread comes here first, and the others inherit.
  std::unique_ptr<EventPump> make_event_pump() override {
    const sched_param none{};
    if (sched_getscheduler(0) == SCHED_OTHER) sched_setscheduler(0, SCHED_BATCH, &none);
    return nullptr;
  }
  std::unique_ptr<App> make_app() override { return nullptr; }
  std::shared_ptr<rhi::Platform> gpu_platform() override {
    return headless_ ? make_headless_gpu_platform() : make_x11_gpu_platform();
  }
  // Only a recording can fail.
  std::shared_ptr<AudioPlatform> audio_platform() override { return *desktop_audio_platform({}); }
  void return_freed_pages() override { purge_glibc_heap(); }

 private:
  bool headless_;
};

Platform desktop_platform(const reprise_config& config) {
  return {.services =
              std::make_unique<DesktopServices>((config.flags & REPRISE_CONFIG_HEADLESS) != 0)};
}

}  // namespace
}  // namespace reprise::c_api

reprise_result reprise_create(const reprise_config* config, reprise_engine* engine) {
  return reprise::c_api::create(config, engine, reprise::c_api::desktop_platform);
}
