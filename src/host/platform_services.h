#pragma once

#include <memory>

#include "base/trace.h"
#include "host/event_pump.h"
#include "host/input_services.h"
#include "reprise/frame_timing.h"
#include "reprise/settings.h"

namespace reprise {

class AudioPlatform;
namespace rhi {
class Platform;
}

// Tells the system how much work frames are, so that it can choose the cores and their speed.
// Thread: the Game role.
class WorkHints {
 public:
  virtual ~WorkHints() = default;
  virtual void report(Clock::duration work, Clock::duration target) = 0;
};

// What an operating system lends to an engine. The defaults need no display and no sound card.
class PlatformServices {
 public:
  virtual ~PlatformServices() = default;

  // Once, as the engine is created.
  virtual TraceSink* trace() { return nullptr; }
  // Any thread. It lives as long as this.
  virtual InputServices& input_services() { return no_input_; }
  // On the Event role's thread.
  virtual std::unique_ptr<EventPump> make_event_pump() { return make_timer_pump(); }
  // First on every thread of the engine, the loader's and the sound's included.
  virtual void thread_started() noexcept {}
  // On each thread that plays a role, once the settings have been read.
  virtual void place_thread(Role /*role*/, const ThreadSettings& /*settings*/) {}
  // On the Game role, at each start. Null leaves only the null back end, or the null device.
  virtual std::shared_ptr<rhi::Platform> gpu_platform() { return nullptr; }
  virtual std::shared_ptr<AudioPlatform> audio_platform() { return nullptr; }
  // On the Game role. The hints, which may be null, are for the threads that make frames.
  virtual std::unique_ptr<WorkHints> open_work_hints(Clock::duration /*target*/) { return nullptr; }
  virtual ThermalStatus thermal_status() { return ThermalStatus::None; }
  // The game is resumed or suspended, whatever its own role is doing. On any thread, under the
  // machine's lock, so it must neither wait nor call the engine.
  virtual void running_changed(bool /*running*/) noexcept {}
  // For GpuSettings::msaa, if the game leaves it at zero.
  virtual int default_samples() { return 1; }
  // malloc_trim or its like: on the Event role as the last step of a quit, and on RHI after a trim
  // or when a software GPU comes to rest.
  virtual void return_freed_pages() {}

 private:
  InputServices no_input_;
};

}  // namespace reprise
