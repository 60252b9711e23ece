#pragma once

#include <array>
#include <atomic>
#include <cstdint>

#include "host/platform_services.h"
#include "reprise/log.h"
#include "settings/settings_reader.h"

namespace reprise::android {

// What any engine gets from Android, be it an activity's or an embedded view's: system
// tracing, the Choreographer, thread placement, the GPU and the sound system.
class AndroidHost : public PlatformServices {
 public:
  TraceSink* trace() override { return &trace_; }
  std::unique_ptr<EventPump> make_event_pump() override;
  void thread_started() noexcept override;
  void place_thread(Role role, const ThreadSettings& settings) override;
  std::shared_ptr<rhi::Platform> gpu_platform() override;
  std::shared_ptr<AudioPlatform> audio_platform() override;
  std::unique_ptr<WorkHints> open_work_hints(Clock::duration target) override;
  ThermalStatus thermal_status() override;
  // A tiler resolves them on the chip, so they cost little.
  int default_samples() override { return 4; }
  void return_freed_pages() override;

 private:
  class SystemTrace final : public TraceSink {
   public:
    SystemTrace();
    void begin(const char* name) override;
    void end() override;
    void counter(const char* name, std::int64_t value) override;

   private:
    void (*set_counter_)(const char*, std::int64_t);  // Null before API 29.
  };

  SystemTrace trace_;
  std::atomic<bool> pinned_a_thread_ = false;
  std::array<std::atomic<std::int32_t>, 4> threads_{};  // Their ids, by role; 0 for none.
};

// Writes with the tag "Reprise".
Log logcat();
DeviceFacts device_facts();

}  // namespace reprise::android
