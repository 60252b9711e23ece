#include "engine/runtime.h"

#include <fmt/core.h>

#include <cmath>
#include <utility>

#include "engine/core.h"
#include "engine/message_limits.h"
#include "engine/session.h"

namespace reprise {

using lifecycle::ActivityId;
using lifecycle::Event;
using lifecycle::Machine;
using lifecycle::Phase;

namespace {

// A little under the 100 ms promised, which leaves time to wake up and return.
constexpr std::chrono::milliseconds kCallbackWait(95);

bool owns_engine(const Machine& machine, ActivityId activity) {
  return machine.owner() != nullptr && machine.owner()->id == activity;
}

Result<> check_takes_tasks(const Machine& machine) {
  if (machine.wanted) return {};
  return Error{ErrorCode::WrongState, "the game is not running: activate or reenter first"};
}

void push_input(Link& link, ViewId view, const Input& input) {
  if (!link.input.push(view, input)) return;
  link.post(Role::Game, [&link] { link.session->deliver_input(); });
}

// Answers a capture exactly once: with Cancelled, if it is dropped unanswered.
class CaptureReply {
 public:
  using Done = std::function<void(Result<Image>)>;

  CaptureReply(EventRole& events, Done done) : events_(events), done_(std::move(done)) {}
  ~CaptureReply() {
    if (done_) give(Error{ErrorCode::Cancelled, "the capture was cancelled"});
  }
  CaptureReply(const CaptureReply&) = delete;
  CaptureReply& operator=(const CaptureReply&) = delete;

  void give(Result<Image> image) {
    events_.post([done = std::exchange(done_, nullptr), answer = std::move(image)]() mutable {
      done(std::move(answer));
    });
  }

 private:
  EventRole& events_;
  Done done_;
};

}  // namespace

Runtime::Runtime(std::shared_ptr<Host> host, bool manual)
    : core_(std::make_shared<Core>(std::move(host), manual)) {
  if (!manual) core_->start_event_thread();
}

Runtime::~Runtime() {
  if (abandoned_) return;
  (void)core_->send(Event::Destroy);
  core_->join();
}

void Runtime::abandon() {
  if (abandoned_.exchange(true)) return;
  const std::shared_ptr<Core> core = core_;  // A callback may destroy this object at once.
  (void)core->send(Event::Destroy);
  core->detach();
}

Result<> Runtime::send(Event event, ActivityId activity) {
  if (event != Event::ActivityDestroyed) return core_->send(event, activity);
  const Result<> result =
      core_->send(event, activity, [&](const Machine&) { core_->activities.erase(activity); });
  core_->await_window_release();  // In case its window was never reported destroyed.
  return result;
}

lifecycle::State Runtime::state() const { return core_->state(); }

Result<> Runtime::step(float seconds) {
  if (!std::isfinite(seconds) || seconds < 0) {
    return Error{ErrorCode::InvalidArgument, "step: the time must be zero or more"};
  }
  const std::shared_ptr<Core> core = core_;  // A callback may destroy this object.
  return core->step(seconds);
}

void Runtime::activity_created(ActivityId activity, std::string saved_state) {
  (void)core_->send(Event::ActivityCreated, activity, [&](const Machine& machine) {
    core_->activities.try_emplace(activity);
    if (!machine.wanted) core_->saved_state.bring(std::move(saved_state));
  });
}

void Runtime::window_created(ActivityId activity, std::shared_ptr<rhi::Window> window) {
  const Size size = window->size();
  const auto keep = [&](const Machine&) {
    const auto found = core_->activities.find(activity);
    if (found != core_->activities.end()) found->second.window.swap(window);
  };
  (void)core_->send(Event::WindowCreated, activity, keep,
                    fmt::format(" size={}x{}", size.width, size.height));
}

void Runtime::window_destroyed(ActivityId activity) {
  (void)core_->send(Event::WindowDestroyed, activity, [&](const Machine&) {
    const auto found = core_->activities.find(activity);
    if (found != core_->activities.end()) found->second.window = nullptr;
  });
  core_->await_window_release();
}

void Runtime::redraw_needed(ActivityId activity) {
  const std::uint32_t before = core_->views.draw_serial(kMainView);
  (void)core_->send(Event::RedrawNeeded, activity);
  const bool will_draw = core_->with_link([&](const Machine& machine, Link&) {
    return machine.wanted && machine.window() == activity && machine.owner()->started;
  });
  if (will_draw && !core_->manual) core_->views.await_frame(kMainView, before, kCallbackWait);
}

std::string Runtime::save_state(ActivityId activity) {
  (void)core_->send(Event::ActivitySaved, activity);
  const std::uint64_t ticket = core_->saved_state.ask();
  const bool asked = core_->with_link([&](const Machine& machine, Link& link) {
    if (machine.phase != Phase::Live) return false;
    link.post(Role::Game, [&link, ticket] { link.session->answer_save(ticket); });
    return true;
  });
  if (asked && !core_->manual && !core_->saved_state.await(ticket, kCallbackWait)) {
    core_->report_stall(core_->stalls.describe("save state", Role::Game, kCallbackWait));
  }
  return core_->saved_state.snapshot();
}

void Runtime::activity_resized(ActivityId activity, Size size, const Display& display) {
  if (size != Size{}) {
    core_->log.info(fmt::format("lifecycle: window_resized activity={} size={}x{}", activity,
                                size.width, size.height));
  }
  core_->with_link([&](const Machine& machine, Link&) {
    const auto found = core_->activities.find(activity);
    if (found != core_->activities.end()) found->second.display = display;
    if (owns_engine(machine, activity)) (void)core_->views.resize(kMainView, size, display);
  });
}

void Runtime::activity_input(ActivityId activity, const Input& input) {
  core_->with_link([&](const Machine& machine, Link& link) {
    if (owns_engine(machine, activity)) push_input(link, kMainView, input);
  });
}

Result<ViewId> Runtime::add_view() { return core_->views.add(); }

Result<> Runtime::remove_view(ViewId view) {
  const Result<> result = core_->views.remove(view);
  core_->count_surfaces();
  core_->await_window_release();
  return result;
}

Result<> Runtime::attach(ViewId view, std::shared_ptr<rhi::Window> window) {
  const Result<> result = core_->views.attach(view, std::move(window), false);
  core_->count_surfaces();
  return result;
}

Result<> Runtime::detach(ViewId view) {
  const Result<> result = core_->views.detach(view);
  core_->count_surfaces();
  core_->await_window_release();  // Also after Destroy, which revoked the window and did not wait.
  return result;
}

Result<> Runtime::resize(ViewId view, Size size, const Display& display) {
  return core_->views.resize(view, size, display);
}

Result<> Runtime::set_visible(ViewId view, bool visible) {
  const Result<> result = core_->views.set_visible(view, visible);
  core_->count_surfaces();
  return result;
}

Result<> Runtime::redraw(ViewId view) { return core_->views.owe_frame(view); }

Result<> Runtime::input(ViewId view, const Input& input) {
  const Result<> result = core_->views.check(view);
  if (result) core_->with_link([&](const Machine&, Link& link) { push_input(link, view, input); });
  return result;
}

Result<> Runtime::open_map(ViewId view, std::shared_ptr<const Mount> mount, std::string path) {
  const auto serial =
      core_->views.set_map(nullptr, view, MapSource{std::move(mount), std::move(path)});
  return serial ? Result<>() : serial.error();
}

Result<> Runtime::close_map(ViewId view) {
  const auto serial = core_->views.set_map(nullptr, view, std::nullopt);
  return serial ? Result<>() : serial.error();
}

Result<> Runtime::capture(ViewId view, Size size, std::function<void(Result<Image>)> done) {
  if (Result<> known = core_->views.check(view); !known) return known;
  return core_->with_link([&](const Machine& machine, Link& link) {
    Result<> taken = check_takes_tasks(machine);
    if (!taken) return taken;
    const auto reply = std::make_shared<CaptureReply>(core_->events, std::move(done));
    link.post(Role::Game, [&link, view, size, reply] {
      View* found = link.session->views().find(view);
      if (found == nullptr) return;
      found->capture(size, [reply](Result<Image> image) { reply->give(std::move(image)); });
    });
    return taken;
  });
}

Result<> Runtime::send_message(std::string text) {
  return core_->with_link([&](const Machine& machine, Link& link) {
    Result<> taken = check_takes_tasks(machine);
    if (taken) taken = admit_message(text, link.waiting_messages);
    if (!taken) return taken;
    link.post(Role::Game, [core = core_.get(), &link, message = std::move(text)] {
      core->game.call([&](App& app) { app.message(message); });
      link.waiting_messages -= message_weight(message);
    });
    return taken;
  });
}

Result<> Runtime::post_to_game(std::function<void(App&, Engine&)> task,
                               std::function<void()> then) {
  return core_->with_link([&](const Machine& machine, Link& link) {
    Result<> taken = check_takes_tasks(machine);
    if (!taken) return taken;
    std::shared_ptr<void> sequel;
    if (then) {
      sequel.reset(&core_->events, [last = std::move(then)](EventRole* events) mutable {
        events->post(std::move(last));
      });
    }
    link.post(Role::Game, [&game = core_->game, run = std::move(task), sequel] {
      game.call([&](App& app) { run(app, game); });
    });
    return taken;
  });
}

Result<> Runtime::post_to_event(std::function<void()> task) {
  return core_->with_link([&](const Machine& machine, Link&) -> Result<> {
    if (machine.doomed) return Error{ErrorCode::WrongState, "the engine is destroyed"};
    core_->events.post(std::move(task));
    return {};
  });
}

std::shared_ptr<void> Runtime::let_go_on_event(std::shared_ptr<void> thing) {
  void* const address = thing.get();
  return {address, [engine = std::weak_ptr(core_), kept = std::move(thing)](void*) mutable {
            if (const auto core = engine.lock()) core->events.post([last = std::move(kept)] {});
          }};
}

void Runtime::trim_memory(int level) {
  core_->log.info(fmt::format("lifecycle: trim_memory level={}", level));
  core_->with_link([&](const Machine& machine, Link& link) {
    if (machine.phase != Phase::Starting && machine.phase != Phase::Live) return;
    link.post(Role::Game, [&link, level] { link.session->low_memory(level); });
    // Hidden alone comes with every trip to the home screen, from which the way back must be fast.
    const bool on_screen = machine.owner() != nullptr ? machine.may_draw() : machine.running();
    if (level < static_cast<int>(MemoryPressure::Background) || on_screen || !link.has_gpu) return;
    link.post(Role::Rhi, [&link] { link.session->gpu().trim(); });
  });
}

void Runtime::set_audio_focus(AudioFocus focus) { core_->audio.set_focus(focus); }

MemoryFigures Runtime::memory() const {
  return core_->with_link([](const Machine&, Link& link) {
    const ModelMemory models = link.models.memory();
    return MemoryFigures{link.gpu_textures, link.gpu_buffers, link.gpu_targets,
                         models.heap,       models.mapped,    link.sounds};
  });
}

}  // namespace reprise
