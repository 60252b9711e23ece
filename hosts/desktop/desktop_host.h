#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <utility>

#include "desktop/close_signals.h"
#include "desktop/screen.h"
#include "host/host.h"

namespace reprise::desktop {

struct Options {
  std::string name = "reprise";  // Of the folders for saves and the cache.
  bool headless = false;
  bool manual = false;
  bool fast = false;  // Headless and manual, with no wait between frames, and stepped sound.
  bool watches_disk = false;            // See Desktop::disk.
  bool model_errors_are_fatal = false;  // Otherwise the game sees to them.
  std::string assets;                   // A folder to mount, which may hold reprise.toml.
  std::string record;
  std::string link;  // For Phone::on_link.
  int frames = 0;    // Whole ones, after which Desktop::play ends; zero leaves it to the user.
  std::string screenshot;  // Where Desktop::play writes the last frame, if anywhere.
  Log log;
  Log game_log;
  CloseSignals* close_signals = nullptr;  // Outlives the desktop.
  TraceSink* trace = nullptr;
  std::function<AppInstance()> make_app;
  std::function<Result<>(Settings&)> override_settings;
  // Asked, on the Event role, before an error of a model or a package ends the run.
  std::function<bool(const Error&)> forgives;
};

// What the engine has told its host so far.
struct Heard {
  lifecycle::State state = lifecycle::State::Created;
  std::optional<Settings> settings;
  std::optional<Error> failure;  // The first, of the engine or of a model.
  std::uint64_t whole_frames = 0;
  std::uint64_t first_whole_frames = 0;
  std::uint64_t models_opened = 0;
  std::uint64_t awaited_ticks = 0;
  Size frame_size;
  bool quit_requested = false;
  std::optional<Image> last_frame;
};

// The desktop's services. Thread: the engine's roles write what is heard; the main thread reads it.
class DesktopHost final : public PlatformServices, public GameSource, public EngineListener {
 public:
  DesktopHost(Options options, Screen& screen, std::shared_ptr<AudioPlatform> audio);

  const Options& options() const { return options_; }
  template <class Read>
  auto heard(const Read& read) {
    const std::lock_guard lock(mutex_);
    return read(std::as_const(heard_));
  }

  // Also where draw_on_demand would skip frames.
  void keep_drawing(bool keep) { keeps_drawing_ = keep; }
  // The Game role. The next tick counts in Heard::awaited_ticks.
  void await_tick() { awaits_tick_ = true; }

  TraceSink* trace() override { return options_.trace; }
  InputServices& input_services() override { return screen_.text(); }
  AppInstance make_app() override { return options_.make_app(); }
  Result<> load_settings(Settings& settings) override;
  Result<> mount(Files& files, const Settings& settings) override;
  std::shared_ptr<rhi::Platform> gpu_platform() override;
  std::shared_ptr<AudioPlatform> audio_platform() override { return audio_; }
  void ticked(Engine& engine) override;
  void return_freed_pages() override;

  void state_changed(lifecycle::State state) override;
  void failed(const Error& error) override;
  void view_failed(ViewId view, const Error& error) override;
  void load_finished(ViewId view, RequestId request, const Result<>& result) override;
  void presented(const PresentedFrame& frame) override;
  bool quit_requested() override;

 private:
  template <class Change>
  void hear(const Change& change);
  bool is_fatal(const Error& error) const;

  const Options options_;
  Screen& screen_;
  const std::shared_ptr<AudioPlatform> audio_;
  std::atomic<bool> keeps_drawing_ = false;
  // These two are the Game role's alone.
  int whole_ticks_ = 0;
  bool awaits_tick_ = false;
  std::mutex mutex_;
  Heard heard_;
};

}  // namespace reprise::desktop
