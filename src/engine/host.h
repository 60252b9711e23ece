#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "base/trace.h"
#include "lifecycle/event.h"
#include "reprise/app.h"

namespace reprise {

class AudioPlatform;
namespace rhi {
class Platform;
}

using Clock = std::chrono::steady_clock;

// How the Event role sleeps, and learns of the display's refreshes.
// Thread: made, used and destroyed on the Event role's thread; wake is called from any.
class EventPump {
 public:
  virtual ~EventPump() = default;

  // Makes the running or the next wait return.
  virtual void wake() = 0;
  // Asks for one refresh. Asking again before it comes does nothing.
  virtual void request_vsync() = 0;
  // Sleeps until woken, the deadline, or the refresh asked for, whose time it then returns.
  virtual std::optional<Clock::time_point> wait(std::optional<Clock::time_point> deadline) = 0;
};

struct PresentedFrame {
  ViewId view = kMainView;
  Size size;
  bool whole = false;        // No map was loading.
  bool first_whole = false;  // Since the last activate, resume, reenter, attach, resize or open.
};

// What a platform lends to an engine, and what the engine tells it. Every function has a default.
// Lifetime: the engine holds it until its last thread has ended.
class Host {
 public:
  virtual ~Host() = default;

  // Any thread.
  virtual Log log() { return {}; }
  virtual TraceSink* trace() { return nullptr; }
  // On the Event role's thread. Null selects a 60 Hz timer.
  virtual std::unique_ptr<EventPump> make_event_pump() { return nullptr; }
  // On each thread that plays a role, once the settings are read, and as the thread ends.
  virtual void thread_started(Role /*role*/, const ThreadSettings& /*settings*/) {}
  virtual void thread_ending() {}

  // On the Game role, in this order, at each start and reenter; make_app only at the first.
  virtual std::unique_ptr<App> make_app() = 0;
  virtual Result<> load_settings(Settings& /*settings*/) { return {}; }
  virtual Result<> mount(Files& /*files*/, const Settings& /*settings*/) { return {}; }
  virtual std::shared_ptr<rhi::Platform> gpu_platform() { return nullptr; }  // Null back end only.
  virtual std::shared_ptr<AudioPlatform> audio_platform() { return nullptr; }  // Null device only.
  // On the Game role, after each tick and before its frame is taken.
  virtual void ticked(Engine& /*engine*/) {}
  // malloc_trim or its like: on the Event role as the last step of a quit, and on RHI after a trim.
  virtual void return_freed_pages() {}

  // On the Event role, in order, with no lock held: these may call the engine.
  virtual void state_changed(lifecycle::State /*state*/) {}
  // A failed start, which leaves the engine Dormant, or a GPU that cannot draw.
  virtual void failed(const Error& /*error*/) {}
  virtual void message(const std::string& /*text*/) {}
  virtual void map_progress(ViewId /*view*/, float /*fraction*/) {}
  // Once for each open_map; one that was overtaken or quit gets Cancelled.
  virtual void map_opened(ViewId /*view*/, const Result<>& /*result*/) {}
  virtual void presented(const PresentedFrame& /*frame*/) {}
  virtual void stalled(const StallReport& /*report*/) {}
  // The game asked to quit. True means that the host sees to it; otherwise the engine quits.
  virtual bool quit_requested() { return false; }
};

}  // namespace reprise
