#pragma once

#include <map>
#include <optional>
#include <vector>

#include "host/reconciler.h"
#include "viewer/shown_model.h"

namespace reprise {

// Puts each of a view's models in its place in the scene. Thread: the Game role.
class ModelSet {
 public:
  void follow(DescribedView& view);
  // Tells the host of the clips' events.
  void advance(DescribedView& view);
  // Gives the host what has changed. `sound` is the view's, and lacks the clip.
  void note_status(DescribedView& view, const PlayStatus& sound);
  void locate_anchors(DescribedView& view, std::vector<ViewEvent>& anchors) const;
  void hold_last_poses(DescribedView& view);
  // The view's own, or null.
  const ShownModel* own(const DescribedView& view) const;

 private:
  struct Entry {
    std::optional<ShownModel> shown;
    std::optional<Placement> placement;  // As it stands, on `body`.
    std::optional<Placement> refused;    // And that has been reported, for `request` on `body`.
    RequestId request = 0;
    Node body;
    PlayStatus status;
  };

  static void spawn(DescribedView& view, const LoadedModel& model, Entry& entry);
  static void place(DescribedView& view, const LoadedModel& model, Entry& entry);

  std::map<ViewId, Entry> entries_;
  Node undressed_;  // The view's own model, while it is hidden for want of what it is to wear.
};

}  // namespace reprise
