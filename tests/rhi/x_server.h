#pragma once

#include <xcb/xcb.h>

#include <string>

#include "reprise/image.h"
#include "support/process.h"

namespace reprise::test {

// A new Xvfb, and a client of it that plays the host.
class XServer {
 public:
  XServer();
  ~XServer();
  XServer(const XServer&) = delete;
  XServer& operator=(const XServer&) = delete;

  const std::string& name() const { return name_; }
  // Each waits for the server. A window is placed `column` times 32 pixels from the left.
  void* create_window(Size size, int column = 0);
  void resize(void* window, Size size);
  void destroy(void* window);
  // What the server shows, as opaque pixels.
  Image grab(void* window, Size size);

 private:
  Process server_;
  std::string name_;
  xcb_connection_t* connection_;
};

}  // namespace reprise::test
