// A session at work. session_phases.cpp has its start and its end.
#include "session/session.h"

#include <algorithm>

#include "audio/device/audio_system.h"
#include "base/thread_role.h"
#include "session/message_limits.h"

namespace reprise {
namespace {

MemoryPressure pressure_of(int level) {
  for (const MemoryPressure pressure : {MemoryPressure::Background, MemoryPressure::Hidden,
                                        MemoryPressure::Critical, MemoryPressure::Low}) {
    if (level >= static_cast<int>(pressure)) return pressure;
  }
  return MemoryPressure::Moderate;
}

Renderer::Use use_of(const Pass& pass) {
  if (pass.kind == Pass::Kind::Capture) return Renderer::Use::Once;
  if (pass.kind == Pass::Kind::Upload) return Renderer::Use::Ahead;
  return pass.in_play ? Renderer::Use::InPlay : Renderer::Use::Exact;
}

}  // namespace

Mailbox& Session::mailbox_of(Role role) {
  if (!threaded_ || role == Role::Game) return game_;
  return role == Role::Render ? render_ : rhi_;
}

void Session::set_drawing(bool may_draw, bool running) noexcept {
  // First, or the Game role could take a game that is about to resume for a paused one.
  flags_.running = running;
  flags_.may_draw = may_draw;
}

void Session::resume() noexcept {
  flags_.running = true;
  audio_gate_.set_foreground(true);
  post(Role::Game, [this] {
    const auto work = parts_.game.unbounded_work(Role::Game);
    const TraceSpan span(parts_.trace, "resume");
    resumed_ = true;
    short_until_ = {};
    run_input_devices(true);
    parts_.game.call([](App& app) { app.did_resume(); });
    deliver_input();
  });
}

void Session::suspend() noexcept {
  flags_.running = false;
  audio_gate_.set_foreground(false);
  post(Role::Game, [this] {
    const auto work = parts_.game.unbounded_work(Role::Game);
    const TraceSpan span(parts_.trace, "suspend");
    frames_->stop_ticking();
    deliver_input();
    resumed_ = false;
    run_input_devices(false);
    // Also before, since the system may ask for the state while will_suspend is still at work.
    if (!flags_.stopping) (void)parts_.game.refresh_saved_state();
    parts_.game.call([](App& app) { app.will_suspend(); });
    if (!flags_.stopping) (void)parts_.game.refresh_saved_state();
  });
}

void Session::tell_focus(bool focused) noexcept {
  post(Role::Game, [this, focused] { parts_.game.call([&](App& app) { app.focus(focused); }); });
}

// A state is reached once every role has got past it, and so has no older frame left to show.
void Session::pass_on(lifecycle::State state, std::uint64_t ticket) noexcept {
  post(Role::Game, [this, state, ticket] {
    // Only now, so that the host hears of Active before it hears of a frame.
    if (state == lifecycle::State::Active) frames_->start_ticking();
    awaited_ = Role::Render;
    post(Role::Render, [this, state, ticket] {
      awaited_ = Role::Rhi;
      post(Role::Rhi, [this, state, ticket] {
        awaited_ = Role::Game;
        parts_.delegate.reached(state, ticket);
      });
    });
  });
}

void Session::vsync(const Refresh& refresh) noexcept {
  // It is too large for a task that allocates nothing.
  vsync_time_ = refresh.time;
  vsync_period_ = refresh.period;
  post(Role::Game, [this] { frames_->on_vsync({vsync_time_, vsync_period_}); });
}

Result<> Session::send_message(std::string text, Addressee to) {
  if (Result<> admitted = admit_message(text, waiting_messages_); !admitted) return admitted;
  post(Role::Game, [this, to, message = std::move(text)] {
    parts_.game.call([&](App& app) {
      to.view == 0 ? app.message(message) : parts_.game.reconciler()->deliver(to, message);
    });
    waiting_messages_ -= message_weight(message);
  });
  return {};
}

void Session::save_state(std::uint64_t ticket) noexcept {
  post(Role::Game, [this, ticket] {
    const auto work = parts_.game.unbounded_work(Role::Game);
    const TraceSpan span(parts_.trace, "save");
    (void)parts_.game.refresh_saved_state();
    parts_.game.saved_state().answer(ticket);
  });
}

void Session::low_memory(int level, bool frees_gpu) noexcept {
  post(Role::Game, [this, level, frees_gpu] {
    parts_.game.call([&](App& app) { app.low_memory(pressure_of(level)); });
    loader_.write_entries();
    loader_.settle_images(ImageStore::Which::All);
    // With nothing to free, a frame would only bring back a context that has been trimmed.
    if (frees_gpu || gpu_.memory().textures == 0) return;
    if (!flags_.running && parts_.game.settings().gpu.keep_context_on_trim) return;
    ++audience_.trims;
    // An app may stay in front for hours, and nothing tells it that the shortage is over.
    constexpr std::chrono::seconds kShortage{30};
    if (pressure_of(level) == MemoryPressure::Critical) short_until_ = Clock::now() + kShortage;
  });
  if (!frees_gpu || !has_gpu_) return;
  post(Role::Rhi, [this, level] {
    // From API 34 this level is no shortage: it comes whenever a cached process is to be frozen.
    const bool is_routine = level == static_cast<int>(MemoryPressure::Background);
    if (!is_routine || !parts_.game.settings().gpu.keep_context_on_trim) gpu_.trim();
  });
}

void Session::stop() noexcept {
  flags_.stopping = true;
  // At once, since a window revoked from now on is no longer this session's to hear of.
  if (has_gpu_) post(Role::Rhi, [this] { gpu_.release_windows(); });
  post(Role::Game, [this] {
    ended_ = true;
    loader_.cancel_all();
  });
}

// However many changes come while the game is busy, one task covers them.
void Session::views_changed() noexcept {
  if (follow_posted_.exchange(true)) return;
  post(Role::Game, [this] {
    follow_posted_ = false;
    views_.follow();
  });
}

void Session::view_hidden(ViewId view) noexcept {
  input_.cancel(view);
  post(Role::Game, [this] { deliver_input(); });
}

void Session::window_revoked(ViewId view) noexcept {
  view_hidden(view);
  if (has_gpu_) post(Role::Rhi, [this] { gpu_.release_revoked(); });
}

MemoryFigures Session::memory() { return {gpu_.memory(), loader_.memory(), sound_bytes_}; }

void Session::run(std::uint64_t saved_life) noexcept {
  start(saved_life);
  while (!ended_) {
    if (!game_.wait(frames_->next_update())) post(Role::Game, [] {});
    run_pending();
  }
  finish();
}

bool Session::run_pending() noexcept {
  if (!started_ || !game_.run_pending()) return false;
  const RoleScope role{Role::Game};
  try {
    end_audio_frame();
    frames_->update();
  } catch (...) {
    parts_.delegate.fail(current_error());
  }
  return true;
}

void Session::step(std::optional<float> seconds) noexcept {
  const RoleScope role{Role::Game};
  try {
    const bool passes = seconds && flags_.running;
    if (seconds) frames_->step(*seconds);
    const float fixed = parts_.game.settings().fixed_step;
    audio_->step(!passes ? 0 : fixed > 0 ? fixed : *seconds);
  } catch (...) {
    parts_.delegate.fail(current_error());
  }
}

void Session::tick_game(float seconds) {
  make_current_for_game();
  parts_.game.call([&](App& app) { app.tick(seconds); });
  end_audio_frame();
}

void Session::count_audience(Audience& audience) const {
  audience.trims = audience_.trims;
  audience.is_short = Clock::now() < short_until_;
  audience.shown.clear();
  audience.hidden.clear();
  for (const auto& view : views_.all()) {
    (view->is_shown() ? audience.shown : audience.hidden).push_back(view->id());
  }
}

// Only now is it known which levels are worth keeping, and no first frame waits for the disk.
void Session::write_cache(Frame& frame) {
  const auto draws = [](const Pass& pass) { return pass.shown || pass.image; };
  if (!frame.uploading && std::ranges::any_of(frame.passes(), draws)) loader_.write_entries();
  ImageStore& images = loader_.images();
  if (!images.holds_decoded()) return;
  for (const Pass& pass : frame.passes()) {
    if (!draws(pass)) continue;
    for (const auto& model : pass.snapshot.models) {
      if (model) images.mark_shown(*model);
    }
  }
  if (!frame.uploading && images.take_news()) loader_.settle_images(ImageStore::Which::Due);
}

void Session::submit(Frame& frame) {
  count_audience(frame.audience);
  post(Role::Render, [this, &frame] {
    const auto work = parts_.game.unbounded_work(Role::Render);
    const Clock::time_point began = Clock::now();
    if (!flags_.stopping) renderer_->follow(frame.audience);
    for (Pass& pass : frame.passes()) {
      const TraceSpan span(parts_.trace, "record");
      if (flags_.stopping) continue;
      pass.recorded = renderer_->record(pass.snapshot, pass.commands, use_of(pass));
      pass.whole &= !pass.recorded.lags;
    }
    frame.times.render = Clock::now() - began;
    post(Role::Rhi, [this, &frame] {
      gpu_.draw(frame);
      post(Role::Game, [this, &frame] {
        write_cache(frame);
        frames_->take_back(frame);
      });
    });
  });
}

bool Session::has_orphans() {
  renderer_->forget_views([this](ViewId id) {
    const SessionView* view = views_.find(id);
    return view == nullptr || !view->is_shown();
  });
  count_audience(audience_);
  renderer_->follow(audience_);
  return renderer_->has_orphans();
}

void Session::rest() {
  loader_.write_entries();
  loader_.settle_images(ImageStore::Which::Due);
  post(Role::Rhi, [this] { gpu_.rest(); });
}

void Session::make_current_for_game() {
  if (!threaded_) gpu_.make_current_for_game();
}

void Session::end_audio_frame() {
  audio_->end_frame();
  sound_bytes_ = audio_->memory_bytes();
}

}  // namespace reprise
