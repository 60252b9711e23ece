#include "runtime/event_loop.h"

namespace reprise {

EventLoop::EventLoop(EngineListener& listener, const Log& log)
    : listener_(listener), tasks_([log](const Error& error) { log.error(error.message); }) {
  constexpr std::size_t kFirstCapacity = 32;
  presented_.reserve(kFirstCapacity);
}

void EventLoop::tell_presented(const PresentedFrame& frame) noexcept {
  {
    const std::lock_guard lock(mutex_);
    retry_allocation([&] { presented_.push_back(frame); });
  }
  post([this] {
    std::unique_lock lock(mutex_);
    const PresentedFrame oldest = presented_.front();
    presented_.erase(presented_.begin());
    lock.unlock();
    listener_.presented(oldest);
  });
}

void EventLoop::request_vsync() {
  vsync_wanted_ = true;
  wake();
}

void EventLoop::wake() {
  const std::lock_guard lock(mutex_);
  if (pump_) pump_->wake();
}

void EventLoop::set_pump(std::unique_ptr<EventPump> pump) {
  const std::lock_guard lock(mutex_);
  pump_.swap(pump);
}

std::optional<Refresh> EventLoop::sleep(std::optional<Clock::time_point> deadline) {
  if (vsync_wanted_.exchange(false)) {
    vsync_owed_ = true;
    pump_->request_vsync();
  }
  const std::optional<Clock::time_point> time = pump_->wait(deadline);
  if (!time) return std::nullopt;
  if (measuring_from_) refreshes_.add(*time - *std::exchange(measuring_from_, std::nullopt));
  if (!std::exchange(vsync_owed_, false)) return std::nullopt;
  // A slow game asks for too few refreshes to measure the period by.
  measuring_from_ = time;
  pump_->request_vsync();
  return Refresh{*time, refreshes_.period()};
}

}  // namespace reprise
