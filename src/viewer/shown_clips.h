#pragma once

#include <map>
#include <string>

#include "host/reconciler.h"

namespace reprise {

// Makes one copy's clips match its description, and tells the host when they end or come round.
// Thread: the Game role.
class ShownClips {
 public:
  ShownClips(ViewId model, RequestId request, Node copy)
      : model_(model), request_(request), copy_(copy) {}

  // False while a clip waits for its file.
  bool follow(DescribedView& view, const std::map<std::string, Playback>& wanted);
  void advance(DescribedView& view);
  void describe(DescribedView& view, PlayStatus& status) const;
  // A clip that has played to its end has left a still scene, which a reenter must bring back.
  void hold_last_poses(DescribedView& view) const;

 private:
  struct Layer {
    Playback playback;
    RequestId source_request = 0;
    std::uint32_t loops = 0;  // As the host has heard, like the next.
    bool ended = false;
  };

  void begin(DescribedView& view, const std::string& name, Playback wanted,
             const LoadedModel* source);
  Result<> play(Scene& scene, const std::string& layer, const Playback& playback,
                const LoadedModel* source) const;
  void catch_up(const Scene& scene, const std::string& name, Layer& layer) const;

  ViewId model_;
  RequestId request_;
  Node copy_;
  std::map<std::string, Layer> layers_;
};

}  // namespace reprise
