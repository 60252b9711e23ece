#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>

#include "reprise/export.h"
#include "reprise/files.h"
#include "reprise/frame_timing.h"
#include "reprise/log.h"
#include "reprise/result.h"
#include "reprise/role.h"
#include "reprise/settings.h"
#include "reprise/trace.h"
#include "reprise/view.h"

namespace reprise {

class EnvironmentMap;
class AudioDevices;
class Files;
class GameRenderer;
class Gamepads;
class Keyboard;
class Mixer;
class Model;
class Saves;

// A part of a game that holds memory of its own. Thread: the Game role.
class REPRISE_API Module {
 public:
  virtual ~Module() = default;

  // When it is added, and on each reenter before App::start, in the order of adding.
  virtual Result<> build() = 0;
  // On quit, after App::quit, in the reverse order.
  virtual void release() = 0;
};

// What a game calls. Thread: the Game role, except where a function says otherwise.
// Lifetime: that of the App. What it returns is valid from App::start until App::quit returns.
class REPRISE_API Engine {
 public:
  virtual View& view() = 0;  // The main one.
  virtual View* find_view(ViewId id) = 0;
  virtual Mixer& mixer() = 0;
  virtual AudioDevices& audio_devices() = 0;
  virtual Keyboard& keyboard() = 0;
  virtual Gamepads& gamepads() = 0;
  virtual Files& files() = 0;
  virtual Saves& saves() = 0;
  virtual const Settings& settings() const = 0;
  // Any thread, at any time.
  virtual const Log& log() const = 0;
  virtual Trace trace() const = 0;

  // Loads off this thread, and shares a model that is already in use. `done` runs on the Game role,
  // unless the engine quits first. During play it waits until the model is on the GPU.
  using ModelLoaded = std::function<void(Result<std::shared_ptr<const Model>>)>;
  virtual void load_model(std::string path, ModelLoaded done) = 0;  // From files().
  virtual void load_model(std::shared_ptr<const Mount> mount, std::string path,
                          ModelLoaded done) = 0;
  // The same for a Radiance .hdr panorama in files(), which becomes an Environment::map.
  using EnvironmentLoaded = std::function<void(Result<std::shared_ptr<const EnvironmentMap>>)>;
  virtual void load_environment(std::string path, EnvironmentLoaded done) = 0;
  // For files that are not trusted: TooLarge as soon as one would decode to more than `max_bytes`.
  virtual void load_model(std::shared_ptr<const Mount> mount, std::string path,
                          std::uint64_t max_bytes, ModelLoaded done) = 0;
  virtual void load_environment(std::shared_ptr<const Mount> mount, std::string path,
                                std::uint64_t max_bytes, EnvironmentLoaded done) = 0;

  // Any thread. Runs the task once, also while paused, after those posted to that role before.
  // Refused once the engine has begun to quit. A task on the Event role must not block.
  virtual Result<> post(Role role, std::function<void()> task) = 0;
  // Any thread. The host gets it once and in order. Refused when too many wait, or above 1 MiB.
  virtual Result<> send_message(std::string text) = 0;
  // Any thread. An activity finishes, a desktop window closes, an embedded engine quits.
  virtual void request_quit() = 0;

  // Calls App::save now, so that the snapshot is fresh even if this role is stuck when the system
  // asks for it. It fails as Saves::write does, and then the last snapshot stays.
  virtual Result<> refresh_saved_state() = 0;
  virtual void set_frame_rate(int frames_per_second) = 0;
  virtual FrameTiming frame_timing() = 0;
  virtual ThermalStatus thermal_status() = 0;
  virtual void set_draw_on_demand(bool on_demand) = 0;
  // The engine keeps it across quits, so add it once; adding it again does nothing.
  virtual Result<> add_module(std::shared_ptr<Module> module) = 0;

 protected:
  ~Engine() = default;
};

}  // namespace reprise
