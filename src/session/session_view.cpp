#include "session/session_view.h"

#include <algorithm>

#include "scene/frame_access.h"
#include "scene/skeleton.h"
#include "session/loading_screen.h"

namespace reprise {

using namespace std::chrono_literals;

namespace {

// A model that loads this fast is the view's first frame, with no flash of a loading screen.
constexpr auto kFirstFrameWait = 50ms;
constexpr int kMaxCaptureSide = 8192;
constexpr std::size_t kMaxCaptures = 1U << 16U;

}  // namespace

SessionView::SessionView(const ViewContext& context, const ViewState& state)
    : context_(context), state_(state), files_(context.loader, [this] {
        stale_ = true;
        follow_description();
      }) {
  add_slot(state);
  // These loads then overlap the GPU's start.
  files_.follow(models_);
  own().begin(state.description->model);
}

void SessionView::add_slot(const ViewState& state) {
  auto slot = std::make_unique<SlotLoader>(state.id, static_cast<SlotLoader::Owner&>(*this),
                                           context_.source, context_.loader, context_.files);
  slots_.reserve(slots_.size() + 1);
  models_.push_back({state.id, state.description});
  slots_.push_back(std::move(slot));
}

void SessionView::follow(const ViewState& state, std::span<const ViewState> added) {
  const bool is_new = !std::exchange(announced_, true);
  const bool resized = is_new || state.size != state_.size || state.display != state_.display;
  const bool shown_anew = state.epoch != state_.epoch;
  const bool was_shown = is_shown();
  const bool described = follow_added(added) || is_new || state.description != state_.description;
  stale_ = stale_ || shown_anew;
  state_ = state;
  if (std::exchange(awaits_model_, false) || described || was_shown != is_shown())
    follow_description();
  if (shown_anew) retry_load();
  if (is_new && id() != kMainView) context_.game.call([&](App& app) { app.view_added(*this); });
  if (resized && size() != Size{}) context_.game.call([&](App& app) { app.resize(*this); });
}

// Both are in the order of their ids, and a new one has the highest. True if anything differs.
bool SessionView::follow_added(std::span<const ViewState> added) {
  bool differs = false;
  std::size_t next = 1;
  for (std::size_t i = 0; i < added.size() || next < models_.size();) {
    if (next == models_.size()) {
      add_slot(added[i]);
      differs = true;
    } else if (i == added.size() || models_[next].id != added[i].id) {
      models_.erase(models_.begin() + static_cast<std::ptrdiff_t>(next));
      slots_.erase(slots_.begin() + static_cast<std::ptrdiff_t>(next));
      differs = stale_ = true;
    } else {
      differs |= models_[next++].description != added[i++].description;
    }
  }
  return differs;
}

// Reads them anew: the game may have opened a model since the views were read.
void SessionView::follow_description() {
  for (LoadedModel& model : models_) {
    std::shared_ptr<const ViewDescription> newest = context_.source.read_description(model.id);
    if (!newest && model.id == id()) return;
    if (newest) model.description = std::move(newest);
  }
  state_.description = models_.front().description;
  files_.follow(models_);  // First, so that no model is seen in the wrong light.
  for (std::size_t i = 0; i < slots_.size(); ++i) {
    SlotLoader& slot = *slots_[i];
    slot.follow(models_[i].description->model);
    models_[i].model = slot.model();
    models_[i].request = slot.shown();
    models_[i].loading = slot.loading();
  }
  if (Reconciler* viewer = context_.game.reconciler()) {
    context_.game.run(Role::Game, [&] { viewer->reconcile(*this); });
  }
}

bool SessionView::is_coming(ViewId model) {
  if (!context_.source.read_description(model)) return false;
  awaits_model_ = true;
  return true;
}

bool SessionView::loading() const {
  const Reconciler* viewer = context_.game.reconciler();
  return files_.loading() || std::ranges::any_of(slots_, &SlotLoader::loading) ||
         (viewer != nullptr && viewer->is_loading(*this));
}

void SessionView::retry_load() {
  bool retries = false;
  for (const auto& slot : slots_) retries |= slot->forget_shortage();
  if (retries) follow_description();
}

void SessionView::open_map(std::shared_ptr<const Mount> mount, std::string path) {
  context_.source.request_model(id(), ModelSource{std::move(mount), std::move(path)});
  follow_description();
}

void SessionView::close_map() {
  context_.source.request_model(id(), std::nullopt);
  own().show(own().shown(), nullptr);  // Also during a quit, when the source takes no request.
  follow_description();
}

void SessionView::loading_changed(SlotLoader& slot) {
  stale_ = true;
  if (slot.id() != id()) return;
  slot.loading() ? void(load_began_ = Clock::now()) : loading_screen_.reset();
}

void SessionView::progressed(SlotLoader& slot) {
  if (slot.id() != id()) return;
  stale_ = stale_ || loading_screen_ != nullptr;
  context_.game.call([&](App& app) { app.map_progress(*this, slot.progress()); });
}

// So that a garment for another skeleton leaves the old one on.
Result<> SessionView::accept(const SlotLoader& slot, const Model& model) {
  const auto found = std::ranges::find(models_, slot.id(), &LoadedModel::id);
  const bool is_worn = found->description->placement.kind == Placement::Kind::Worn;
  if (!is_worn || !own().model() || own().loading()) return {};
  const auto fitted = fit_garment(ModelData::of(model), ModelData::of(*own().model()));
  return fitted ? Result<>() : fitted.error();
}

void SessionView::model_changed(SlotLoader& slot) {
  needs_upload_ = true;
  stale_ = true;
  falls_short_ = false;  // What the next model lacks is news.
  if (slot.id() != id()) return;
  if (Reconciler* viewer = context_.game.reconciler()) {
    context_.game.run(Role::Game, [&] { viewer->stop_package(*this); });
  }
  scene_.clear();
  model_ = scene_.spawn(slot.model());
  // Nothing of ours may keep a model that a game has closed.
  models_.front().model = slot.model();
  if (slot.model()) context_.model_loaded();
}

Reconciler* SessionView::package_runner(const SlotLoader& slot) const {
  return slot.id() == id() ? context_.game.reconciler() : nullptr;
}

Result<> SessionView::open_package(const FoundPackage& package,
                                   const std::function<void()>& empty_scene) {
  Result<> opened;
  context_.game.run(Role::Game, [&] {
    opened = context_.game.reconciler()->open_package(*this, package, empty_scene);
  });
  load_began_ = Clock::now();  // Its own loads could not begin before the GPU had started.
  if (opened) context_.model_loaded();
  return opened;
}

void SessionView::finished(SlotLoader& slot, const Result<>& result, bool is_news) {
  if (is_news && slot.id() == id()) {
    context_.game.call([&](App& app) { app.map_opened(*this, result); });
  }
  follow_description();
}

void SessionView::preload(std::shared_ptr<const Model> model) {
  preloads_.push_back(std::move(model));
  needs_upload_ = true;
}

void SessionView::take_shortfall(const std::optional<rhi::Shortfall>& shortfall) {
  retry_at_ = shortfall ? shortfall->retry_at : std::nullopt;
  if (std::exchange(falls_short_, shortfall.has_value()) || !shortfall) return;
  const Error error{ErrorCode::Device, "the picture is not whole: " + shortfall->error.message};
  report(id(), error);
  context_.game.call([&](App& app) { app.draw_failed(*this, error); });
}

void SessionView::take_recorded(const Recorded& recorded) {
  lags_ |= recorded.lags;
  if (recorded.drops_lights && !std::exchange(dropped_lights_, true)) {
    context_.game.log().warning(
        "more than 256 lights reach into view, so the faintest at the camera are left out");
  }
}

void SessionView::request_frame_after(float seconds) {
  constexpr float kYear = 3.2e7F;
  const std::chrono::duration<float> wait(seconds > 0 ? std::min(seconds, kYear) : 0);
  const Clock::time_point time = Clock::now() + std::chrono::ceil<Clock::duration>(wait);
  frame_at_ = std::min(time, frame_at_.value_or(time));
}

std::optional<Clock::time_point> SessionView::await_retry(Clock::time_point now, bool running) {
  if (frame_at_ && *frame_at_ <= now) {
    frame_at_.reset();
    stale_ = true;
  }
  if (retry_at_ && *retry_at_ <= now) {
    retry_at_.reset();
    stale_ = true;
  }
  const auto earliest = [&] {
    std::optional<Clock::time_point> time;
    for (const auto& slot : slots_) {
      if (const auto due = slot->retry_at()) time = std::min(*due, time.value_or(*due));
    }
    return running ? time : std::nullopt;
  };
  if (const auto due = earliest(); due && *due <= now) retry_load();
  std::optional<Clock::time_point> next = retry_at_;
  for (const auto& time : {earliest(), running ? frame_at_ : std::nullopt}) {
    if (time) next = std::min(*time, next.value_or(*time));
  }
  return next;
}

void SessionView::take_anchors(std::vector<ViewEvent>& anchors) {
  for (ViewEvent& old : anchors_) {
    const auto is_same = [&](const ViewEvent& it) {
      return it.model == old.model && it.name == old.name;
    };
    if (old.visible && std::ranges::none_of(anchors, is_same)) {
      old.visible = false;
      tell(old);
    }
  }
  for (const ViewEvent& anchor : anchors) {
    if (std::ranges::find(anchors_, anchor) == anchors_.end()) tell(anchor);
  }
  anchors_.swap(anchors);
}

// A game opens models as it likes, so there a capture is of whatever it shows.
const RequestId* SessionView::asked_for(const Capture& order) const {
  return context_.game.reconciler() != nullptr ? order.request.get() : nullptr;
}

bool SessionView::can_capture() const {
  if (captures_.empty()) return false;
  const RequestId* request = asked_for(captures_.front());
  // One of the model that is being replaced need not wait for its replacement.
  const bool is_replaced = own().shown() != state_.description->model.last_request();
  return !loading() || (request != nullptr && *request == own().shown() && is_replaced);
}

void SessionView::capture(Capture order) {
  if (captures_.empty()) retry_load();
  if (captures_.size() < kMaxCaptures) return captures_.push_back(std::move(order));
  refuse(std::move(order), {ErrorCode::Full, "capture: 65,536 are waiting already"});
}

void SessionView::refuse(Capture capture, Error error) {
  context_.mailbox.post(Role::Game,
                        [&game = context_.game, done = std::move(capture.done),
                         cause = std::move(error)] { game.run(Role::Game, [&] { done(cause); }); });
}

bool SessionView::is_shown() const {
  return state_.visible && state_.lease != 0 && state_.size != Size{};
}

// A loading screen is not left standing just because the game is paused.
bool SessionView::owes_frame() const {
  return drawn_serial_ != state_.draw_serial || (!shows_whole_ && !loading());
}

void SessionView::advance(float seconds) {
  if (!is_shown()) return;
  reprise::advance(scene_, seconds);
  if (Reconciler* viewer = context_.game.reconciler()) viewer->advance(*this, seconds);
}

bool SessionView::wants_tick() const {
  const Reconciler* viewer = context_.game.reconciler();
  return wants_frame() || (is_shown() && viewer != nullptr && viewer->is_busy(*this));
}

bool SessionView::is_moving() const {
  return playing_ == own().shown() && !loading() && wants_tick();
}

bool SessionView::wants_frame() const {
  return is_shown() &&
         (stale_ || lags_ || owes_frame() || (!loading_screen_ && needs_frame(scene_)));
}

bool SessionView::has_work(bool may_draw, bool may_capture) const {
  return needs_upload_ || (may_capture && can_capture()) ||
         (may_draw && is_shown() && (lags_ || owes_frame()));
}

Scene& SessionView::scene_to_show() {
  if (!own().loading() || !context_.game.settings().loading_screen) return scene_;
  if (!scene_.roots().empty()) {
    loading_screen_.reset();
    return scene_;
  }
  if (!loading_screen_) loading_screen_ = std::make_unique<Scene>();
  draw_loading_screen(*loading_screen_, scene_.environment().background, size(), own().progress());
  return *loading_screen_;
}

Pass& SessionView::add_pass(Frame& frame, Pass::Kind kind, Scene& scene, Size size) {
  Pass& pass = frame.add_pass();
  pass.kind = kind;
  pass.view = id();
  pass.commands.set_view(id());
  pass.lease = state_.lease;
  pass.size = size;
  pass.whole = !loading();
  pass.in_play = kind == Pass::Kind::Continuous && playing_ == own().shown();
  pass.request = own().shown();
  pass.draw_serial = state_.draw_serial;
  pass.epoch = state_.epoch;
  // Without being asked, Android 15 holds a game to 60 Hz.
  const std::vector<float>& rates = display().refresh_rates;
  pass.frame_rate = static_cast<float>(std::max(context_.game.settings().frame_rate, 0));
  if (pass.frame_rate == 0 && !rates.empty()) pass.frame_rate = rates.back();
  reprise::capture(scene, size, pass.snapshot);
  Reconciler* viewer = context_.game.reconciler();
  if (viewer != nullptr && (kind == Pass::Kind::Continuous || kind == Pass::Kind::Owed)) {
    viewer->locate_anchors(*this, pass.anchors);
  }
  for (const auto& model : preloads_) {
    pass.snapshot.models.emplace_back(model, &ModelData::of(*model));
  }
  preloads_.clear();
  const Result<> within_limits = scene_.status();
  if (!within_limits && !over_limit_) context_.game.log().error(within_limits.error().message);
  over_limit_ = !within_limits;
  return pass;
}

void SessionView::add_passes(Frame& frame, bool ticked, bool may_draw, bool may_capture) {
  const bool owed = may_draw && is_shown() && (owes_frame() || (lags_ && !ticked));
  const bool due = ticked && is_shown() &&
                   (!context_.game.settings().draw_on_demand || requested_ || wants_frame());
  const bool holds_back =
      ticked && loading() && !has_drawn_ && Clock::now() < load_began_ + kFirstFrameWait;
  if ((owed || due) && !holds_back) {
    add_pass(frame, owed ? Pass::Kind::Owed : Pass::Kind::Continuous, scene_to_show(), size());
    drawn_serial_ = state_.draw_serial;
    shows_whole_ = !loading();
    if (shows_whole_) playing_ = own().shown();
    lags_ = false;
    has_drawn_ = true;
  } else if (needs_upload_) {
    // Small, so that no level is decoded which the view may never show.
    constexpr Size kAnySize = {32, 32};
    add_pass(frame, Pass::Kind::Upload, scene_, size() == Size{} ? kAnySize : size());
  }
  needs_upload_ = false;
  stale_ = stale_ || holds_back;
  // One at a time, since a frame keeps the room that its passes took.
  if (may_capture && can_capture()) add_capture(frame);
}

void SessionView::add_capture(Frame& frame) {
  Capture next = std::move(captures_.front());
  captures_.pop_front();
  const RequestId* asked = asked_for(next);
  if (asked != nullptr && *asked != own().shown() &&
      *asked != state_.description->model.last_request()) {
    return refuse(std::move(next), {ErrorCode::Cancelled, "capture: another model was opened"});
  }
  if (next.request) *next.request = own().shown();
  const Size wanted = next.size == Size{} ? size() : next.size;
  if (std::min(wanted.width, wanted.height) > 0 &&
      std::max(wanted.width, wanted.height) <= kMaxCaptureSide) {
    add_pass(frame, Pass::Kind::Capture, scene_, wanted).captured = std::move(next.done);
    return;
  }
  refuse(std::move(next),
         {ErrorCode::InvalidArgument, "capture: each side must be 1 to 8192 pixels"});
}

}  // namespace reprise
