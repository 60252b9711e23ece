// A session at work. session_phases.cpp has its start and its end.
#include "engine/session.h"

#include "audio/device/audio_system.h"
#include "base/thread_role.h"
#include "engine/core.h"

namespace reprise {
namespace {

MemoryPressure pressure_of(int level) {
  for (const MemoryPressure pressure : {MemoryPressure::Background, MemoryPressure::Hidden,
                                        MemoryPressure::Critical, MemoryPressure::Low}) {
    if (level >= static_cast<int>(pressure)) return pressure;
  }
  return MemoryPressure::Moderate;
}

}  // namespace

void Session::run() {
  start();
  while (!ended_) {
    link_->game.wait();
    run_pending();
  }
  finish();
}

bool Session::run_pending() {
  if (!started_ || !link_->game.run_pending()) return false;
  const RoleScope role{Role::Game};
  end_audio_frame();
  frames_->update();
  return true;
}

void Session::step(float seconds) {
  const RoleScope role{Role::Game};
  frames_->step(seconds);
}

void Session::post_vsync(Clock::time_point time) {
  link_->post(Role::Game, [this, time] { frames_->on_vsync(time); });
}

void Session::submit(Frame& frame) {
  link_->post(Role::Render, [this, &frame] {
    for (Pass& pass : frame.passes()) {
      const TraceSpan span(core_.trace, "record");
      if (!link_->stopping) renderer_->record(pass.snapshot, pass.commands);
    }
    link_->post(Role::Rhi, [this, &frame] {
      gpu_.draw(frame);
      link_->post(Role::Game, [this, &frame] { frames_->take_back(frame); });
    });
  });
}

void Session::resume() {
  resumed_ = true;
  core_.game.call([](App& app) { app.did_resume(); });
  deliver_input();
}

void Session::suspend() {
  frames_->stop_ticking();
  deliver_input();
  resumed_ = false;
  core_.game.call([](App& app) { app.will_suspend(); });
  if (!link_->stopping) (void)refresh_saved_state();
}

void Session::pass_on(lifecycle::State state, const std::function<void()>& at_end) {
  // Only now, so that the host hears of Active before it hears of a frame.
  if (state == lifecycle::State::Active) frames_->start_ticking();
  link_->awaited = Role::Render;
  link_->post(Role::Render, [this, at_end] {
    link_->awaited = Role::Rhi;
    link_->post(Role::Rhi, [this, at_end] {
      link_->awaited = Role::Game;
      at_end();
    });
  });
}

void Session::deliver_input() {
  if (!resumed_) return;
  link_->input.drain([this](ViewId id, const Input& input) {
    View* view = views_.find(id);
    if (view == nullptr) return;
    core_.game.call([&](App& app) { app.input(*view, input); });
    frames_->request_tick();
  });
}

void Session::low_memory(int level) {
  core_.game.call([&](App& app) { app.low_memory(pressure_of(level)); });
}

void Session::answer_save(std::uint64_t ticket) {
  (void)refresh_saved_state();
  core_.saved_state.answer(ticket);
}

Result<> Session::refresh_saved_state() {
  Result<> result;
  core_.game.call([&](App& app) { result = core_.saved_state.update(saved_life_, app.save()); });
  if (!result) core_.log.error(result.error().message);
  return result;
}

void Session::reach_end() {
  ended_ = true;
  loader_.cancel();
}

void Session::make_current_for_game() {
  if (!link_->threaded) gpu_.make_current_for_game();
}

void Session::end_audio_frame() {
  audio_->end_frame();
  link_->sounds = audio_->memory_bytes();
}

}  // namespace reprise
