#include "android/services/native_window.h"

#include <android/native_window.h>

#include <cstdint>

#include "android/services/optional_symbol.h"

namespace reprise::android {
namespace {

class NativeWindow final : public rhi::Window {
 public:
  explicit NativeWindow(ANativeWindow* window) : window_(window) {
    ANativeWindow_acquire(window_);
    // A zero size keeps the buffers as large as the window, whatever it becomes.
    ANativeWindow_setBuffersGeometry(window_, 0, 0, WINDOW_FORMAT_RGBA_8888);
  }
  ~NativeWindow() override { ANativeWindow_release(window_); }

  void* native() const override { return window_; }

  Size size() const override {
    const Size size{ANativeWindow_getWidth(window_), ANativeWindow_getHeight(window_)};
    return size.width > 0 && size.height > 0 ? size : Size{};
  }

  // From API 30. It changes the display's mode only where that needs no black screen.
  void set_frame_rate(float hertz) override {
    constexpr std::int8_t kAnyRateWillDo = 0;  // Unlike a video's.
    using Set = std::int32_t(ANativeWindow*, float, std::int8_t);
    Set* set = optional_symbol<Set>("libnativewindow.so", "ANativeWindow_setFrameRate");
    if (set != nullptr) set(window_, hertz, kAnyRateWillDo);
  }

 private:
  ANativeWindow* window_;
};

}  // namespace

std::shared_ptr<rhi::Window> wrap_window(ANativeWindow* window) {
  return std::make_shared<NativeWindow>(window);
}

}  // namespace reprise::android
