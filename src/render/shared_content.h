#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <memory>
#include <tuple>
#include <vector>

#include "base/blob.h"
#include "rhi/command_list.h"

namespace reprise::render {

// What a GPU resource is made from: data, by its hash or else its place, and how that is read.
using ContentKey = std::tuple<std::uint64_t, Blob::Identity, std::array<std::uint32_t, 7>>;

inline ContentKey content_key(const Blob& data, const std::array<std::uint32_t, 7>& reading) {
  return {data.hash(), data.hash() != 0 ? Blob::Identity({}, data.size()) : data.identity(),
          reading};
}

// Reads from whichever of its owners can, so that a recipe depends on no model that has gone, nor
// on one damaged cache entry. Thread: the Render role changes it, and any reads.
class EqualBlobs;

// One GPU resource for all the models that have the same content. Thread: the Render role.
class SharedContent {
 public:
  struct Entry {
    rhi::BufferHandle buffer;  // The caller makes one of these two, if both are null.
    rhi::TextureHandle texture;
    std::vector<Blob> blobs;  // For its recipe, in place of the owner's own.
  };

  Entry& acquire(const void* owner, const ContentKey& key, const std::vector<Blob>& blobs);
  // Gives the entries that have no other owner, for the caller to destroy.
  std::vector<Entry> release(const void* owner);

 private:
  struct Shared {
    Entry entry;
    std::vector<std::shared_ptr<EqualBlobs>> sources;
    std::size_t owners = 0;
  };
  using Table = std::map<ContentKey, Shared>;

  Table table_;
  std::map<const void*, std::vector<Table::iterator>> owned_;
};

}  // namespace reprise::render
