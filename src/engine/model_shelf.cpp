#include "engine/model_shelf.h"

namespace reprise {

std::shared_ptr<const Model> ModelShelf::find(const std::shared_ptr<const Mount>& mount,
                                              const std::string& path) {
  const std::lock_guard lock(mutex_);
  std::erase_if(entries_, [](const Entry& entry) { return entry.model.expired(); });
  for (const Entry& entry : entries_) {
    if (entry.path == path && entry.mount.lock() == mount) return entry.model.lock();
  }
  return nullptr;
}

void ModelShelf::add(const std::shared_ptr<const Mount>& mount, std::string path,
                     const std::shared_ptr<const Model>& model) {
  const std::lock_guard lock(mutex_);
  entries_.push_back({mount, std::move(path), model, memory_of(*model)});
}

ModelMemory ModelShelf::memory() {
  const std::lock_guard lock(mutex_);
  ModelMemory total;
  for (const Entry& entry : entries_) {
    if (entry.model.expired()) continue;
    total.heap += entry.memory.heap;
    total.mapped += entry.memory.mapped;
  }
  return total;
}

}  // namespace reprise
