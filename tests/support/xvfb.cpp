#include "support/xvfb.h"

#include <stdexcept>

#include "support/eventually.h"

namespace reprise::test {

Xvfb::Xvfb(Size screen)
    : server_({"Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0",
               std::to_string(screen.width) + "x" + std::to_string(screen.height) + "x24"}) {
  if (!eventually([this] { return server_.out().ends_with('\n'); })) {
    throw std::runtime_error("Xvfb did not start: " + server_.err());
  }
  display_ = ":" + server_.out();
  display_.pop_back();
}

}  // namespace reprise::test
