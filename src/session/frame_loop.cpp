#include "session/frame_loop.h"

#include <algorithm>

#include "base/thread_role.h"
#include "scene/frame_access.h"

namespace reprise {

using namespace std::chrono_literals;

namespace {

constexpr float kLongestStep = 0.1F;
constexpr int kUsualRate = 60;
// Refreshes jitter, and a frame rate that divides the display's must not slip to the next one.
constexpr auto kSlotTolerance = 2ms;

}  // namespace

void FrameLoop::start_ticking() {
  ticking_ = true;
  tick_requested_ = true;
  has_drawn_ = false;
  last_tick_.reset();
  due_ = Clock::now();
}

void FrameLoop::on_model_loaded() {
  if (ticking_ && !has_drawn_) start_ticking();
}

void FrameLoop::on_vsync(Clock::time_point time) {
  awaits_vsync_ = false;
  if (time + kSlotTolerance >= next_slot_) due_ = time;
}

void FrameLoop::await_vsync() {
  if (!is_stepped() && !std::exchange(awaits_vsync_, true)) delegate_.request_vsync();
}

bool FrameLoop::wants_tick() const {
  const auto& views = views_.all();
  return !game_.settings().draw_on_demand || tick_requested_ ||
         std::any_of(views.begin(), views.end(), [](const auto& it) { return it->wants_tick(); });
}

// A frame in flight may be the last to hold a model, so ask once they are all back.
bool FrameLoop::needs_sweep() const {
  return free_.size() == frames_.size() && delegate_.has_orphans();
}

bool FrameLoop::has_work() const {
  const auto& views = views_.all();
  // While the game runs, what it owes a window comes with its next tick.
  const bool may_draw = flags_.may_draw && !flags_.running;
  const auto has_work = [&](const auto& it) {
    return it->has_work(may_draw, delegate_.may_capture());
  };
  return needs_sweep() || std::any_of(views.begin(), views.end(), has_work);
}

void FrameLoop::update() {
  if (flags_.stopping || free_.empty()) return;
  if (ticking_ && flags_.running && !is_stepped()) {
    if (wants_tick()) {
      if (due_) return run_frame(time_step());
      return await_vsync();
    }
    if (due_) last_tick_.reset();
  }
  if (has_work()) return run_frame(std::nullopt);
  // At rest, the room that the busiest frame took goes back.
  const bool rests = !ticking_ || (due_ && !is_stepped());
  if (rests && free_.size() == frames_.size()) frames_ = {};
}

void FrameLoop::step(float seconds) {
  if (ticking_ && flags_.running && !free_.empty() && wants_tick()) {
    run_frame(std::min(seconds, kLongestStep));
  }
}

float FrameLoop::time_step() {
  const int rate = game_.settings().frame_rate;
  const Clock::time_point time = last_tick_ ? *due_ : Clock::now();
  float seconds = 1.0F / static_cast<float>(rate > 0 ? rate : kUsualRate);
  if (last_tick_) seconds = std::chrono::duration<float>(time - *last_tick_).count();
  last_tick_ = time;
  due_.reset();
  if (rate > 0) {
    // Slots keep their rhythm while they are met, so that 40 of 60 refreshes is possible.
    const Clock::duration slot = Clock::duration(1s) / rate;
    next_slot_ = (time - next_slot_ < slot ? next_slot_ : time) + slot;
  }
  await_vsync();
  return std::clamp(seconds, 0.0F, kLongestStep);
}

void FrameLoop::run_frame(std::optional<float> seconds) {
  assert_on(Role::Game);
  const auto& views = views_.all();
  if (seconds) {
    const TraceSpan span(trace_, "tick");
    const float fixed = game_.settings().fixed_step;
    const float step = fixed > 0 ? fixed : *seconds;
    tick_requested_ = false;
    for (const auto& view : views) view->begin_tick();
    delegate_.tick_game(step);
    for (const auto& view : views) view->advance(step);
    game_.ticked();
  }

  const TraceSpan span(trace_, "snapshot");
  Frame& frame = *free_.back();
  const bool may_draw = flags_.may_draw && (seconds || !flags_.running);
  for (const auto& view : views) {
    view->add_passes(frame, seconds.has_value(), may_draw, delegate_.may_capture());
  }
  if (frame.passes().empty() && needs_sweep()) {
    Pass& pass = frame.add_pass();
    pass.kind = Pass::Kind::Upload;
    Scene empty;
    capture(empty, {1, 1}, pass.snapshot);
  }
  if (frame.passes().empty()) return;
  has_drawn_ = true;
  free_.pop_back();
  delegate_.submit(frame);
}

void FrameLoop::take_back(Frame& frame) {
  for (Pass& pass : frame.passes()) {
    release(pass.snapshot);
    pass.commands.clear();
    const auto captured = std::exchange(pass.captured, nullptr);
    if (auto image = std::exchange(pass.image, std::nullopt)) {
      game_.run(Role::Game, [&] { captured(std::move(*image)); });
    }
  }
  frame.clear();
  free_.push_back(&frame);
}

}  // namespace reprise
