#pragma once

#include "scene/snapshot.h"

namespace reprise::render {

// How large a snapshot's items appear. Thread: the Render role.
class Magnification {
 public:
  // With `strict` it errs on no side but the sharp one, for any triangle and any pixel.
  Magnification(const Snapshot& snapshot, bool strict);

  // The most pixels that a unit of the mesh's own space covers. An item that is out of view counts
  // as if the camera had turned to it. It may be infinite.
  float pixels_per_unit(const DrawItem& item) const;

 private:
  float stretch_of(const DrawItem& item) const;

  const Snapshot& snapshot_;
  bool strict_;
  float pixels_at_unit_depth_;
  float corner_cosine_;  // Of the angle between the view's centre and its corner.
};

// How many texels of its first level lie along a unit of the coordinates, at the least.
float texels_per_uv(const Texture& texture, const UvTransform& transform);

}  // namespace reprise::render
