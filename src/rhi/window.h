#pragma once

#include "reprise/size.h"

namespace reprise::rhi {

// A host's window. Holding it keeps the native pointer valid, but not usable.
// Thread: the RHI role while it holds the lease, and the host's own call that hands it over.
class Window {
 public:
  virtual ~Window() = default;

  // An ANativeWindow or an X11 window. Null draws off screen.
  virtual void* native() const = 0;
  // Polled for each frame, because Android may resize without a callback. Zero if abandoned.
  virtual Size size() const = 0;
  // From the host's own call, for a window that cannot tell its size by itself.
  virtual void set_size(Size /*size*/) {}
  // Tells the system how often frames will come, so that it can choose the display's rate.
  virtual void set_frame_rate(float /*hertz*/) {}
};

}  // namespace reprise::rhi
