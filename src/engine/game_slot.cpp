#include "engine/game_slot.h"

#include <algorithm>

#include "audio/device/audio_system.h"
#include "base/thread_role.h"
#include "engine/core.h"
#include "engine/message_limits.h"
#include "engine/session.h"

namespace reprise {

using lifecycle::Event;
using lifecycle::Machine;
using lifecycle::Phase;

Error describe_current_exception() {
  try {
    throw;
  } catch (const std::bad_alloc&) {
    return {ErrorCode::Full, "out of memory"};
  } catch (const std::exception& exception) {
    return {ErrorCode::InvalidArgument, std::string("uncaught exception: ") + exception.what()};
  } catch (...) {
    return {ErrorCode::InvalidArgument, "uncaught exception"};
  }
}

GameSlot::GameSlot(Core& core) : core_(core), leases_(core.leases) {}

Session& GameSlot::session() const {
  assert_on(Role::Game);
  return *session_;
}

bool GameSlot::shares_rhi_thread(Role role) const {
  if (role == Role::Event) return false;
  return role == Role::Rhi || !session_->link().threaded;
}

void GameSlot::fail_with_current_exception() {
  core_.report_failure(describe_current_exception());
  (void)core_.send(Event::Failed);
}

Result<> GameSlot::configure(Session& session) {
  session_ = &session;
  if (!app_) {
    app_ = core_.host->make_app();
    if (!app_) return Error{ErrorCode::InvalidArgument, "the host has no game to run"};
    app_->engine_ = this;
    app_for_stalls_ = app_.get();
  }
  settings_ = {};
  app_->configure(settings_);
  if (Result<> loaded = core_.host->load_settings(settings_); !loaded) return loaded;
  if (settings_.threads == ThreadLayout::Manual && !core_.manual) {
    return Error{ErrorCode::InvalidArgument,
                 "settings: the manual layout needs a host that calls step; use single"};
  }
  if (core_.manual) settings_.threads = ThreadLayout::Manual;
  saves_ = Saves(settings_.data_dir);
  return {};
}

Result<> GameSlot::start() {
  for (; modules_built_ < modules_.size(); ++modules_built_) {
    if (Result<> built = modules_[modules_built_]->build(); !built) return built;
  }
  const Result<std::string> state = core_.saved_state.take_brought();
  if (!state) log().warning(state.error().message);
  if (state && !state->empty()) app_->restore(*state);
  started_ = true;
  return app_->start();
}

void GameSlot::quit() {
  if (std::exchange(started_, false)) call([](App& app) { app.quit(); });
  while (modules_built_ > 0) run(Role::Game, [&] { modules_[--modules_built_]->release(); });
}

void GameSlot::terminate() {
  app_for_stalls_ = nullptr;
  const RoleScope role{Role::Event, Role::Game};
  if (app_) run(Role::Event, [&] { app_->will_terminate(); });
  app_.reset();
  modules_.clear();
}

void GameSlot::tell_stall(const StallReport& report) {
  if (App* app = app_for_stalls_) run(Role::Event, [&] { app->stalled(report); });
}

View& GameSlot::view() { return *session().views().find(kMainView); }
View* GameSlot::find_view(ViewId id) { return session().views().find(id); }
Mixer& GameSlot::mixer() { return session().audio().mixer(); }
AudioDevices& GameSlot::audio_devices() { return session().audio().devices(); }
Files& GameSlot::files() { return *session().files(); }
const Log& GameSlot::log() const { return core_.log; }

void GameSlot::load_model(std::string path, ModelLoaded done) {
  load_model(session().files(), std::move(path), std::move(done));
}

void GameSlot::load_model(std::shared_ptr<const Mount> mount, std::string path, ModelLoaded done) {
  session().loader().load({std::move(mount), std::move(path)}, nullptr,
                          [this, tell = std::move(done)](ModelLoader::Loaded model) {
                            run(Role::Game, [&] { tell(std::move(model)); });
                          });
}

Result<> GameSlot::post(Role role, std::function<void()> task) {
  if (!task) return Error{ErrorCode::InvalidArgument, "post: the task is empty"};
  return core_.with_link([&](const Machine& machine, Link& link) -> Result<> {
    const bool needs_gpu = role == Role::Render || role == Role::Rhi;
    if ((machine.phase != Phase::Starting && machine.phase != Phase::Live) ||
        (needs_gpu && !link.has_gpu)) {
      return Error{ErrorCode::WrongState, "post: the game has not started, or is quitting"};
    }
    auto guarded = [this, &link, role, code = std::move(task)] {
      if (role == Role::Rhi) link.session->gpu().make_current_for_game();
      run(role, code);
    };
    if (role == Role::Event) {
      core_.events.post(std::move(guarded));
    } else {
      link.post(role, std::move(guarded));
    }
    return {};
  });
}

Result<> GameSlot::send_message(std::string text) {
  if (Result<> admitted = admit_message(text, waiting_messages_); !admitted) return admitted;
  core_.events.post([this, message = std::move(text)] {
    core_.host->message(message);
    waiting_messages_ -= message_weight(message);
  });
  return {};
}

void GameSlot::request_quit() {
  (void)core_.send(Event::Finishing);
  core_.events.post([this] {
    // A quit since then, and perhaps a reenter, has answered the request.
    const bool stands = core_.with_link([](const Machine& now, Link&) { return now.finishing; });
    if (stands && !core_.host->quit_requested()) (void)core_.send(Event::Quit);
  });
}

Result<> GameSlot::refresh_saved_state() { return session().refresh_saved_state(); }

Result<> GameSlot::add_module(std::shared_ptr<Module> module) {
  if (!module) return Error{ErrorCode::InvalidArgument, "add_module: the module is null"};
  if (std::find(modules_.begin(), modules_.end(), module) != modules_.end()) return {};
  if (Result<> built = module->build(); !built) return built;
  modules_.insert(modules_.begin() + static_cast<std::ptrdiff_t>(modules_built_++),
                  std::move(module));
  return {};
}

}  // namespace reprise
