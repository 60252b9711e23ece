#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <utility>
#include <vector>

#include "reprise/files.h"
#include "scene/blob_pool.h"
#include "scene/load_model.h"

namespace reprise {

// Shares the models that are in use, and keeps none of them alive. A model is the same while its
// mount, its path and every file that it read are. Thread: one loads; any may ask for the memory.
class ModelRegistry {
 public:
  using Loaded = Result<std::shared_ptr<const Model>>;

  // Blocks, as load_model does.
  Loaded find_or_load(const std::shared_ptr<const Mount>& mount, const std::string& path,
                      LoadOptions options);
  ModelMemory memory();

  struct Origin {
    std::shared_ptr<const Model> model;
    std::shared_ptr<const Mount> mount;
    std::string path;
    Content content;
  };
  // The models in use that would now load differently. Any thread.
  std::vector<Origin> find_stale();

 private:
  struct Entry {
    std::weak_ptr<const Mount> mount;
    std::map<std::string, std::string> stamps;  // By path.
    std::weak_ptr<const Model> model;
    ModelMemory memory;
    Content content;
  };

  BlobPool pool_;
  std::mutex mutex_;  // The thread that loads reads without it.
  std::multimap<std::pair<const Mount*, std::string>, Entry> entries_;
  std::size_t next_sweep_ = 0;
};

}  // namespace reprise
