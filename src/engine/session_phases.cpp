// A session's start and its end.
#include <fmt/core.h>

#include <future>

#include "audio/device/audio_system.h"
#include "base/thread_role.h"
#include "engine/core.h"
#include "engine/session.h"

namespace reprise {

using lifecycle::Event;

Session::Session(Core& core, std::shared_ptr<Link> link, std::uint64_t saved_life)
    : core_(core),
      link_(std::move(link)),
      saved_life_(saved_life),
      files_(std::make_shared<Files>()),
      loader_(core, *link_),
      views_(core, *this),
      frames_(std::in_place, core, *this),
      gpu_(core, *link_) {
  link_->session = this;
}

Session::~Session() {
  core_.drop_tasks(*link_);
  core_.stalls.forget(*link_);
}

void Session::start() {
  const RoleScope role{Role::Game};
  Result<> result;
  try {
    result = run_phases();
  } catch (...) {
    result = describe_current_exception();
  }
  started_ = static_cast<bool>(result);
  ended_ = !started_;
  if (!result) core_.report_failure(result.error());
  (void)core_.send(result ? Event::StartFinished : Event::Failed);
}

Result<> Session::run_phases() {
  std::string times;
  Result<> result;
  const auto phase = [&](const char* name, const std::function<Result<>()>& work) {
    if (!result) return;
    const TraceSpan span(core_.trace, name);
    const Clock::time_point began = Clock::now();
    result = work();
    times += fmt::format(" {}={}us", name, (Clock::now() - began) / std::chrono::microseconds(1));
  };
  phase("settings", [&] { return read_settings(); });
  phase("mounts", [&] { return core_.host->mount(*files_, core_.game.settings()); });
  phase("engine", [&] { return start_engine(); });
  phase("game", [&] { return start_game(); });
  core_.log.info("start-up:" + times);
  return result;
}

Result<> Session::read_settings() {
  if (Result<> read = core_.game.configure(*this); !read) return read;
  const Settings& settings = core_.game.settings();
  if (settings.run_without_focus) (void)core_.send(Event::FocusIgnored);
  if (core_.manual) return {};
  core_.host->thread_started(Role::Game, settings.roles[static_cast<int>(Role::Game)]);
  core_.events.post([&host = *core_.host, own = settings.roles[static_cast<int>(Role::Event)]] {
    host.thread_started(Role::Event, own);
  });
  return {};
}

Result<> Session::start_engine() {
  const Settings& settings = core_.game.settings();
  views_.create();  // Each with the empty map.
  audio_ = std::make_unique<AudioSystem>(
      settings.audio, core_.host->audio_platform(), core_.log, core_.trace, [this] {
        link_->post(Role::Game,
                    [this] { core_.game.run(Role::Game, [this] { audio_->deliver_events(); }); });
      });
  core_.audio.connect(audio_.get());
  renderer_.emplace(settings.gpu);

  const rhi::DeviceDesc desc = {.settings = settings.gpu,
                                .platform = core_.host->gpu_platform(),
                                .game_renderer = core_.game.app().make_renderer(),
                                .cache_dir = settings.cache_dir,
                                .log = core_.log,
                                .trace = core_.trace};
  Result<> result;
  if (settings.threads == ThreadLayout::Pipelined) {
    link_->threaded = true;
    start_worker(rhi_worker_, Role::Rhi);
    const auto started =
        std::make_shared<std::packaged_task<Result<>()>>([this, desc] { return gpu_.start(desc); });
    std::future<Result<>> answer = started->get_future();
    link_->post(Role::Rhi, [started] { (*started)(); });
    start_worker(render_worker_, Role::Render);
    link_->awaited = Role::Rhi;
    result = answer.get();
    link_->awaited = Role::Game;
  } else {
    const RoleScope role{Role::Rhi};
    result = gpu_.start(desc);
  }
  link_->has_gpu = static_cast<bool>(result);
  return result;
}

Result<> Session::start_game() {
  make_current_for_game();
  if (Result<> started = core_.game.start(); !started) return started;
  views_.follow();
  (void)refresh_saved_state();
  return {};
}

void Session::start_worker(Worker& worker, Role role) {
  const ThreadSettings& settings = core_.game.settings().roles[static_cast<int>(role)];
  worker.thread = std::thread([this, &worker, role, settings] {
    core_.adopt_thread(role == Role::Rhi ? "reprise-rhi" : "reprise-render");
    core_.host->thread_started(role, settings);
    Mailbox& mailbox = link_->mailbox_of(role);
    while (!worker.finished) {
      mailbox.wait();
      mailbox.run_pending();
    }
    core_.host->thread_ending();
  });
}

void Session::stop_worker(Worker& worker, Role role, const std::function<void()>& last_task) {
  if (!worker.thread.joinable()) {
    const RoleScope scope{role};
    last_task();
    return;
  }
  link_->awaited = role;
  link_->post(role, [&] {
    last_task();
    worker.finished = true;
  });
  worker.thread.join();
}

void Session::finish() {
  const RoleScope role{Role::Game};
  const TraceSpan span(core_.trace, "quit");
  // Where the roles share this thread, their last frames and reports are still in its mailbox.
  while (started_ && link_->game.run_pending()) {
  }
  loader_.stop();
  make_current_for_game();
  core_.game.quit();

  views_.clear();  // The null map: with the scenes goes all that only they referred to.
  core_.audio.connect(nullptr);
  audio_.reset();
  stop_worker(render_worker_, Role::Render, [this] { renderer_.reset(); });
  stop_worker(rhi_worker_, Role::Rhi, [this] { gpu_.stop(); });
  link_->game.discard();
  frames_.reset();
}

}  // namespace reprise
