#pragma once

#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "reprise/files.h"
#include "scene/load_model.h"

namespace reprise {

// Knows the loaded models that are still in use, and keeps none of them alive. Thread: any.
class ModelShelf {
 public:
  std::shared_ptr<const Model> find(const std::shared_ptr<const Mount>& mount,
                                    const std::string& path);
  void add(const std::shared_ptr<const Mount>& mount, std::string path,
           const std::shared_ptr<const Model>& model);
  ModelMemory memory();

 private:
  struct Entry {
    std::weak_ptr<const Mount> mount;
    std::string path;
    std::weak_ptr<const Model> model;
    ModelMemory memory;
  };

  std::mutex mutex_;
  std::vector<Entry> entries_;
};

}  // namespace reprise
