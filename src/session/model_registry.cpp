#include "session/model_registry.h"

#include <algorithm>

namespace reprise {
namespace {

// Notes each file's stamp before it is opened, so that a change during the load also counts.
class RecordingMount final : public Mount {
 public:
  RecordingMount(const Mount& mount, std::map<std::string, std::string>& stamps)
      : mount_(mount), stamps_(stamps) {}

  Result<std::shared_ptr<File>> open(std::string_view path) const override {
    stamps_.try_emplace(std::string(path), stamp(path));
    return mount_.open(path);
  }
  std::string stamp(std::string_view path) const override { return mount_.stamp(path); }
  std::vector<std::string> names_in(std::string_view folder) const override {
    return mount_.names_in(folder);
  }

 private:
  const Mount& mount_;
  std::map<std::string, std::string>& stamps_;
};

}  // namespace

ModelRegistry::Loaded ModelRegistry::find_or_load(const std::shared_ptr<const Mount>& mount,
                                                  const std::string& path, LoadOptions options) {
  std::pair key(mount.get(), path);
  const auto is_current = [&](const auto& file) { return mount->stamp(file.first) == file.second; };
  for (auto [it, end] = entries_.equal_range(key); it != end; ++it) {
    const Entry& entry = it->second;
    std::shared_ptr<const Model> model = entry.model.lock();
    if (model && entry.content == options.content && !entry.mount.expired() &&
        std::ranges::all_of(entry.stamps, is_current)) {
      return model;
    }
  }

  Entry entry = {.mount = mount, .content = options.content};
  options.pool = &pool_;
  Loaded loaded = load_model(RecordingMount(*mount, entry.stamps), path, options);
  if (!loaded) return loaded;
  entry.model = *loaded;
  entry.memory = memory_of(**loaded);
  const std::lock_guard lock(mutex_);
  if (entries_.size() >= next_sweep_) {
    std::erase_if(entries_, [](const auto& it) { return it.second.model.expired(); });
    next_sweep_ = entries_.size() + entries_.size() / 16;
  }
  entries_.emplace(std::move(key), std::move(entry));
  return loaded;
}

std::vector<ModelRegistry::Origin> ModelRegistry::find_stale() {
  const std::lock_guard lock(mutex_);
  std::vector<Origin> stale;
  for (const auto& [key, entry] : entries_) {
    Origin origin = {entry.model.lock(), entry.mount.lock(), key.second, entry.content};
    const auto differs = [&](const auto& file) {
      return origin.mount->stamp(file.first) != file.second;
    };
    if (origin.model && origin.mount && std::ranges::any_of(entry.stamps, differs)) {
      stale.push_back(std::move(origin));
    }
  }
  return stale;
}

ModelMemory ModelRegistry::memory() {
  const std::lock_guard lock(mutex_);
  ModelMemory total{.heap = pool_.bytes()};
  for (const auto& [key, entry] : entries_) {
    if (entry.model.expired()) continue;
    total.heap += entry.memory.heap;
    total.mapped += entry.memory.mapped;
  }
  return total;
}

}  // namespace reprise
