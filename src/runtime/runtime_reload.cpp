// Apart, so that only a host that watches files links the reloader.
#include <utility>

#include "runtime/runtime.h"
#include "session/asset_reloader.h"
#include "session/session.h"

namespace reprise {

void Runtime::files_changed(std::vector<std::string> paths) {
  const std::lock_guard lock(mutex_);
  if (!check_takes_tasks()) return;
  session_->post(Role::Game, [this, &session = *session_, changed = std::move(paths)] {
    std::shared_ptr<AssetReloader>& reloader = session.reloader();
    if (!reloader) {
      reloader = std::make_shared<AssetReloader>(session.loader(), session.frames(),
                                                 session.views(), log_);
    }
    reloader->reload_stale();
    for (const std::string& path : changed) game_.call([&](App& app) { app.file_changed(path); });
    if (!changed.empty()) session.frames().request_tick();
  });
}

}  // namespace reprise
