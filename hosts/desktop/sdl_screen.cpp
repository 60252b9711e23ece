#include <SDL.h>

#include <algorithm>

#include "desktop/screen.h"
#include "desktop/sdl_devices.h"
#include "host/plain_window.h"

// Last, since it brings X11's macros, such as None.
#include <SDL_syswm.h>

namespace reprise::desktop {
namespace {

using lifecycle::Event;

// Minimising takes the window from the engine, as leaving an app does on a phone.
class SdlScreen final : public Screen {
 public:
  ~SdlScreen() override {
    devices_.reset();
    if (window_ != nullptr) SDL_DestroyWindow(window_);
    SDL_QuitSubSystem(SDL_INIT_VIDEO);
  }

  Result<> open(Runtime& runtime, const std::string& title, Size size) override {
    window_ = SDL_CreateWindow(title.c_str(), SDL_WINDOWPOS_UNDEFINED, SDL_WINDOWPOS_UNDEFINED,
                               size.width, size.height, SDL_WINDOW_RESIZABLE);
    SDL_SysWMinfo info = {};
    SDL_VERSION(&info.version);
    if (window_ == nullptr || SDL_GetWindowWMInfo(window_, &info) == SDL_FALSE) {
      return Error{ErrorCode::Device, std::string("cannot open a window: ") + SDL_GetError()};
    }
    runtime_ = &runtime;
    lent_ = std::make_shared<PlainWindow>(size, reinterpret_cast<void*>(info.info.x11.window));
    follow_window();
    return {};
  }

  void resize(Size size) override {
    SDL_SetWindowSize(window_, size.width, size.height);
    follow_window();
  }

  Size size() const override { return lent_->size(); }

  void wait(std::optional<Clock::time_point> deadline) override {
    using std::chrono::milliseconds;
    int timeout_ms = -1;
    if (deadline) {
      const milliseconds left = std::chrono::ceil<milliseconds>(*deadline - Clock::now());
      timeout_ms = static_cast<int>(std::clamp<milliseconds::rep>(left.count(), 0, SDL_MAX_SINT32));
    }
    // The state alone would wait for a game that is stuck.
    devices_->update(runtime_ != nullptr && runtime_->state() == lifecycle::State::Active &&
                     (SDL_GetWindowFlags(window_) & SDL_WINDOW_MINIMIZED) == 0);
    SDL_Event event;
    if (SDL_WaitEventTimeout(&event, timeout_ms) == 0) return;
    do {
      handle(event);
    } while (SDL_PollEvent(&event) != 0);
  }

  void wake() override {
    SDL_Event event = {.type = SDL_USEREVENT};
    SDL_PushEvent(&event);
  }

  TextEditor& text() override { return *devices_; }
  bool closed() const override { return closed_; }
  SDL_Window* sdl_window() const override { return window_; }

 private:
  void handle(const SDL_Event& event) {
    if (event.type == SDL_QUIT) closed_ = true;
    devices_->handle(event);
    if (runtime_ == nullptr) return;
    if (event.type != SDL_WINDOWEVENT) return;
    follow_window();
    switch (event.window.event) {
      case SDL_WINDOWEVENT_FOCUS_GAINED:
        (void)runtime_->send(Event::HostFocusGained);
        break;
      case SDL_WINDOWEVENT_FOCUS_LOST:
        (void)runtime_->send(Event::HostFocusLost);
        break;
      case SDL_WINDOWEVENT_EXPOSED:
        (void)runtime_->views().redraw(kMainView);
        break;
      default:
        break;
    }
  }

  // The engine refuses a second attach or detach, so no flag of ours can disagree with it.
  void follow_window() {
    Size size;
    SDL_GetWindowSize(window_, &size.width, &size.height);
    lent_->set_size(size);
    (void)runtime_->views().resize(kMainView, size, {});
    if ((SDL_GetWindowFlags(window_) & (SDL_WINDOW_MINIMIZED | SDL_WINDOW_HIDDEN)) != 0) {
      (void)runtime_->detach(kMainView);
    } else {
      (void)runtime_->attach(kMainView, lent_);
    }
  }

  SdlDevices::Sinks sinks() {
    const auto send = [this](const auto& event) {
      if (runtime_ != nullptr) (void)runtime_->input(kMainView, event);
    };
    const auto changed = [this] {
      if (runtime_ != nullptr) runtime_->gamepads_changed();
    };
    return {send, send, changed, [this] { wake(); }};
  }

  Runtime* runtime_ = nullptr;
  std::unique_ptr<SdlDevices> devices_ = std::make_unique<SdlDevices>(sinks());
  SDL_Window* window_ = nullptr;
  std::shared_ptr<PlainWindow> lent_;
  bool closed_ = false;
};

}  // namespace

Result<std::unique_ptr<Screen>> make_sdl_screen() {
  SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
  // The GPU platform draws to X11 windows; Wayland desktops have them through Xwayland.
  SDL_SetHintWithPriority(SDL_HINT_VIDEODRIVER, "x11", SDL_HINT_OVERRIDE);
  if (SDL_InitSubSystem(SDL_INIT_VIDEO) != 0) {
    return Error{ErrorCode::Device, std::string("there is no display (") + SDL_GetError() +
                                        "); set DISPLAY, or use --headless"};
  }
  return std::unique_ptr<Screen>(std::make_unique<SdlScreen>());
}

}  // namespace reprise::desktop
