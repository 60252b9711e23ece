// The calls of an embedding host, and of a game.
#include "runtime/runtime.h"

#include <fmt/core.h>

#include <utility>

#include "session/session.h"

namespace reprise {

using lifecycle::Event;
using lifecycle::Phase;

namespace {

constexpr std::size_t kMaxWaitingTasks = 1U << 18U;
// So that a host that is slow with its pictures does not have them pile up.
constexpr int kMaxUndeliveredCaptures = 4;

}  // namespace

bool Runtime::is_alive() const {
  return machine_.phase == Phase::Starting || machine_.phase == Phase::Live;
}

Result<> Runtime::admit() {
  const std::lock_guard lock(mutex_);
  return check_room();
}

Result<> Runtime::check_room() const {
  if (!reserve_.refill()) return Error{ErrorCode::Full, "out of memory"};
  if (events_.size() + session_->waiting_tasks() < kMaxWaitingTasks) return {};
  return Error{ErrorCode::Full, "262,144 tasks and callbacks are waiting already"};
}

Result<> Runtime::check_takes_tasks() const {
  if (machine_.wanted) return check_room();
  return Error{ErrorCode::WrongState, "the game is not running: activate or reenter first"};
}

Result<> Runtime::send(Event event, lifecycle::ActivityId activity) {
  // Nothing else is refused for room: a pause or a quit cannot come twice without one of these.
  if (event == Event::Activate || event == Event::Resume || event == Event::Reenter) {
    if (Result<> room = admit(); !room) return room;
  }
  const bool ends = event == Event::ActivityDestroyed;
  Result<> result = retry_allocation([&] {
    return dispatch(event, activity, [&] {
      if (ends) activities_.erase(activity);
    });
  });
  if (ends) await_window_release();  // In case its window was never reported destroyed.
  return result;
}

Result<> Runtime::remove_view(ViewId view) {
  Result<> result = views_.remove(view);
  count_surfaces();
  await_window_release();
  return result;
}

Result<> Runtime::attach(ViewId view, std::shared_ptr<rhi::Window> window) {
  if (Result<> room = admit(); !room) return room;
  Result<> result = views_.attach(view, std::move(window), false);
  count_surfaces();
  return result;
}

Result<> Runtime::detach(ViewId view) {
  Result<> result = views_.detach(view);
  count_surfaces();
  await_window_release();  // Also after Destroy, which revoked the window and did not wait.
  return result;
}

Result<> Runtime::detach(ViewId view, std::function<void()> released) {
  const std::shared_ptr<Deferred> after = defer();
  Result<> result = views_.detach(view, after);
  if (result) after->task = std::move(released);
  count_surfaces();
  return result;
}

Result<> Runtime::set_visible(ViewId view, bool visible) {
  if (Result<> room = visible ? admit() : Result<>(); !room) return room;
  Result<> result = views_.set_visible(view, visible);
  count_surfaces();
  return result;
}

Result<> Runtime::input(ViewId view, const Input& input) {
  if (Result<> known = views_.check(view); !known) return known;
  const std::lock_guard lock(mutex_);
  session_->push_input(view, input);
  return {};
}

Result<> Runtime::input(ViewId view, const Mouse& mouse) {
  if (Result<> known = views_.check(view); !known) return known;
  const std::lock_guard lock(mutex_);
  session_->push_input(view, mouse);
  return {};
}

void Runtime::gamepads_changed() {
  const std::lock_guard lock(mutex_);
  session_->gamepads_changed();
}

Result<> Runtime::open_model(ViewId view, std::optional<ModelSource> source, RequestId request) {
  if (Result<> room = source ? admit() : Result<>(); !room) return room;
  return views_.open_model(view, request != 0 ? request : views_.new_request(), std::move(source));
}

Result<> Runtime::send_message(std::string text, Addressee to) {
  const std::lock_guard lock(mutex_);
  if (Result<> taken = check_takes_tasks(); !taken) return taken;
  return session_->send_message(std::move(text), to);
}

Result<> Runtime::post_to_game(std::function<void(App&, Engine&)> task,
                               std::function<void()> then) {
  std::shared_ptr<Deferred> after = defer();
  const std::lock_guard lock(mutex_);
  if (Result<> taken = check_takes_tasks(); !taken) return taken;
  after->task = std::move(then);
  session_->post(Role::Game, [this, run = std::move(task), kept = std::move(after)] {
    game_.call([&](App& app) { run(app, engine_); });
  });
  return {};
}

Result<> Runtime::capture(ViewId view, Size size, std::function<void(Result<Image>)> done,
                          std::shared_ptr<RequestId> request) {
  if (Result<> known = views_.check(view); !known) return known;
  if (!request) request = std::make_shared<RequestId>();
  const auto note_request = [&](const ViewDescription& description, const ModelInfo*) {
    *request = description.model.last_request();
    return Result<>();
  };
  if (Result<> known = views_.inspect(view, note_request); !known) return known;
  const auto answer = std::make_shared<std::optional<Result<Image>>>();
  std::function<void()> deliver = [this, answer, tell = std::move(done)] {
    if (!*answer) {
      return tell(retry_allocation(
          [] { return Error{ErrorCode::Cancelled, "the capture was cancelled"}; }));
    }
    tell(*std::exchange(*answer, std::nullopt));
    const std::lock_guard lock(mutex_);
    const bool held_back = undelivered_captures_-- >= kMaxUndeliveredCaptures;
    if (held_back && is_alive()) session_->post(Role::Game, [] {});
  };
  // Whatever becomes of `take`, its end delivers the answer.
  std::shared_ptr<Deferred> after = defer();
  std::function<void(Result<Image>)> take = [this, answer, after](Result<Image> image) {
    ++undelivered_captures_;
    *answer = std::move(image);
  };
  const std::lock_guard lock(mutex_);
  if (Result<> taken = check_takes_tasks(); !taken) return taken;
  std::exchange(after, nullptr)->task = std::move(deliver);
  session_->post(Role::Game, [session = session_.get(), view,
                              order = SessionView::Capture{size, std::move(take),
                                                           std::move(request)}]() mutable {
    if (SessionView* found = session->views().find(view)) found->capture(std::move(order));
  });
  return {};
}

bool Runtime::may_capture() const noexcept {
  return undelivered_captures_ < kMaxUndeliveredCaptures;
}

Runtime::Deferred::~Deferred() {
  if (!task) return;
  if (const std::shared_ptr<Runtime> alive = runtime.lock()) alive->events_.post(std::move(task));
}

std::shared_ptr<Runtime::Deferred> Runtime::defer() {
  auto deferred = std::make_shared<Deferred>();
  deferred->runtime = weak_self_;
  return deferred;
}

void Runtime::trim_memory(int level) {
  retry_allocation([&] { log_.info(fmt::format("lifecycle: trim_memory level={}", level)); });
  const std::lock_guard lock(mutex_);
  if (!is_alive() || session_->waiting_tasks() >= kMaxWaitingTasks) return;
  // Hidden alone comes with every trip to the home screen, from which the way back must be fast.
  const bool on_screen = machine_.owner() != nullptr ? machine_.may_draw() : machine_.running();
  session_->low_memory(level, level >= static_cast<int>(MemoryPressure::Background) && !on_screen);
}

void Runtime::set_audio_focus(AudioFocus focus) {
  const std::lock_guard lock(mutex_);
  audio_focus_ = focus;
  session_->audio_gate().set_focus(focus);
}

MemoryFigures Runtime::memory() {
  const std::lock_guard lock(mutex_);
  return session_->memory();
}

Result<> Runtime::post_for_game(Role role, std::function<void()> task) {
  const std::lock_guard lock(mutex_);
  const bool needs_gpu = role == Role::Render || role == Role::Rhi;
  if (!is_alive() || (needs_gpu && !session_->has_gpu())) {
    return Error{ErrorCode::WrongState, "post: the game has not started, or is quitting"};
  }
  if (Result<> room = check_room(); !room) return room;
  auto guarded = [this, session = session_.get(), role, code = std::move(task)] {
    if (role == Role::Rhi) session->gpu().make_current_for_game();
    game_.run(role, code);
  };
  role == Role::Event ? events_.post(std::move(guarded)) : session_->post(role, std::move(guarded));
  return {};
}

void Runtime::quit_for_game() {
  notify(Event::Finishing);
  events_.post([this] {
    // A quit since then, and perhaps a reenter, has answered the request.
    if (const std::lock_guard lock(mutex_); !machine_.finishing) return;
    if (!host_.listener->quit_requested()) notify(Event::Quit);
  });
}

}  // namespace reprise
