#include "session/session_view.h"

#include <algorithm>

#include "scene/frame_access.h"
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
    : context_(context),
      state_(state),
      environment_(context.loader, [this](const Result<>& result) { finish_environment(result); }) {
  environment_.follow(state.description->environment_file);
  const ModelSlot& slot = state.description->model;
  if (!slot.loaded.source) shown_ = slot.loaded.request;
  // The load then overlaps the GPU's start. A model in the game's own files waits for App::start,
  // which may mount what it needs.
  const ModelDescription* first = model_to_show(slot);
  if (first->source && first->source->mount) follow_model(slot);
}

SessionView::~SessionView() { cancel_load(); }

void SessionView::follow(const ViewState& state) {
  const bool is_new = !std::exchange(announced_, true);
  const bool resized = is_new || state.size != state_.size || state.display != state_.display;
  const bool described = is_new || state.description != state_.description;
  const bool shown_anew = state.epoch != state_.epoch;
  stale_ = stale_ || shown_anew;
  state_ = state;
  if (described) follow_description();
  if (shown_anew) retry_load();
  if (is_new && id() != kMainView) context_.game.call([&](App& app) { app.view_added(*this); });
  if (resized && size() != Size{}) context_.game.call([&](App& app) { app.resize(*this); });
}

// Reads it anew: the game may have opened a model since the views were read.
void SessionView::follow_description() {
  const std::shared_ptr<const ViewDescription> newest = context_.source.read_description(id());
  if (!newest) return;
  state_.description = newest;
  environment_.follow(
      newest->environment_file);  // First, so that no model is seen in the wrong light.
  follow_model(newest->model);
  if (Reconciler* viewer = context_.game.reconciler()) viewer->reconcile(*this, *newest);
}

void SessionView::finish_environment(const Result<>& result) {
  stale_ = true;
  if (!result) {
    report(result.error());
    amend([this](ViewDescription& description) {
      environment_.fall_back(description.environment_file);
    });
  }
  follow_description();
}

// Null if there is nothing left to try.
const ModelDescription* SessionView::model_to_show(const ModelSlot& slot) const {
  const auto has_failed = [&](const ModelDescription& model) {
    return std::ranges::find(failed_, model.request) != failed_.end();
  };
  if (slot.wanted && slot.wanted->source && !has_failed(*slot.wanted)) return &*slot.wanted;
  return has_failed(slot.loaded) ? nullptr : &slot.loaded;
}

void SessionView::follow_model(const ModelSlot& slot) {
  std::erase_if(failed_, [&](RequestId request) { return slot.find(request) == nullptr; });
  if (!slot.loaded.source && !slot.find(shown_)) show(slot.loaded.request, nullptr);
  const ModelDescription* model = model_to_show(slot);
  if (model != nullptr && loading_ != 0 && model->request == loading_) return;
  cancel_load();
  if (model == nullptr || model->request == shown_) return;

  ModelSource source = *model->source;
  if (!source.mount) source.mount = context_.files;
  context_.loader.load(
      model->request, std::move(source), [this](float fraction) { show_progress(fraction); },
      [this](ModelLoader::Loaded loaded) { finish_load(std::move(loaded)); });
  loading_ = model->request;
  load_began_ = Clock::now();
  progress_ = 0;
  stale_ = true;
}

void SessionView::cancel_load() {
  if (loading_ == 0) return;
  context_.loader.cancel(std::exchange(loading_, 0));
  loading_screen_.reset();
  stale_ = true;
}

void SessionView::retry_load() {
  if (std::erase(failed_, std::exchange(short_of_memory_, 0)) > 0) follow_description();
}

void SessionView::open_map(std::shared_ptr<const Mount> mount, std::string path) {
  context_.source.request_model(id(), ModelSource{std::move(mount), std::move(path)});
  follow_description();
}

void SessionView::close_map() {
  context_.source.request_model(id(), std::nullopt);
  show(shown_, nullptr);  // Also during a quit, when the source takes no request.
  follow_description();
}

void SessionView::amend(const std::function<void(ViewDescription&)>& change) {
  context_.source.amend(id(), change);
}

void SessionView::show(RequestId request, std::shared_ptr<const Model> model) {
  scene_.clear();
  model_ = model ? scene_.spawn(std::move(model)) : Node{};
  shown_ = request;
  needs_upload_ = true;
  stale_ = true;
  falls_short_ = false;  // What the next model lacks is news.
}

void SessionView::preload(std::shared_ptr<const Model> model) {
  preloads_.push_back(std::move(model));
  needs_upload_ = true;
}

void SessionView::take_shortfall(const std::optional<rhi::Shortfall>& shortfall) {
  retry_at_ = shortfall ? shortfall->retry_at : std::nullopt;
  if (std::exchange(falls_short_, shortfall.has_value()) || !shortfall) return;
  const Error error{ErrorCode::Device, "the picture is not whole: " + shortfall->error.message};
  report(error);
  context_.game.call([&](App& app) { app.draw_failed(*this, error); });
}

void SessionView::take_recorded(const Recorded& recorded) {
  lags_ |= recorded.lags;
  if (recorded.drops_lights && !std::exchange(dropped_lights_, true)) {
    context_.game.log().warning(
        "more than 256 lights reach into view, so the faintest at the camera are left out");
  }
}

std::optional<Clock::time_point> SessionView::await_retry(Clock::time_point now, bool running) {
  if (retry_at_ && *retry_at_ <= now) {
    retry_at_.reset();
    stale_ = true;
  }
  if (running && reload_at_ <= now) retry_load();
  if (!running || short_of_memory_ == 0) return retry_at_;
  return std::min(reload_at_, retry_at_.value_or(reload_at_));
}

void SessionView::show_progress(float fraction) {
  progress_ = fraction;
  stale_ = stale_ || loading_screen_ != nullptr;
  context_.source.load_progress(id(), loading_, fraction);
  context_.game.call([&](App& app) { app.map_progress(*this, fraction); });
}

void SessionView::finish_load(ModelLoader::Loaded loaded) {
  const RequestId request = loading_;
  if (loaded && progress_ < 1) show_progress(1);
  if (request != loading_) return;  // The game has just opened another.
  cancel_load();
  Result<> result;
  bool is_news = true;
  if (loaded) {
    reload_delay_ = {};
    const Model& model = **loaded;
    show(request, *loaded);
    context_.model_loaded();
    context_.source.load_finished(
        id(), request,
        ModelInfo{model.animations(), model.morphs(), model.materials(), scene_.cameras().size(),
                  model.bounds(), model.variants(), model.warnings()});
  } else {
    result = loaded.error();
    failed_.push_back(request);
    if (result.error().code == ErrorCode::Full) {
      short_of_memory_ = request;
      reload_delay_ = std::clamp(2 * reload_delay_, 1s, 60s);
      reload_at_ = Clock::now() + reload_delay_;
    }
    is_news = context_.source.load_finished(id(), request, result.error());
  }
  if (is_news) context_.game.call([&](App& app) { app.map_opened(*this, result); });
  follow_description();
}

// A game opens models as it likes, so there a capture is of whatever it shows.
const RequestId* SessionView::asked_for(const Capture& order) const {
  return context_.game.reconciler() != nullptr ? order.request.get() : nullptr;
}

bool SessionView::can_capture() const {
  if (captures_.empty()) return false;
  const RequestId* request = asked_for(captures_.front());
  // One of the model that is being replaced need not wait for its replacement.
  const bool is_replaced = shown_ != state_.description->model.last_request();
  return !loading() || (request != nullptr && *request == shown_ && is_replaced);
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
  if (is_shown()) reprise::advance(scene_, seconds);
}

bool SessionView::wants_tick() const {
  return is_shown() &&
         (stale_ || lags_ || owes_frame() || (!loading_screen_ && needs_frame(scene_)));
}

bool SessionView::has_work(bool may_draw, bool may_capture) const {
  return needs_upload_ || (may_capture && can_capture()) ||
         (may_draw && is_shown() && (lags_ || owes_frame()));
}

Scene& SessionView::scene_to_show() {
  if (loading_ == 0 || !context_.game.settings().loading_screen) return scene_;
  if (!scene_.roots().empty()) {
    loading_screen_.reset();
    return scene_;
  }
  if (!loading_screen_) loading_screen_ = std::make_unique<Scene>();
  draw_loading_screen(*loading_screen_, scene_.environment().background, size(), progress_);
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
  pass.in_play = kind == Pass::Kind::Continuous && playing_ == shown_;
  pass.request = shown_;
  pass.draw_serial = state_.draw_serial;
  pass.epoch = state_.epoch;
  // Without being asked, Android 15 holds a game to 60 Hz.
  const std::vector<float>& rates = display().refresh_rates;
  pass.frame_rate = static_cast<float>(std::max(context_.game.settings().frame_rate, 0));
  if (pass.frame_rate == 0 && !rates.empty()) pass.frame_rate = rates.back();
  reprise::capture(scene, size, pass.snapshot);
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
                   (!context_.game.settings().draw_on_demand || requested_ || wants_tick());
  const bool holds_back =
      ticked && loading() && !has_drawn_ && Clock::now() < load_began_ + kFirstFrameWait;
  if ((owed || due) && !holds_back) {
    add_pass(frame, owed ? Pass::Kind::Owed : Pass::Kind::Continuous, scene_to_show(), size());
    drawn_serial_ = state_.draw_serial;
    shows_whole_ = !loading();
    if (shows_whole_) playing_ = shown_;
    lags_ = false;
    has_drawn_ = true;
  } else if (needs_upload_) {
    constexpr Size kAnySize = {256, 256};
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
  if (asked != nullptr && *asked != shown_ && *asked != state_.description->model.last_request()) {
    return refuse(std::move(next), {ErrorCode::Cancelled, "capture: another model was opened"});
  }
  if (next.request) *next.request = shown_;
  const Size wanted = next.size == Size{} ? size() : next.size;
  if (std::min(wanted.width, wanted.height) > 0 &&
      std::max(wanted.width, wanted.height) <= kMaxCaptureSide) {
    add_pass(frame, Pass::Kind::Capture, scene_, wanted).captured = std::move(next.done);
    return;
  }
  refuse(std::move(next),
         {ErrorCode::InvalidArgument, "capture: each side must be 1 to 8192 pixels"});
}

void SessionViews::create() {
  std::optional<std::vector<ViewState>> all = context_.source.read_views();
  // With a quit already under way, the game still gets a main view to start with.
  if (!all) all = {{.id = kMainView, .description = std::make_shared<ViewDescription>()}};
  for (const ViewState& state : *all) {
    views_.push_back(std::make_unique<SessionView>(context_, state));
  }
}

void SessionViews::follow() {
  const std::optional<std::vector<ViewState>> all = context_.source.read_views();
  if (!all) return;
  for (auto view = views_.begin(); view != views_.end();) {
    if (std::ranges::find(*all, (*view)->id(), &ViewState::id) != all->end()) {
      ++view;
      continue;
    }
    if ((*view)->is_announced()) context_.game.call([&](App& app) { app.view_removed(**view); });
    view = views_.erase(view);
  }
  for (const ViewState& state : *all) {
    if (find(state.id) == nullptr) views_.push_back(std::make_unique<SessionView>(context_, state));
    find(state.id)->follow(state);
  }
}

SessionView* SessionViews::find(ViewId id) const {
  const auto found = std::ranges::find(views_, id, &SessionView::id);
  return found == views_.end() ? nullptr : found->get();
}

}  // namespace reprise
