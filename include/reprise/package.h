#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "reprise/app.h"
#include "reprise/export.h"
#include "reprise/files.h"
#include "reprise/mixer.h"
#include "reprise/result.h"

// Lua packages, in the library Reprise::script. docs/lua-api.md has what a script can call.

namespace reprise {

// A package that passes one of these stops.
struct PackageLimits {
  std::uint64_t lua_bytes = 64U << 20U;
  // Its models, images, sounds, nodes and overlay together.
  std::uint64_t engine_bytes = 256U << 20U;
  // Of processor time, for one call from the host with all the tasks that run in it.
  float callback_seconds = 0.25F;
  std::uint32_t save_bytes = 1U << 20U;     // All of its saves.
  std::uint32_t state_bytes = 128U << 10U;  // Its app.state.
  std::uint32_t voices = 32;                // One more ends the oldest, and not the package.
};

struct PackageError {
  Error error;       // The message is one line: "main.lua:12: the cause".
  std::string file;  // In the package.
  int line = 0;      // Zero if there is none.
  std::string traceback;
};

// The callbacks run on the Game role. They must not call the package or destroy it, but for
// on_error, which may call it.
struct PackageOptions {
  // Packages of one id share their saves, so the host chooses it: at most 512 bytes of any text.
  // Without one, saves last only until the package stops.
  std::string id;
  PackageLimits limits;
  std::string saved_state;   // What Package::save returned.
  std::function<Bus()> bus;  // Asked for each sound. By default, the master bus.

  std::function<void(std::string_view line)> on_print;   // By default, to Engine::log.
  std::function<Result<>(std::string text)> on_message;  // By default, to Engine::send_message.
  // The package has stopped, and is already out of the scene. By default, to Engine::log.
  std::function<void(const PackageError&)> on_error;
  std::function<void()> on_exit;  // The script called app.exit. By default, nothing happens.
};

// A folder or ZIP with a main.lua, running in one view. It sees only the nodes that it made. While
// it runs, it may use the view's camera, environment and overlay; it puts back the orbit and the
// environment that it changed, and clears the overlay that it drew on.
// Thread: the Game role. Lifetime: destroy it before App::quit or App::view_removed returns.
class REPRISE_API Package {
 public:
  static constexpr int kApiVersion = 1;

  Package(Engine& engine, View& view, std::shared_ptr<const Mount> files,
          PackageOptions options = {});
  ~Package();
  Package(const Package&) = delete;
  Package& operator=(const Package&) = delete;

  // Runs main.lua until it ends or first waits. A failure is returned, and on_error hears it too.
  // As with an App, did_resume comes next.
  Result<> start();
  // Starts again with the saved state, from other files if they are given; also after an error.
  // If main.lua or a module in use does not compile, that is returned and nothing else happens.
  Result<> reload(std::shared_ptr<const Mount> files = nullptr);
  // Calls app.quit, keeps the state for `save`, frees the VM, and leaves nothing in the scene, the
  // overlay or the mixer.
  void stop();

  bool running() const;
  // Whether a task waits for an asset.
  bool loading() const;
  // Whether the next frame has work for it. It asks its view for frames by itself.
  bool wants_frame() const;
  // Whether one of its sounds is playing, or held by will_suspend.
  bool sounding() const;
  // Why it last stopped, until it starts again.
  const std::optional<PackageError>& error() const;

  // As App's. Give it only the input and resizes of its own view. When it is not running, they do
  // nothing, and `save` returns the last good state.
  void tick(float seconds);
  bool input(const Input& input);  // False for a key, if the script has no app.key.
  void resize();
  void focus(bool focused);
  void did_resume();
  void will_suspend();  // Also holds its timers, loads and sounds.
  void low_memory(MemoryPressure pressure);
  void message(std::string_view text);
  std::string save();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

// A game that is one package, in the main view. It draws on demand, keeps the saved state over a
// quit, and quits on app.exit, or on Back if the script has no app.key.
class REPRISE_API PackageApp : public App {
 public:
  // Without `files`, the package is the whole of Engine::files.
  explicit PackageApp(PackageOptions options = {.id = "game"},
                      std::shared_ptr<const Mount> files = nullptr);
  ~PackageApp() override;

  // Null but from start to quit.
  Package* package() { return package_.get(); }

  void configure(Settings& settings) override;
  void restore(std::string_view state) override;
  // A script's error goes to on_error, and does not fail the start.
  Result<> start() override;
  void tick(float seconds) override;
  void input(View& view, const Input& input) override;
  void resize(View& view) override;
  void focus(bool focused) override;
  void did_resume() override;
  void will_suspend() override;
  void low_memory(MemoryPressure pressure) override;
  std::string save() override;
  void message(std::string_view text) override;
  void quit() override;

 private:
  PackageOptions options_;
  std::shared_ptr<const Mount> files_;
  std::unique_ptr<Package> package_;
};

}  // namespace reprise
