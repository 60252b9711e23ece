#pragma once

#include <string>

#include "reprise/size.h"
#include "support/process.h"

namespace reprise::test {

// A private X server, ready once this is constructed.
class Xvfb {
 public:
  explicit Xvfb(Size screen = {640, 480});
  ~Xvfb() { server_.terminate(); }
  Xvfb(const Xvfb&) = delete;
  Xvfb& operator=(const Xvfb&) = delete;

  // The value for DISPLAY.
  const std::string& display() const { return display_; }

 private:
  Process server_;
  std::string display_;
};

}  // namespace reprise::test
