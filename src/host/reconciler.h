#pragma once

#include <functional>

#include "host/view_description.h"
#include "reprise/view.h"

namespace reprise {

// A view as a Reconciler has it. Thread and lifetime: those of the View.
class DescribedView {
 public:
  virtual ViewId id() const = 0;
  virtual Scene& scene() = 0;
  // The model in the scene, and the request that put it there. The node is null if there is none.
  virtual Node model() const = 0;
  virtual RequestId request() const = 0;
  // That of the description's file, or while that loads the one before. May be null.
  virtual const std::shared_ptr<const EnvironmentMap>& environment_map() const = 0;
  // Writes back what must outlast a quit, such as a gesture's effect. `change` runs under a lock,
  // on the newest description.
  virtual void amend(const std::function<void(ViewDescription&)>& change) = 0;
  // Tells the host of a part that cannot be followed.
  virtual void report(const Error& error) = 0;

 protected:
  ~DescribedView() = default;
};

// An App that follows the views' descriptions, as the viewer does. Thread: the Game role.
class Reconciler {
 public:
  // For a new view, and whenever its description or its model has changed: before the next frame.
  virtual void reconcile(DescribedView& view, const ViewDescription& description) = 0;

 protected:
  ~Reconciler() = default;
};

}  // namespace reprise
