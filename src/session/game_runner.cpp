#include "session/game_runner.h"

#include <algorithm>
#include <utility>

#include "base/thread_role.h"

namespace reprise {

GameRunner::GameRunner(GameSource& source, WindowLeases& leases, Log log, bool manual,
                       std::function<void(const Error&)> failed)
    : source_(source),
      leases_(leases),
      log_(std::move(log)),
      manual_(manual),
      failed_(std::move(failed)) {}

bool GameRunner::shares_rhi_thread(Role role) const {
  if (role == Role::Event) return false;
  return role == Role::Rhi || settings_.threads != ThreadLayout::Pipelined;
}

Result<> GameRunner::configure(std::uint64_t saved_life) {
  saved_life_ = saved_life;
  if (!app_) {
    AppInstance made = source_.make_app();
    if (!made.app) return Error{ErrorCode::InvalidArgument, "the host has no game to run"};
    app_ = std::move(made.app);
    reconciler_ = made.reconciler;
    app_->engine_ = engine_;
    app_for_stalls_ = app_.get();
  }
  settings_ = {};
  app_->configure(settings_);
  if (Result<> loaded = source_.load_settings(settings_); !loaded) return loaded;
  if (settings_.threads == ThreadLayout::Manual && !manual_) {
    return Error{ErrorCode::InvalidArgument,
                 "settings: the manual layout needs a host that calls step; use single"};
  }
  if (manual_) settings_.threads = ThreadLayout::Manual;
  saves_ = Saves(settings_.data_dir);
  overflow_ = Saves(settings_.data_dir + "/.saved-state");
  return {};
}

Result<> GameRunner::start() {
  for (; modules_built_ < modules_.size(); ++modules_built_) {
    if (Result<> built = modules_[modules_built_]->build(); !built) return built;
  }
  const Result<std::string> state = saved_state_.take_brought(overflow_);
  if (!state) log_.warning(state.error().message);
  if (state && !state->empty()) app_->restore(*state);
  started_ = true;
  return app_->start();
}

void GameRunner::quit() {
  if (std::exchange(started_, false)) call([](App& app) { app.quit(); });
  while (modules_built_ > 0) run(Role::Game, [&] { modules_[--modules_built_]->release(); });
  run(Role::Game, [this] { saved_state_.drop_overflow(overflow_); });
}

void GameRunner::tell_stall(const StallReport& report) {
  if (App* app = app_for_stalls_) run(Role::Event, [&] { app->stalled(report); });
}

void GameRunner::terminate() {
  app_for_stalls_ = nullptr;
  const RoleScope role{Role::Event, Role::Game};
  if (app_) run(Role::Event, [&] { app_->will_terminate(); });
  app_.reset();
  modules_.clear();
}

Result<> GameRunner::add_module(std::shared_ptr<Module> module) {
  if (!module) return Error{ErrorCode::InvalidArgument, "add_module: the module is null"};
  if (std::find(modules_.begin(), modules_.end(), module) != modules_.end()) return {};
  if (Result<> built = module->build(); !built) return built;
  // Or one that has been built would never be released.
  retry_allocation([&] { modules_.insert(modules_.begin() + modules_built_, module); });
  ++modules_built_;
  return {};
}

Result<> GameRunner::refresh_saved_state() {
  Result<> result;
  call([&](App& app) { result = saved_state_.update(saved_life_, app.save(), overflow_); });
  if (!result) log_.error(result.error().message);
  return result;
}

}  // namespace reprise
