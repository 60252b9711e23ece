#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <mutex>

#include "scene/job.h"
#include "scene/model_data.h"

namespace reprise {

// Gives each of a model's textures and meshes the hash by which the renderer shares it.
void hash_blobs(const Job& job, ModelData& model);

// Lets the models that are held in memory have one copy of what they have in common, and keeps
// none of it alive. Thread: any.
class BlobPool {
 public:
  // Of a model whose blobs have their hashes.
  void share(ModelData& model);
  // Of all that is still in use.
  std::uint64_t bytes() const;

 private:
  mutable std::mutex mutex_;
  std::multimap<std::uint64_t, std::weak_ptr<const Bytes>> known_;  // By hash.
  std::size_t next_sweep_ = 0;
};

}  // namespace reprise
