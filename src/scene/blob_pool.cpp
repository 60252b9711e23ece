#include "scene/blob_pool.h"

#include <utility>

#include "scene/cache/content_hash.h"

namespace reprise {
namespace {

// Once for each piece of data in memory, however many primitives have it.
template <class Change>
void replace_blobs(ModelData& model, const Change& change) {
  std::map<Blob::Identity, std::pair<Blob, Blob>> done;  // The old one keeps its address taken.
  for_each_blob(model, [&](Blob& blob) {
    if (blob.empty() || !blob.in_memory()) return;
    const auto [entry, is_new] = done.try_emplace(blob.identity());
    if (is_new) entry->second = {blob, change(blob)};
    blob = entry->second.second;
  });
}

}  // namespace

void hash_blobs(const Job& job, ModelData& model) {
  replace_blobs(model, [&](const Blob& blob) {
    job.check_cancelled();
    return blob.hash() != 0 ? blob : blob.with_hash(content_hash(blob.bytes().span()));
  });
}

void BlobPool::share(ModelData& model) {
  replace_blobs(model, [this](const Blob& blob) {
    std::shared_ptr<const Bytes> held;
    const std::lock_guard lock(mutex_);
    for (auto [it, end] = known_.equal_range(blob.hash()); it != end && !held; ++it) {
      held = it->second.lock();
      if (held && held->text() != blob.bytes().text()) held = nullptr;
    }
    if (!held) {
      if (known_.size() >= next_sweep_) {
        std::erase_if(known_, [](const auto& entry) { return entry.second.expired(); });
        next_sweep_ = known_.size() + known_.size() / 16;
      }
      held = std::make_shared<const Bytes>(blob.bytes());
      known_.emplace(blob.hash(), held);
    }
    return Blob(Bytes(held->span(), held)).with_hash(blob.hash());
  });
  model.is_pooled = true;
}

std::uint64_t BlobPool::bytes() const {
  const std::lock_guard lock(mutex_);
  std::uint64_t total = 0;
  for (const auto& [hash, known] : known_) {
    if (const auto held = known.lock()) total += held->size();
  }
  return total;
}

}  // namespace reprise
