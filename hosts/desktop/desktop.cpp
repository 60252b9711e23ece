#include "desktop/desktop.h"

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <future>

#include "desktop/audio/desktop_audio.h"
#include "desktop/desktop_phone.h"

namespace reprise::desktop {

using lifecycle::Event;
using lifecycle::State;

namespace {

constexpr std::chrono::nanoseconds kStep(16'666'667);

}  // namespace

Desktop::Desktop(std::unique_ptr<Screen> screen, std::shared_ptr<DesktopHost> host, bool manual)
    : screen_(std::move(screen)),
      host_(std::move(host)),
      phone_(DesktopPhone::create(*screen_, host_->options().headless, host_->options().link)),
      manual_(manual),
      runtime_(Runtime::create(
          {host_, host_, host_, host_->options().log, host_->options().game_log}, manual)) {
  if (CloseSignals* signals = host_->options().close_signals)
    signals->on_signal([this] { wake(); });
  if (!host_->options().fast) watch_files();
}

void Desktop::watch_files() {
  const Options& options = host_->options();
  const auto reload = [this](const std::vector<std::string>& paths) {
    runtime_->files_changed(paths);
    if (manual_) wake();
  };
  if (options.watches_disk) {
    disk_ = std::make_shared<WatchedDisk>(options.log, [reload] { reload({}); });
  }
  // The start says what is wrong with anything else.
  if (std::error_code absent; !std::filesystem::is_directory(options.assets, absent)) return;
  auto watcher = FolderWatcher::start(options.assets, FolderWatcher::Depth::Tree, reload);
  watcher ? void(assets_watcher_ = std::move(*watcher))
          : options.log.warning(watcher.error().message);
}

Desktop::~Desktop() {
  if (disk_) disk_->stop();
  if (CloseSignals* signals = host_->options().close_signals) signals->on_signal({});
}

Result<std::unique_ptr<Desktop>> Desktop::create(Options options) {
  if (options.fast && !options.headless) {
    return Error{ErrorCode::InvalidArgument, "--fast needs --headless"};
  }
  Result<std::unique_ptr<Screen>> screen =
      options.headless ? make_headless_screen() : make_sdl_screen();
  if (!screen) return screen.error();
  const Result<std::shared_ptr<AudioPlatform>> audio =
      desktop_audio_platform({options.headless, options.record, options.fast});
  if (!audio) return audio.error();
  // Headless, nobody could end the run, and so there would be no last frame.
  if (options.headless && options.frames == 0 && !options.screenshot.empty()) options.frames = 1;
  const bool manual = options.manual || options.fast;
  auto host = std::make_shared<DesktopHost>(std::move(options), **screen, *audio);
  return std::make_unique<Desktop>(std::move(*screen), std::move(host), manual);
}

Result<> Desktop::open_window(const std::string& title, Size size) {
  has_window_ = true;
  return screen_->open(*runtime_, title, size);
}

std::optional<Result<>> Desktop::outcome_of(const std::function<bool(const Heard&)>& holds) {
  return heard([&](const Heard& now) -> std::optional<Result<>> {
    if (now.failure) return *now.failure;
    if (holds(now)) return Result<>();
    if (!leaving_ && (now.quit_requested || screen_->closed() || CloseSignals::received())) {
      return Error{ErrorCode::Cancelled, "the window was closed"};
    }
    return std::nullopt;
  });
}

// A tick comes only once all else is done and the condition still fails, so that how many there are
// depends on nothing but the game and the script.
Result<> Desktop::run_fast(const std::function<bool(const Heard&)>& holds, bool ticks) {
  for (;;) {
    (void)runtime_->step(std::nullopt);
    if (const auto outcome = outcome_of(holds)) return *outcome;
    if (ticks && runtime_->state() == State::Active) {
      (void)runtime_->step(std::chrono::duration<float>(kStep).count());
      ++fast_steps_;
    } else {
      screen_->wait(std::nullopt);
    }
  }
}

double Desktop::step_seconds() {
  return heard([](const Heard& now) { return now.settings ? now.settings->fixed_step : 1; });
}

Result<> Desktop::idle_until(const std::function<bool(const Heard&)>& holds) {
  return host_->options().fast ? run_fast(holds, false) : run_until(holds);
}

Result<> Desktop::run_for(std::chrono::milliseconds time) {
  if (!host_->options().fast) {
    return run_until([](const Heard&) { return false; }, Clock::now() + time);
  }
  const std::int64_t goal =
      fast_steps_ + std::llround(std::chrono::duration<double>(time).count() / step_seconds());
  return run_until(
      [&](const Heard& now) { return fast_steps_ >= goal || now.state != State::Active; });
}

std::int64_t Desktop::time_ns() {
  if (!host_->options().fast) return Clock::now().time_since_epoch() / std::chrono::nanoseconds(1);
  return fast_steps_ * std::llround(step_seconds() * 1e9);
}

void Desktop::keep_drawing(bool keep) {
  host_->keep_drawing(keep);
  if (keep)
    (void)runtime_->post_to_game([](App&, Engine& engine) { engine.view().request_frame(); });
}

// Counting frames would not do: those that are on their way were ticked before the input came.
Result<> Desktop::deliver_input() {
  if (runtime_->state() != State::Active) return {};
  const std::uint64_t before = heard([](const Heard& now) { return now.awaited_ticks; });
  Result<> posted = runtime_->post_to_game([host = host_.get()](App&, Engine& engine) {
    host->await_tick();
    engine.view().request_frame();
  });
  if (!posted) return posted;
  return run_until(
      [&](const Heard& now) { return now.awaited_ticks > before || now.state != State::Active; });
}

Result<> Desktop::run_until(const std::function<bool(const Heard&)>& holds,
                            std::optional<Clock::time_point> deadline) {
  if (host_->options().fast) return run_fast(holds, true);
  for (;;) {
    if (const auto outcome = outcome_of(holds)) return *outcome;
    const Clock::time_point now = Clock::now();
    if (deadline && now >= *deadline) return {};

    std::optional<Clock::time_point> until = deadline;
    if (manual_) {
      // An engine that does not run is stepped only when something has happened.
      if (runtime_->state() != State::Active || now >= next_step_) {
        (void)runtime_->step(std::chrono::duration<float>(kStep).count());
        next_step_ = (now - next_step_ < kStep ? std::min(now, next_step_) : now) + kStep;
      }
      if (runtime_->state() == State::Active)
        until = std::min(until.value_or(next_step_), next_step_);
    }
    phone_->run_tasks();
    screen_->wait(until);
  }
}

Result<Image> Desktop::capture() {
  const auto answer = std::make_shared<std::promise<Result<Image>>>();
  std::future<Result<Image>> image = answer->get_future();
  Result<> result = runtime_->capture(kMainView, {}, [this, answer](Result<Image> captured) {
    answer->set_value(std::move(captured));
    wake();
  });
  const auto arrived = [&](const Heard&) {
    return image.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
  };
  if (result) result = run_until(arrived);
  return result ? image.get() : result.error();
}

Result<> Desktop::start() {
  Result<> result = runtime_->send(Event::Activate);
  if (result && !has_window_) {
    // The game has a say in the title and the size.
    result = run_until([](const Heard& now) { return now.settings.has_value(); });
    const Settings settings =
        heard([](const Heard& now) { return now.settings.value_or(Settings()); });
    if (result) result = open_window(settings.title, settings.window_size);
  }
  return result;
}

Result<> Desktop::play() {
  const int frames = host_->options().frames;
  const std::string& screenshot = host_->options().screenshot;
  Result<> result = start();
  const auto is_over = [&](const Heard& now) {
    return frames > 0 && now.whole_frames >= static_cast<std::uint64_t>(frames) &&
           (screenshot.empty() || now.last_frame);
  };
  if (result) result = run_until(is_over);
  if (!result && result.error().code != ErrorCode::Cancelled) return result;
  if (screenshot.empty()) return {};
  if (result) return write_png(heard([](const Heard& now) { return *now.last_frame; }), screenshot);

  leaving_ = true;
  const Result<Image> image = capture();
  return image ? write_png(*image, screenshot) : image.error();
}

}  // namespace reprise::desktop
