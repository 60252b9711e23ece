#pragma once

#include <functional>
#include <memory>
#include <utility>

#include "host/view_description.h"
#include "session/model_loader.h"

namespace reprise {

// Keeps a view's environment map equal to the file that its description names. The old map stays
// until the new one has loaded. Thread: the Game role.
class ViewEnvironment {
 public:
  // `finished` is told how each load has ended, unless it was overtaken.
  ViewEnvironment(ModelLoader& loader, std::function<void(const Result<>&)> finished)
      : loader_(loader), finished_(std::move(finished)) {}
  ~ViewEnvironment() { cancel(); }
  ViewEnvironment(const ViewEnvironment&) = delete;
  ViewEnvironment& operator=(const ViewEnvironment&) = delete;

  void follow(const EnvironmentFile& file);
  // If `file` is the one that failed and another is shown, makes it that one, so that a reenter
  // brings back the same picture. With no other, it stays, and each reenter tries it again.
  void fall_back(EnvironmentFile& file) const;

  bool loading() const { return loading_; }
  const std::shared_ptr<const EnvironmentMap>& map() const { return map_; }

 private:
  void cancel();

  ModelLoader& loader_;
  const std::function<void(const Result<>&)> finished_;
  RequestId followed_ = 0;
  bool loading_ = false;
  EnvironmentFile shown_;
  std::shared_ptr<const EnvironmentMap> map_;
};

}  // namespace reprise
