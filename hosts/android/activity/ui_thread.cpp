#include "android/activity/ui_thread.h"

#include <android/looper.h>
#include <sys/eventfd.h>

#include <mutex>
#include <utility>
#include <vector>

#include "android/activity/activity_host.h"
#include "base/exceptions.h"

namespace reprise::android {
namespace {

class UiQueue {
 public:
  UiQueue() {
    const auto ready = [](int /*descriptor*/, int /*events*/, void* self) {
      static_cast<UiQueue*>(self)->run_pending();
      return 1;
    };
    ALooper_addFd(activity_host().ui_looper(), signal_, ALOOPER_POLL_CALLBACK, ALOOPER_EVENT_INPUT,
                  ready, this);
  }

  void post(std::function<void()> task) {
    const std::lock_guard lock(mutex_);
    tasks_.push_back(std::move(task));
    if (tasks_.size() == 1) eventfd_write(signal_, 1);
  }

 private:
  void run_pending() {
    std::unique_lock lock(mutex_);
    eventfd_t count = 0;
    eventfd_read(signal_, &count);
    const std::vector<std::function<void()>> tasks = std::exchange(tasks_, {});
    lock.unlock();
    for (const auto& task : tasks) {
      try {
        task();
      } catch (...) {
        logcat().error(current_error().message);
      }
    }
  }

  const int signal_ = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
  std::mutex mutex_;
  std::vector<std::function<void()>> tasks_;
};

}  // namespace

void post_to_ui_thread(std::function<void()> task) {
  static auto* const queue = new UiQueue;  // As the looper, it lasts as long as the process.
  queue->post(std::move(task));
}

}  // namespace reprise::android
