#include "desktop/plain_window.h"
#include "desktop/screen.h"
#include "engine/timer_pump.h"

namespace reprise::desktop {
namespace {

class HeadlessScreen final : public Screen {
 public:
  Result<> open(Runtime& runtime, const std::string& /*title*/, Size size) override {
    runtime_ = &runtime;
    window_ = std::make_shared<PlainWindow>(size);
    return runtime.attach(kMainView, window_);
  }

  void resize(Size size) override {
    window_->set_size(size);
    (void)runtime_->resize(kMainView, size, {});
  }

  Size size() const override { return window_->size(); }
  void wait(std::optional<Clock::time_point> deadline) override { sleeper_->wait(deadline); }
  void wake() override { sleeper_->wake(); }

 private:
  Runtime* runtime_ = nullptr;
  std::shared_ptr<PlainWindow> window_;
  std::unique_ptr<EventPump> sleeper_ = make_timer_pump();
};

}  // namespace

std::unique_ptr<Screen> make_headless_screen() { return std::make_unique<HeadlessScreen>(); }

}  // namespace reprise::desktop
