#pragma once

#include <string>
#include <string_view>

#include "reprise/files.h"

namespace reprise {

// A mount whose files may be rewritten while the engine runs. Views share a model only as long as
// its file keeps its stamp. Thread: any.
class StampedMount : public Mount {
 public:
  virtual std::string stamp(std::string_view path) const = 0;
};

}  // namespace reprise
