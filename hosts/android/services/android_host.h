#pragma once

#include <atomic>

#include "engine/host.h"
#include "settings/settings_reader.h"

namespace reprise::android {

// What any engine gets from Android, be it an activity's or an embedded view's: logcat, system
// tracing, the Choreographer, thread placement, the GPU and the sound system.
class AndroidHost : public Host {
 public:
  Log log() override;
  TraceSink* trace() override { return &trace_; }
  std::unique_ptr<EventPump> make_event_pump() override;
  void thread_started(Role role, const ThreadSettings& settings) override;
  std::shared_ptr<rhi::Platform> gpu_platform() override;
  std::shared_ptr<AudioPlatform> audio_platform() override;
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
};

// Writes with the tag "Reprise".
Log logcat();
DeviceFacts device_facts();

}  // namespace reprise::android
