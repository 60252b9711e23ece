#include "engine/event_role.h"

namespace reprise {

void EventRole::post(Mailbox::Task task) {
  tasks_.post(Role::Event, std::move(task));
  wake();
}

void EventRole::post_presented(const PresentedFrame& frame) {
  constexpr std::size_t kFirstCapacity = 32;
  {
    const std::lock_guard lock(mutex_);
    presented_.reserve(kFirstCapacity);
    presented_.push_back(frame);
  }
  post([this] {
    std::unique_lock lock(mutex_);
    const PresentedFrame oldest = presented_.front();
    presented_.erase(presented_.begin());
    lock.unlock();
    host_.presented(oldest);
  });
}

void EventRole::request_vsync() {
  vsync_wanted_ = true;
  wake();
}

void EventRole::wake() {
  const std::lock_guard lock(mutex_);
  if (pump_) pump_->wake();
}

void EventRole::set_pump(std::unique_ptr<EventPump> pump) {
  const std::lock_guard lock(mutex_);
  pump_.swap(pump);
}

std::optional<Clock::time_point> EventRole::sleep(std::optional<Clock::time_point> deadline) {
  if (vsync_wanted_.exchange(false)) pump_->request_vsync();
  return pump_->wait(deadline);
}

}  // namespace reprise
