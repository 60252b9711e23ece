// An activity's callbacks. Android cannot be told that one failed, so none does.
#include <fmt/core.h>

#include <utility>

#include "runtime/runtime.h"
#include "session/session.h"

namespace reprise {

using lifecycle::ActivityId;
using lifecycle::Event;

namespace {

// A little under the 100 ms promised, which leaves time to wake up and return.
constexpr std::chrono::milliseconds kCallbackWait(95);

bool owns_engine(const lifecycle::Machine& machine, ActivityId activity) {
  return machine.owner() != nullptr && machine.owner()->id == activity;
}

}  // namespace

void Runtime::activity_created(ActivityId activity, std::string saved_state) {
  const auto admit = [&] {
    activities_.try_emplace(activity);
    if (!machine_.wanted) game_.saved_state().bring(std::move(saved_state));
  };
  retry_allocation([&] { (void)dispatch(Event::ActivityCreated, activity, admit); });
}

void Runtime::window_created(ActivityId activity, std::shared_ptr<rhi::Window> window) {
  const Size size = window->size();
  const auto keep = [&] {
    const auto found = activities_.find(activity);
    if (found != activities_.end()) found->second.window.swap(window);
  };
  retry_allocation([&] {
    (void)dispatch(Event::WindowCreated, activity, keep,
                   fmt::format(" size={}x{}", size.width, size.height));
  });
}

void Runtime::window_destroyed(ActivityId activity) {
  const auto drop = [&] {
    const auto found = activities_.find(activity);
    if (found != activities_.end()) found->second.window = nullptr;
  };
  retry_allocation([&] { (void)dispatch(Event::WindowDestroyed, activity, drop); });
  await_window_release();
}

void Runtime::redraw_needed(ActivityId activity) {
  const std::uint32_t before = views_.draw_serial(kMainView);
  (void)send(Event::RedrawNeeded, activity);
  std::unique_lock lock(mutex_);
  const bool will_draw =
      machine_.wanted && machine_.window() == activity && machine_.owner()->started;
  lock.unlock();
  if (will_draw && !manual_) views_.await_frame(kMainView, before, kCallbackWait);
}

std::string Runtime::save_state(ActivityId activity) {
  (void)send(Event::ActivitySaved, activity);
  SavedState& saved = game_.saved_state();
  const std::uint64_t ticket = saved.ask();
  std::unique_lock lock(mutex_);
  const bool asks = machine_.phase == lifecycle::Phase::Live;
  if (asks) session_->save_state(ticket);
  lock.unlock();
  if (asks && !manual_ && !saved.await(ticket, kCallbackWait)) {
    report_stall(stalls_.describe("save state", Role::Game, kCallbackWait));
  }
  return retry_allocation([&] { return saved.snapshot(); });
}

void Runtime::activity_resized(ActivityId activity, Size size, const Display& display) {
  retry_allocation([&] {
    if (size != Size{}) {
      log_.info(fmt::format("lifecycle: window_resized activity={} size={}x{}", activity,
                            size.width, size.height));
    }
    const std::lock_guard lock(mutex_);
    const auto found = activities_.find(activity);
    if (found != activities_.end()) found->second.display = display;
    if (owns_engine(machine_, activity)) (void)views_.resize(kMainView, size, display);
  });
}

void Runtime::activity_input(ActivityId activity, const Input& input) {
  const std::lock_guard lock(mutex_);
  if (!owns_engine(machine_, activity)) return;
  retry_allocation([&] { session_->push_input(kMainView, input); });
}

void Runtime::activity_input(ActivityId activity, const Mouse& mouse) {
  const std::lock_guard lock(mutex_);
  if (!owns_engine(machine_, activity)) return;
  retry_allocation([&] { session_->push_input(kMainView, mouse); });
}

}  // namespace reprise
