#include "session/view_environment.h"

#include "scene/environment/environment_access.h"

namespace reprise {

void ViewEnvironment::follow(const EnvironmentFile& file) {
  if (file.request == followed_) return;
  cancel();
  if (!file.source) {
    shown_ = file;
    map_.reset();
  } else if (file.request != shown_.request) {
    loader_.load(file.request, *file.source, nullptr, [this, file](ModelLoader::Loaded loaded) {
      loading_ = false;
      if (!loaded) return finished_(loaded.error());
      map_ = EnvironmentAccess::wrap(*std::move(loaded));
      shown_ = file;
      finished_({});
    });
    loading_ = true;
  }
  followed_ = file.request;
}

void ViewEnvironment::fall_back(EnvironmentFile& file) const {
  if (file.request == followed_ && map_) file = shown_;
}

void ViewEnvironment::cancel() {
  if (std::exchange(loading_, false)) loader_.cancel(followed_);
}

}  // namespace reprise
