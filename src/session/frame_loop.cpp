#include "session/frame_loop.h"

#include <algorithm>
#include <utility>

#include "base/thread_role.h"
#include "scene/frame_access.h"

namespace reprise {

namespace {

constexpr float kLongestStep = 0.1F;

}  // namespace

void FrameLoop::start_ticking() {
  ticking_ = true;
  tick_requested_ = true;
  has_drawn_ = false;
  pacer_.restart();
}

void FrameLoop::on_model_loaded() {
  if (!ticking_) return;
  if (!has_drawn_) return start_ticking();
  const bool is_still = std::ranges::none_of(views_.all(), &SessionView::is_moving);
  if (is_still && game_.settings().draw_on_demand) pacer_.restart();
}

void FrameLoop::on_vsync(const Refresh& refresh) {
  awaits_vsync_ = false;
  pacer_.on_refresh(refresh);
}

void FrameLoop::await_vsync() {
  if (!is_stepped() && !std::exchange(awaits_vsync_, true)) delegate_.request_vsync();
}

bool FrameLoop::wants_tick() const {
  const auto& views = views_.all();
  return !game_.settings().draw_on_demand || tick_requested_ ||
         std::any_of(views.begin(), views.end(), [](const auto& it) { return it->wants_tick(); });
}

// Whether the GPU has something to free or to upload. A frame in flight may be the last to hold a
// model, so ask once they are all back.
bool FrameLoop::needs_sweep() const {
  return free_.size() == frames_.size() &&
         (delegate_.has_orphans() || (uploading_ && flags_.running));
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

bool FrameLoop::is_playing() const {
  const bool moving = !game_.settings().draw_on_demand || awaits_vsync_ || wants_tick();
  return ticking_ && has_drawn_ && flags_.running && moving &&
         std::ranges::any_of(views_.all(), &SessionView::is_shown);
}

void FrameLoop::preload(ModelLoader::Loaded model, ModelLoaded done) {
  if (model && !views_.all().empty()) views_.all().front()->preload(*model);
  preloads_.push_back({std::move(model), std::move(done), frames_begun_ + 1});
  deliver_preloads();
}

void FrameLoop::deliver_preloads() {
  while (!preloads_.empty() && !flags_.stopping) {
    const Preload& first = preloads_.front();
    if (first.model && is_playing() && (frames_back_ < first.frame || uploading_)) return;
    Preload ready = std::move(preloads_.front());
    preloads_.erase(preloads_.begin());
    game_.run(Role::Game, [&] { ready.done(std::move(ready.model)); });
  }
}

void FrameLoop::await_retries() {
  const Clock::time_point now = Clock::now();
  next_retry_.reset();
  for (const auto& view : views_.all()) {
    if (const auto time = view->await_retry(now, flags_.running)) {
      next_retry_ = std::min(*time, next_retry_.value_or(*time));
    }
  }
}

void FrameLoop::update() {
  await_retries();
  deliver_preloads();
  if (flags_.stopping || free_.empty()) return;
  if (ticking_ && flags_.running && !is_stepped()) {
    pacer_.set_frame_rate(game_.settings().frame_rate);
    if (wants_tick()) return pacer_.may_begin() ? run_paced_frame() : await_vsync();
    if (!awaits_vsync_) pacer_.rest();
  }
  if (has_work()) return run_frame(std::nullopt);
  // At rest, the room that the busiest frame took goes back.
  const bool rests = !ticking_ || (!awaits_vsync_ && !is_stepped());
  if (!rests || free_.size() != frames_.size()) return;
  frames_ = {};
  if (std::exchange(frames_at_rest_, frames_back_) != frames_back_) delegate_.rest();
}

void FrameLoop::step(float seconds) {
  await_retries();
  if (ticking_ && flags_.running && !free_.empty() && wants_tick()) {
    run_frame(std::min(seconds, kLongestStep));
  }
}

void FrameLoop::run_paced_frame() {
  const FramePlan plan = pacer_.begin_frame(Clock::now());
  await_vsync();
  const std::chrono::duration<float> step = plan.since_last.value_or(pacer_.interval());
  run_frame(std::clamp(step.count(), 0.0F, kLongestStep), plan);
}

void FrameLoop::run_frame(std::optional<float> seconds, const std::optional<FramePlan>& plan) {
  assert_on(Role::Game);
  const auto work = game_.unbounded_work(Role::Game);
  const Clock::time_point began = Clock::now();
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
    if (amend_) amend_(view->scene());
    view->add_passes(frame, seconds.has_value(), may_draw, delegate_.may_capture());
  }
  if (frame.passes().empty() && needs_sweep()) {
    Pass& pass = frame.add_pass();
    pass.kind = Pass::Kind::Upload;
    Scene empty;
    capture(empty, {1, 1}, pass.snapshot);
  }
  if (frame.passes().empty()) return;
  for (Pass& pass : frame.passes()) {
    pass.snapshot.render_scale = pass.kind == Pass::Kind::Capture ? 1 : meter_.render_scale();
    // A host that steps gets the same frames on every run.
    pass.in_play &= !is_stepped();
    has_drawn_ |= pass.kind != Pass::Kind::Upload;
  }
  frame.times = {.plan = plan, .began = began, .game = Clock::now() - began};
  ++frames_begun_;
  free_.pop_back();
  delegate_.submit(frame);
}

void FrameLoop::take_back(Frame& frame) {
  ++frames_back_;
  uploading_ = std::exchange(frame.uploading, false);
  const FrameTimes& times = frame.times;
  if (times.plan && times.presented) pacer_.presented(*times.plan, *times.presented, times.queues);
  meter_.add(times);
  for (Pass& pass : frame.passes()) {
    release(pass.snapshot);
    pass.commands.clear();
    const auto shortfall = std::exchange(pass.shortfall, std::nullopt);
    const Recorded recorded = std::exchange(pass.recorded, {});
    const bool shown = std::exchange(pass.shown, false);
    if (SessionView* view = views_.find(pass.view)) {
      if (shown) view->take_shortfall(shortfall);
      if (shown) view->take_anchors(pass.anchors);
      view->take_recorded(recorded);
    }
    pass.anchors.clear();
    const auto captured = std::exchange(pass.captured, nullptr);
    if (auto image = std::exchange(pass.image, std::nullopt)) {
      game_.run(Role::Game, [&] { captured(std::move(*image)); });
    }
  }
  frame.clear();
  free_.push_back(&frame);
}

}  // namespace reprise
