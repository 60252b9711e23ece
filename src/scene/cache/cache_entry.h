#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "reprise/files.h"
#include "scene/job.h"
#include "scene/model_data.h"

// The cache's file format: a header, a table that describes the model, then its bulk data.

namespace reprise {

// Change it with the format, the stored types, or what the importer makes of a file.
inline constexpr std::uint32_t kCacheVersion = 5;

struct SourceFile {
  std::string path;  // Relative to the model.
  std::uint64_t hash = 0;

  bool operator==(const SourceFile&) const = default;
};

struct CacheEntry {
  std::uint64_t key = 0;
  std::vector<SourceFile> sources;  // Beside the model's own file.
  ModelData model;
  std::uint64_t digest = 0;  // Set by decoding. Files with equal digests have equal bytes.
};

// The file's contents, in pieces that share the model's bulk data.
std::vector<Bytes> encode_cache_entry(const Job& job, const CacheEntry& entry);
// Empty for a file of another version, or one that is damaged. The model's blobs stay in `source`,
// which reads the same file. If that is null, they are read into memory.
std::optional<CacheEntry> decode_cache_entry(const Job& job, const File& file,
                                             std::shared_ptr<const BlobSource> source);

}  // namespace reprise
