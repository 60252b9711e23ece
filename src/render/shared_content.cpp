#include "render/shared_content.h"

#include <mutex>
#include <optional>
#include <utility>

namespace reprise::render {

class EqualBlobs final : public BlobSource {
 public:
  // False if it has that owner already.
  bool add(const void* owner, const Blob& blob) {
    const std::lock_guard lock(mutex_);
    return blobs_.try_emplace(owner, blob).second;
  }

  void remove(const void* owner) {
    const std::lock_guard lock(mutex_);
    blobs_.erase(owner);
  }

  Result<Bytes> read(std::uint64_t offset, std::size_t count) const override {
    const void* owner = nullptr;
    Result<Bytes> bytes = Bytes();
    while (const std::optional<Blob> blob = after(owner)) {
      bytes = blob->slice(offset, count).read();
      if (bytes) break;
    }
    return bytes;
  }

 private:
  // Moves `owner` on to the next. Reading may take long, so it happens without the lock.
  std::optional<Blob> after(const void*& owner) const {
    const std::lock_guard lock(mutex_);
    const auto next = blobs_.upper_bound(owner);
    if (next == blobs_.end()) return std::nullopt;
    owner = next->first;
    return next->second;
  }

  mutable std::mutex mutex_;
  std::map<const void*, Blob> blobs_;  // Never empty: frames in flight outlive the last owner.
};

SharedContent::Entry& SharedContent::acquire(const void* owner, const ContentKey& key,
                                             const std::vector<Blob>& blobs) {
  const auto place = table_.try_emplace(key).first;
  auto& [entry, sources, owners] = place->second;
  bool is_new_owner = false;
  for (std::size_t i = 0; i < blobs.size(); ++i) {
    if (i == sources.size()) {
      entry.blobs.emplace_back(sources.emplace_back(std::make_shared<EqualBlobs>()), 0,
                               blobs[i].size());
    }
    is_new_owner = sources[i]->add(owner, blobs[i]);
  }
  if (is_new_owner) {
    owned_[owner].push_back(place);
    ++owners;
  }
  return entry;
}

std::vector<SharedContent::Entry> SharedContent::release(const void* owner) {
  std::vector<Entry> unused;
  for (const Table::iterator place : owned_[owner]) {
    auto& [entry, sources, owners] = place->second;
    if (--owners > 0) {
      for (const auto& source : sources) source->remove(owner);
    } else {
      unused.push_back(std::move(entry));
      table_.erase(place);
    }
  }
  owned_.erase(owner);
  return unused;
}

}  // namespace reprise::render
