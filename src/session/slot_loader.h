#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "host/event_pump.h"
#include "host/reconciler.h"
#include "session/model_loader.h"
#include "session/view_source.h"

namespace reprise {

// Loads the model or package that one slot asks for, and tells the host how that goes. Thread: the
// Game role.
class SlotLoader {
 public:
  class Owner {
   public:
    // A load has begun, or has ended in whatever way.
    virtual void loading_changed(SlotLoader& slot) = 0;
    virtual void progressed(SlotLoader& slot) = 0;
    // Whether a model that has loaded may take the old one's place.
    virtual Result<> accept(const SlotLoader& slot, const Model& model) = 0;
    virtual void model_changed(SlotLoader& slot) = 0;
    // Null for a slot that takes no package.
    virtual Reconciler* package_runner(const SlotLoader& slot) const = 0;
    // As Reconciler::open_package.
    virtual Result<> open_package(const FoundPackage& package,
                                  const std::function<void()>& empty_scene) = 0;
    // `is_news` is false for a failure that has been told before.
    virtual void finished(SlotLoader& slot, const Result<>& result, bool is_news) = 0;

   protected:
    ~Owner() = default;
  };

  // `files` serves a source that has no mount.
  SlotLoader(ViewId id, Owner& owner, ViewSource& source, ModelLoader& loader,
             std::shared_ptr<const Mount> files)
      : id_(id), owner_(owner), source_(source), loader_(loader), files_(std::move(files)) {}
  ~SlotLoader() { loader_.cancel(loading_); }
  SlotLoader(const SlotLoader&) = delete;
  SlotLoader& operator=(const SlotLoader&) = delete;

  // Before App::start, which may yet mount what a model in the game's own files needs.
  void begin(const ModelSlot& slot);
  void follow(const ModelSlot& slot);
  void show(RequestId request, std::shared_ptr<const Model> model);
  // Lets the next `follow` try a load again that ran out of memory. False if there was none.
  bool forget_shortage();
  // When that is due.
  std::optional<Clock::time_point> retry_at() const;

  ViewId id() const { return id_; }
  const std::shared_ptr<const Model>& model() const { return model_; }
  RequestId shown() const { return shown_; }
  bool loading() const { return loading_ != 0; }
  float progress() const { return progress_; }

 private:
  const ModelDescription* model_to_show(const ModelSlot& slot) const;
  void cancel();
  void show_progress(float fraction);
  Result<ModelInfo> take(RequestId request, const std::shared_ptr<const Model>& model);
  Result<ModelInfo> take(const FoundPackage& package);
  void finish(ModelLoader::Loaded loaded, const FoundPackage& package);

  const ViewId id_;
  Owner& owner_;
  ViewSource& source_;
  ModelLoader& loader_;
  const std::shared_ptr<const Mount> files_;

  std::shared_ptr<const Model> model_;
  RequestId shown_ = 0;
  RequestId loading_ = 0;
  float progress_ = 0;
  std::vector<RequestId> failed_;  // These are not tried again before the next reenter,
  RequestId short_of_memory_ = 0;  // but for this one.
  Clock::time_point retry_at_;
  std::chrono::seconds retry_delay_{};
};

}  // namespace reprise
