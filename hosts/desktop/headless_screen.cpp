#include "desktop/screen.h"
#include "host/event_pump.h"
#include "host/plain_window.h"

namespace reprise::desktop {
namespace {

class HeadlessScreen final : public Screen {
 public:
  Result<> open(Runtime& runtime, const std::string& /*title*/, Size size) override {
    runtime_ = &runtime;
    window_ = std::make_shared<PlainWindow>(size);
    return runtime.attach(kMainView, window_);
  }

  void resize(Size size) override { (void)runtime_->views().resize(kMainView, size, {}); }

  Size size() const override { return window_->size(); }
  void wait(std::optional<Clock::time_point> deadline) override { sleeper_->wait(deadline); }
  void wake() override { sleeper_->wake(); }
  TextEditor& text() override { return text_; }

 private:
  TextEditor text_;
  Runtime* runtime_ = nullptr;
  std::shared_ptr<PlainWindow> window_;
  std::unique_ptr<EventPump> sleeper_ = make_timer_pump();
};

}  // namespace

std::unique_ptr<Screen> make_headless_screen() { return std::make_unique<HeadlessScreen>(); }

}  // namespace reprise::desktop
