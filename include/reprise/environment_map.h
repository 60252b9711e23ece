#pragma once

#include <memory>

#include "reprise/bytes.h"
#include "reprise/export.h"
#include "reprise/result.h"

namespace reprise {

class Model;

// The light that comes from every direction, filtered for roughness. Immutable. Thread: any.
class REPRISE_API EnvironmentMap {
 public:
  // From the bytes of a Radiance .hdr panorama, whose middle is +X. Filtering takes a good part of
  // a second: Engine::load_environment does it off the thread, and keeps the result on disk.
  static Result<std::shared_ptr<const EnvironmentMap>> load(const Bytes& file);

 private:
  friend struct EnvironmentAccess;
  explicit EnvironmentMap(std::shared_ptr<const Model> model);

  std::shared_ptr<const Model> model_;
};

}  // namespace reprise
