// A session's start and its end.
#include <fmt/core.h>

#include <future>

#include "audio/device/audio_system.h"
#include "base/function_ref.h"
#include "base/os/thread.h"
#include "base/thread_role.h"
#include "reprise/game_renderer.h"
#include "session/session.h"

namespace reprise {

namespace {

std::function<void(const Error&)> failing(SessionDelegate& delegate) {
  return [&delegate](const Error& error) { delegate.fail(error); };
}

}  // namespace

Session::Session(const Parts& parts)
    : parts_(parts),
      game_(failing(parts.delegate)),
      render_(failing(parts.delegate)),
      rhi_(failing(parts.delegate)),
      loader_(game_, !parts.manual, parts.trace),
      views_({parts.views, parts.game, loader_, game_, files_,
              [this] { frames_->on_model_loaded(); }}),
      frames_(std::in_place, static_cast<FrameLoop::Delegate&>(*this), views_, parts.game, flags_,
              parts.services, parts.trace),
      gpu_(parts.leases, parts.views, flags_, parts.services,
           [this](const Error& error) { parts_.delegate.report(error); }) {}

Session::~Session() = default;

void Session::start(std::uint64_t saved_life) noexcept {
  const RoleScope role{Role::Game};
  Result<> result;
  try {
    result = run_phases(saved_life);
  } catch (...) {
    result = current_error();
  }
  started_ = static_cast<bool>(result);
  ended_ = !started_;
  started_ ? parts_.delegate.started() : parts_.delegate.fail(result.error());
}

Result<> Session::run_phases(std::uint64_t saved_life) {
  std::string times;
  Result<> result;
  const auto phase = [&](const char* name, FunctionRef<Result<>()> work) {
    if (!result) return;
    const TraceSpan span(parts_.trace, name);
    const Clock::time_point began = Clock::now();
    result = work();
    times += fmt::format(" {}={}us", name, (Clock::now() - began) / std::chrono::microseconds(1));
  };
  phase("settings", [&] { return read_settings(saved_life); });
  phase("mounts", [&] { return parts_.game.mount(*files_); });
  phase("engine", [&] { return start_engine(); });
  phase("game", [&] { return start_game(); });
  parts_.log.info("start-up:" + times);
  return result;
}

Result<> Session::read_settings(std::uint64_t saved_life) {
  if (Result<> read = parts_.game.configure(saved_life); !read) return read;
  const Settings& settings = parts_.game.settings();
  parts_.delegate.settings_read(settings);
  if (parts_.manual) return {};
  parts_.services.place_thread(Role::Game, settings.roles[static_cast<int>(Role::Game)]);
  return {};
}

Result<> Session::start_engine() {
  const Settings& settings = parts_.game.settings();
  loader_.set_options(
      {settings.cache_dir, std::uint64_t{settings.cache_limit_mb} << 20U, parts_.log});
  views_.create();
  audio_ = std::make_unique<AudioSystem>(
      settings.audio, parts_.services.audio_platform(), parts_.log, parts_.trace, [this] {
        post(Role::Game,
             [this] { parts_.game.run(Role::Game, [this] { audio_->deliver_events(); }); });
      });
  audio_gate_.connect(audio_.get());
  const std::shared_ptr<GameRenderer> own_renderer = parts_.game.app().make_renderer();
  GpuSettings gpu = settings.gpu;
  const bool has_hooks = own_renderer && own_renderer->is_hooks();
  if (gpu.msaa == 0) gpu.msaa = own_renderer && !has_hooks ? 1 : parts_.services.default_samples();
  renderer_.emplace(gpu, has_hooks);
  frames_->meter().configure(settings.gpu);

  const rhi::DeviceDesc desc = {.settings = gpu,
                                .platform = parts_.services.gpu_platform(),
                                .game_renderer = own_renderer,
                                .cache_dir = settings.cache_dir,
                                .log = parts_.log,
                                .trace = parts_.trace};
  Result<> result;
  if (settings.threads == ThreadLayout::Pipelined) {
    threaded_ = true;
    start_worker(rhi_worker_, Role::Rhi);
    std::packaged_task<Result<>()> start_gpu([this, desc] { return gpu_.start(desc); });
    std::future<Result<>> answer = start_gpu.get_future();
    post(Role::Rhi, std::move(start_gpu));
    start_worker(render_worker_, Role::Render);
    awaited_ = Role::Rhi;
    result = answer.get();
    awaited_ = Role::Game;
  } else {
    const RoleScope role{Role::Rhi};
    result = gpu_.start(desc);
  }
  has_gpu_ = static_cast<bool>(result);
  return result;
}

Result<> Session::start_game() {
  make_current_for_game();
  if (Result<> started = parts_.game.start(); !started) return started;
  views_.follow();
  (void)parts_.game.refresh_saved_state();
  return {};
}

void Session::start_worker(Worker& worker, Role role) {
  const ThreadSettings& settings = parts_.game.settings().roles[static_cast<int>(role)];
  const char* name = role == Role::Rhi ? "reprise-rhi" : "reprise-render";
  worker.thread = os::start_thread(name, [this, &worker, role, settings] {
    retry_allocation([&] { parts_.services.place_thread(role, settings); });
    Mailbox& mailbox = mailbox_of(role);
    while (!worker.finished) {
      mailbox.wait();
      mailbox.run_pending();
    }
  });
}

template <class Code>
void Session::stop_worker(Worker& worker, Role role, const Code& last_task) {
  if (!worker.thread.joinable()) {
    const RoleScope scope{role};
    retry_allocation(last_task);
    return;
  }
  awaited_ = role;
  post(role, [&] {
    retry_allocation(last_task);
    worker.finished = true;
  });
  worker.thread.join();
}

void Session::finish() noexcept {
  const RoleScope role{Role::Game};
  const TraceSpan span(parts_.trace, "quit");
  // Where the roles share this thread, their last frames and reports are still in its mailbox.
  while (started_ && game_.run_pending()) {
  }
  loader_.stop();
  run_input_devices(false);
  parts_.game.run(Role::Game, [this] { make_current_for_game(); });
  parts_.game.quit();

  frames_->amend_scenes(nullptr);
  reloader_.reset();
  views_.clear();  // With the scenes goes all that only they referred to.
  audio_gate_.connect(nullptr);
  audio_.reset();
  stop_worker(render_worker_, Role::Render, [this] { renderer_.reset(); });
  stop_worker(rhi_worker_, Role::Rhi, [this] { gpu_.stop(); });
  game_.discard();
  frames_.reset();
}

void Session::drop_tasks() noexcept {
  game_.discard();
  if (waiting_messages_.exchange(0) == 0) return;
  parts_.delegate.report(retry_allocation([] {
    return Error{ErrorCode::Cancelled,
                 "the game did not start, so the messages that waited for it were dropped"};
  }));
}

}  // namespace reprise
