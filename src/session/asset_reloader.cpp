#include "session/asset_reloader.h"

#include <algorithm>
#include <utility>

#include "scene/replace_model.h"

namespace reprise {

AssetReloader::AssetReloader(ModelLoader& loader, FrameLoop& frames, const SessionViews& views,
                             Log log)
    : loader_(loader), frames_(frames), views_(views), log_(std::move(log)) {
  frames_.amend_scenes([this](Scene& scene) { amend(scene); });
}

// The registry shares what it loads, so several versions of one file cost one load.
void AssetReloader::reload_stale() {
  for (const ModelRegistry::Origin& origin : loader_.find_stale()) {
    const Content::Kind kind = origin.content.kind;
    if (kind != Content::Kind::Model && kind != Content::Kind::Environment) continue;
    const Key old = origin.model;
    const std::uint64_t attempt = ++replacements_[old].attempt;
    loader_.load({.mount = origin.mount, .path = origin.path, .content = origin.content},
                 [this, old, attempt](ModelLoader::Loaded loaded) {
                   frames_.preload(std::move(loaded),
                                   [this, old, attempt](ModelLoader::Loaded ready) {
                                     finish(old, attempt, std::move(ready));
                                   });
                 });
  }
}

void AssetReloader::finish(const Key& old, std::uint64_t attempt, ModelLoader::Loaded loaded) {
  const auto found = replacements_.find(old);
  if (found == replacements_.end() || found->second.attempt != attempt) return;
  Replacement& replacement = found->second;
  if (!loaded) {
    const std::string& cause = loaded.error().message;
    const auto is_known = [&](const auto& it) { return it.second.complaint == cause; };
    if (std::ranges::none_of(replacements_, is_known)) log_.warning(cause + "; the old one stays");
    replacement.complaint = cause;
    return;
  }
  replacement.complaint.clear();
  if (*loaded == replacement.fresh || *loaded == old.lock()) return;
  replacement.fresh = *std::move(loaded);
  for (const auto& view : views_.all()) amend(view->scene());
}

void AssetReloader::amend(Scene& scene) {
  std::erase_if(replacements_, [](const auto& it) { return it.first.expired(); });
  for (const auto& [key, replacement] : replacements_) {
    const std::shared_ptr<const Model> old = key.lock();
    if (old && replacement.fresh) replace_model(scene, *old, replacement.fresh);
  }
}

}  // namespace reprise
