#pragma once

#include <atomic>

#include "rhi/window.h"

namespace reprise {

// A window whose size its host keeps: an X11 window by its id or, with none, one off screen.
// Thread: any.
class PlainWindow final : public rhi::Window {
 public:
  explicit PlainWindow(Size size, void* native = nullptr) : size_(size), native_(native) {}

  void* native() const override { return native_; }
  Size size() const override { return size_; }
  void set_size(Size size) override { size_ = size; }

 private:
  alignas(8) std::atomic<Size> size_;
  void* const native_;
};

}  // namespace reprise
