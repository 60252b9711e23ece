#pragma once

#include <chrono>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "reprise/engine.h"
#include "reprise/export.h"
#include "reprise/input.h"
#include "reprise/input_devices.h"
#include "reprise/result.h"
#include "reprise/settings.h"
#include "reprise/view.h"

namespace reprise {

// The values are Android's trim levels; compare with >=.
enum class MemoryPressure { Moderate = 5, Low = 10, Critical = 15, Hidden = 20, Background = 40 };

struct StallReport {
  Role role = Role::Game;
  std::chrono::milliseconds waited{};
  std::string deadline;                  // What it was late for, such as "pause".
  std::vector<std::string> last_events;  // Oldest first.
};

// A game. It outlives windows, activities, GPU contexts and quits: after quit, start comes again.
// Thread: the Game role, except for stalled. An exception that leaves a call is logged, and quits.
class REPRISE_API App {
 public:
  virtual ~App() = default;

  // Before each start, and before the settings files are read. engine() is not ready yet.
  virtual void configure(Settings& /*settings*/) {}
  // Before start: a renderer of the game's own, to draw in place of the engine's.
  virtual std::shared_ptr<GameRenderer> make_renderer() { return nullptr; }
  // Before start, with what save returned in a process that has since died.
  virtual void restore(std::string_view /*state*/) {}
  // The game starts suspended, and did_resume follows once it may run.
  virtual Result<> start() { return {}; }

  // Once for each frame. After a pause the step is an ordinary one, and it never exceeds 0.1 s.
  virtual void tick(float /*seconds*/) {}
  virtual void input(View& /*view*/, const Input& /*input*/) {}
  // Hover, every button and the wheel, in order with input.
  virtual void mouse_input(View& /*view*/, const Mouse& /*mouse*/) {}
  // Only while the game runs, and so after the first did_resume for the pads that are there.
  virtual void gamepad_connected(const Gamepad& /*pad*/) {}
  virtual void gamepad_disconnected(const Gamepad& /*pad*/) {}
  // The view's size or display has changed; also while suspended.
  virtual void resize(View& /*view*/) {}
  virtual void focus(bool /*focused*/) {}
  // These two alternate, and the game is suspended before it quits.
  virtual void did_resume() {}
  virtual void will_suspend() {}
  virtual void low_memory(MemoryPressure /*pressure*/) {}
  // Asked after start, before and after will_suspend, and when the system saves. Above 256 KiB
  // each answer is written to the disk.
  virtual std::string save() { return {}; }

  virtual void message(std::string_view /*text*/) {}
  // On the desktop only: a file in the game's assets has been saved, and is named as files() takes
  // it. Also while suspended. The engine reloads models and environments by itself.
  virtual void file_changed(std::string_view /*path*/) {}
  virtual void map_progress(View& /*view*/, float /*fraction*/) {}
  virtual void map_opened(View& /*view*/, const Result<>& /*result*/) {}
  // The view's picture lacks something that the GPU would not take. The engine goes on trying.
  virtual void draw_failed(View& /*view*/, const Error& /*error*/) {}
  // For the views that a host app adds; on reenter, they are added again after start.
  virtual void view_added(View& /*view*/) {}
  virtual void view_removed(View& /*view*/) {}

  // Drop every model, sound and other large thing here.
  virtual void quit() {}
  // The last call, after quit, on the Event role's thread. Android may kill a process without it.
  virtual void will_terminate() {}

  // On the Event role, while another role is stuck: do not touch the game's state.
  virtual void stalled(const StallReport& /*report*/) {}

 protected:
  Engine& engine() const { return *engine_; }

 private:
  friend class GameRunner;
  Engine* engine_ = nullptr;
};

// Defined by REPRISE_APP, and called by whichever host the game is linked with.
std::unique_ptr<App> create_app();

}  // namespace reprise

// Names the game, for NativeActivity, GameActivity and the desktop alike.
#define REPRISE_APP(Type) \
  std::unique_ptr<reprise::App> reprise::create_app() { return std::make_unique<Type>(); }
