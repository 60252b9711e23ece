#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/function_ref.h"
#include "host/view_description.h"
#include "reprise/view.h"

namespace reprise {

// One of a view's models, as far as it has loaded.
struct LoadedModel {
  ViewId id = 0;
  std::shared_ptr<const ViewDescription> description;
  std::shared_ptr<const Model> model;  // Null if there is none.
  RequestId request = 0;               // That brought it.
  bool loading = false;
};

struct FoundPackage {
  RequestId request = 0;
  ModelSource source;
  std::shared_ptr<const Mount> files;
};

// A view as a Reconciler has it. Thread and lifetime: those of the View.
class DescribedView {
 public:
  virtual ViewId id() const = 0;
  virtual Scene& scene() = 0;
  virtual Size size() const = 0;
  virtual bool is_shown() const = 0;
  // The view's own, and then those that were added.
  virtual std::span<const LoadedModel> models() const = 0;
  // A description may be newer than that list, and name a model that is yet to join it. If so, the
  // view is reconciled again.
  virtual bool is_coming(ViewId model) = 0;
  // The copy of the first, or null. The others are the reconciler's to spawn.
  virtual Node model() const = 0;
  // An environment or a texture that a description names. Null while it loads.
  virtual const Result<std::shared_ptr<const Model>>* file(RequestId request) const = 0;

  // Writes back what must outlast a quit, such as a gesture's effect. `change` runs under a lock,
  // on the newest description.
  virtual void amend(ViewId model, FunctionRef<void(ViewDescription&)> change) = 0;
  // Tells the host of a part that cannot be followed.
  virtual void report(ViewId model, const Error& error) = 0;
  virtual void tell(const ViewEvent& event) = 0;
  virtual void note(ViewId model, const PlayStatus& status) = 0;

 protected:
  ~DescribedView() = default;
};

// Reports a setting that has gone back to what it was, by the name or the path that was wrong.
inline void refuse(DescribedView& view, ViewId model, const Error& error, const std::string& name) {
  view.tell({.type = ViewEvent::Type::Refused, .model = model, .name = name});
  view.report(model, error);
}

// An App that follows the views' descriptions, as the viewer does. Thread: the Game role.
class Reconciler {
 public:
  // For a new view, and whenever a description, a model or is_shown has changed: before the next
  // frame.
  virtual void reconcile(DescribedView& view) = 0;
  // After each tick of a view that is shown, once its clips have moved on.
  virtual void advance(DescribedView& view, float seconds) = 0;
  // Whether it needs another tick, though its scene may be still.
  virtual bool is_busy(const DescribedView& view) const = 0;
  // Adds where each anchor is in a frame of the scene as it is now.
  virtual void locate_anchors(DescribedView& view, std::vector<ViewEvent>& anchors) = 0;

  // A package may stand in the place of a view's own model.

  // Its files, or null if the source is none. On the loader's thread.
  virtual Result<std::shared_ptr<const Mount>> find_package(const ModelSource& source) = 0;
  // Unless the package is a new version of the one that is there, it calls `empty_scene` first.
  virtual Result<> open_package(DescribedView& view, const FoundPackage& package,
                                const std::function<void()>& empty_scene) = 0;
  // Just before the scene is emptied, whatever it holds.
  virtual void stop_package(DescribedView& view) = 0;
  // Whether a package waits for what it asked for as it started.
  virtual bool is_loading(const DescribedView& view) const = 0;
  virtual void deliver(Addressee to, std::string_view message) = 0;

 protected:
  ~Reconciler() = default;
};

}  // namespace reprise
