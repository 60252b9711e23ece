#include "session/view_files.h"

namespace reprise {

ViewFiles::~ViewFiles() {
  for (const auto& [request, file] : files_) loader_.cancel(request);
}

void ViewFiles::follow(std::span<const LoadedModel> models) {
  for (auto& [request, file] : files_) file.wanted = false;
  for (const LoadedModel& model : models) {
    want(model.description->environment_file);
    const ModelSlot& slot = model.description->model;
    for (const auto& [key, file] : slot.loaded.textures) want(file);
    if (!slot.wanted || slot.wanted_failed) continue;
    for (const auto& [key, file] : slot.wanted->textures) want(file);
  }
  std::erase_if(files_, [this](const auto& entry) {
    if (!entry.second.wanted && !entry.second.result) {
      loader_.cancel(entry.first);
      --loading_;
    }
    return !entry.second.wanted;
  });
}

void ViewFiles::want(const FileSlot& slot) {
  want(slot.wanted);
  const ModelLoader::Loaded* loaded = find(slot.wanted.request);
  if (loaded != nullptr && !*loaded) want(slot.shown);
}

void ViewFiles::want(const FileRequest& file) {
  if (!file.source) return;
  const auto [entry, is_new] = files_.try_emplace(file.request);
  entry->second.wanted = true;
  if (!is_new) return;
  ++loading_;
  loader_.load(file.request, *file.source, nullptr, [this, entry](ModelLoader::Loaded loaded) {
    --loading_;
    entry->second.result = std::move(loaded);
    finished_();
  });
}

const ModelLoader::Loaded* ViewFiles::find(RequestId request) const {
  const auto found = files_.find(request);
  if (found == files_.end()) return nullptr;
  const std::optional<ModelLoader::Loaded>& result = found->second.result;
  return result ? &*result : nullptr;
}

}  // namespace reprise
