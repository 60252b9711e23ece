#include "engine/viewer/viewer_setup.h"

namespace reprise {

void ViewerSetups::add(ViewId view) {
  const std::lock_guard lock(mutex_);
  entries_.try_emplace(view);
}

void ViewerSetups::remove(ViewId view) {
  const std::lock_guard lock(mutex_);
  entries_.erase(view);
}

bool ViewerSetups::with(ViewId view, const std::function<void(Entry&)>& use) {
  const std::lock_guard lock(mutex_);
  const auto found = entries_.find(view);
  if (found == entries_.end()) return false;
  use(found->second);
  return true;
}

}  // namespace reprise
