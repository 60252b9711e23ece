#include "engine/game_view.h"

#include <algorithm>

#include "engine/core.h"
#include "engine/loading_screen.h"
#include "engine/session.h"
#include "scene/frame_access.h"

namespace reprise {

using namespace std::chrono_literals;

namespace {

// A map that loads this fast is the view's first frame, with no flash of a loading screen.
constexpr auto kFirstFrameWait = 50ms;
constexpr int kMaxCaptureSide = 8192;

}  // namespace

GameView::GameView(Core& core, Session& session, const ViewOrders& orders)
    : core_(core), session_(session), orders_(orders) {
  // The load then overlaps the GPU's start. A map in the game's own files waits for App::start,
  // which may mount what it needs.
  if (orders.map && orders.map->mount) change_map(orders.map_serial, orders.map);
  orders_.map.reset();
}

GameView::~GameView() {
  if (cancel_load_) *cancel_load_ = true;
}

void GameView::follow(const ViewOrders& orders) {
  const bool is_new = !std::exchange(announced_, true);
  const bool resized = is_new || orders.size != orders_.size || orders.display != orders_.display;
  stale_ = stale_ || orders.epoch != orders_.epoch;
  orders_ = orders;
  orders_.map.reset();
  if (orders.map_serial > map_serial_) change_map(orders.map_serial, orders.map);
  if (is_new && id() != kMainView) core_.game.call([&](App& app) { app.view_added(*this); });
  if (resized && size() != Size{}) core_.game.call([&](App& app) { app.resize(*this); });
}

void GameView::open_map(std::shared_ptr<const Mount> mount, std::string path) {
  const MapSource source = {std::move(mount), std::move(path)};
  const Result<std::uint32_t> serial = core_.views.set_map(&session_.link(), id(), source);
  if (serial) change_map(*serial, source);
}

void GameView::close_map() {
  const Result<std::uint32_t> serial = core_.views.set_map(&session_.link(), id(), std::nullopt);
  change_map(serial ? *serial : map_serial_, std::nullopt);
}

void GameView::change_map(std::uint32_t serial, const std::optional<MapSource>& source) {
  if (cancel_load_) *std::exchange(cancel_load_, nullptr) = true;
  map_serial_ = serial;
  loading_screen_.reset();
  stale_ = true;
  if (!source) {
    scene_.clear();
    needs_upload_ = true;
    return;
  }
  load_began_ = Clock::now();
  progress_ = 0;
  cancel_load_ = session_.loader().load(
      {source->mount ? source->mount : session_.files(), source->path},
      [this](float fraction) { show_progress(fraction); },
      [this](ModelLoader::Loaded model) { finish_load(std::move(model)); });
}

void GameView::show_progress(float fraction) {
  progress_ = fraction;
  stale_ = stale_ || loading_screen_ != nullptr;
  core_.views.map_progress(session_.link(), id(), map_serial_, fraction);
  core_.game.call([&](App& app) { app.map_progress(*this, fraction); });
}

void GameView::finish_load(ModelLoader::Loaded model) {
  const std::uint32_t serial = map_serial_;
  if (model && progress_ < 1) show_progress(1);
  if (serial != map_serial_) return;  // The game has just opened another.
  cancel_load_ = nullptr;
  loading_screen_.reset();
  stale_ = true;
  Result<> result;
  if (model) {
    scene_.clear();
    scene_.spawn(std::move(*model));
    needs_upload_ = true;
    session_.on_map_loaded();
  } else {
    result = model.error();
    core_.log.error(result.error().message);
  }
  core_.game.call([&](App& app) { app.map_opened(*this, result); });
  core_.views.map_finished(session_.link(), id(), serial, result);
}

void GameView::capture(Size size, std::function<void(Result<Image>)> done) {
  captures_.push_back({size, std::move(done)});
}

bool GameView::is_shown() const {
  return orders_.visible && orders_.lease != 0 && orders_.size != Size{};
}

// A loading screen is not left standing just because the game is paused.
bool GameView::owes_frame() const {
  return drawn_serial_ != orders_.draw_serial || (!shows_whole_ && !loading());
}

void GameView::advance(float seconds) {
  if (is_shown()) reprise::advance(scene_, seconds);
}

bool GameView::wants_tick() const {
  return is_shown() && (stale_ || owes_frame() || (!loading_screen_ && needs_frame(scene_)));
}

bool GameView::has_errand(bool may_draw) const {
  return needs_upload_ || (!captures_.empty() && !loading()) ||
         (may_draw && is_shown() && owes_frame());
}

Scene& GameView::scene_to_show() {
  if (!loading() || !core_.game.settings().loading_screen) return scene_;
  if (!scene_.roots().empty()) {
    loading_screen_.reset();
    return scene_;
  }
  if (!loading_screen_) loading_screen_ = std::make_unique<Scene>();
  draw_loading_screen(*loading_screen_, scene_.environment().background, size(), progress_);
  return *loading_screen_;
}

Pass& GameView::add_pass(Frame& frame, Pass::Kind kind, Scene& scene, Size size) {
  Pass& pass = frame.add_pass();
  pass.kind = kind;
  pass.view = id();
  pass.commands.set_view(id());
  pass.lease = orders_.lease;
  pass.size = size;
  pass.whole = !loading();
  pass.draw_serial = orders_.draw_serial;
  pass.epoch = orders_.epoch;
  reprise::capture(scene, size, pass.snapshot);
  return pass;
}

void GameView::add_passes(Frame& frame, bool ticked, bool may_draw) {
  const bool owed = may_draw && is_shown() && owes_frame();
  const bool due =
      ticked && is_shown() && (!core_.game.settings().draw_on_demand || requested_ || wants_tick());
  const bool holds_back =
      ticked && loading() && !has_drawn_ && Clock::now() < load_began_ + kFirstFrameWait;
  if ((owed || due) && !holds_back) {
    add_pass(frame, owed ? Pass::Kind::Owed : Pass::Kind::Continuous, scene_to_show(), size());
    drawn_serial_ = orders_.draw_serial;
    shows_whole_ = !loading();
    has_drawn_ = true;
  } else if (needs_upload_) {
    constexpr Size kAnySize = {256, 256};
    add_pass(frame, Pass::Kind::Upload, scene_, size() == Size{} ? kAnySize : size());
  }
  needs_upload_ = false;
  stale_ = stale_ || holds_back;

  // One at a time, since a frame keeps the room that its passes took.
  if (captures_.empty() || loading()) return;
  Capture next = std::move(captures_.front());
  captures_.erase(captures_.begin());
  const Size wanted = next.size == Size{} ? size() : next.size;
  if (std::min(wanted.width, wanted.height) > 0 &&
      std::max(wanted.width, wanted.height) <= kMaxCaptureSide) {
    add_pass(frame, Pass::Kind::Capture, scene_, wanted).captured = std::move(next.done);
    return;
  }
  session_.link().post(Role::Game, [&game = core_.game, done = std::move(next.done)] {
    game.run(Role::Game, [&] {
      done(Error{ErrorCode::InvalidArgument, "capture: each side must be 1 to 8192 pixels"});
    });
  });
}

void GameViews::create() {
  // With a quit already under way, the game still gets a main view to start with.
  const std::vector<ViewOrders> all =
      core_.views.orders(session_.link()).value_or(std::vector<ViewOrders>{{.id = kMainView}});
  for (const ViewOrders& orders : all) {
    views_.push_back(std::make_unique<GameView>(core_, session_, orders));
  }
}

void GameViews::follow() {
  const std::optional<std::vector<ViewOrders>> all = core_.views.orders(session_.link());
  if (!all) return;
  for (auto view = views_.begin(); view != views_.end();) {
    const ViewId id = (*view)->id();
    if (std::any_of(all->begin(), all->end(), [&](const ViewOrders& it) { return it.id == id; })) {
      ++view;
      continue;
    }
    if ((*view)->is_announced()) core_.game.call([&](App& app) { app.view_removed(**view); });
    view = views_.erase(view);
  }
  for (const ViewOrders& orders : *all) {
    if (find(orders.id) == nullptr) {
      views_.push_back(std::make_unique<GameView>(core_, session_, orders));
    }
    find(orders.id)->follow(orders);
  }
}

GameView* GameViews::find(ViewId id) {
  const auto found =
      std::find_if(views_.begin(), views_.end(), [&](const auto& it) { return it->id() == id; });
  return found == views_.end() ? nullptr : found->get();
}

}  // namespace reprise
