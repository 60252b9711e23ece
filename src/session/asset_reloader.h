#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>

#include "reprise/log.h"
#include "session/frame_loop.h"
#include "session/model_loader.h"

namespace reprise {

// Loads a model or an environment again when its files have changed, and shows the result wherever
// the old one is used, now or later. Thread: the Game role. Lifetime: until the loader has stopped.
class AssetReloader {
 public:
  AssetReloader(ModelLoader& loader, FrameLoop& frames, const SessionViews& views, Log log);

  void reload_stale();

 private:
  struct Replacement {
    std::shared_ptr<const Model> fresh;
    std::uint64_t attempt = 0;  // The last one begun; an earlier one's result is dropped.
    std::string complaint;      // The last one logged.
  };
  using Key = std::weak_ptr<const Model>;

  void finish(const Key& old, std::uint64_t attempt, ModelLoader::Loaded loaded);
  void amend(Scene& scene);

  ModelLoader& loader_;
  FrameLoop& frames_;
  const SessionViews& views_;
  const Log log_;
  std::map<Key, Replacement, std::owner_less<>> replacements_;
};

}  // namespace reprise
