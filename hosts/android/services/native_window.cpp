#include "android/services/native_window.h"

#include <android/native_window.h>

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

 private:
  ANativeWindow* window_;
};

}  // namespace

std::shared_ptr<rhi::Window> wrap_window(ANativeWindow* window) {
  return std::make_shared<NativeWindow>(window);
}

}  // namespace reprise::android
