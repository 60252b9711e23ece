#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>

#include "reprise/bytes.h"
#include "reprise/files.h"
#include "scene/job.h"

namespace reprise {

// Files named by key, within a total size. Threads and processes may share the folder: a file is
// only ever renamed into place or unlinked, so one that is open stays whole. Other files are left
// alone.
class CacheFolder {
 public:
  CacheFolder(std::string path, std::uint64_t limit_bytes)
      : path_(std::move(path)), limit_bytes_(limit_bytes) {}

  // Also marks the file as just used.
  Result<std::shared_ptr<File>> open(std::uint64_t key) const;
  // Makes room first, by removing the files whose size times their time unused is greatest.
  Result<> store(const Job& job, std::uint64_t key, std::span<const Bytes> pieces) const;

 private:
  std::string file_path(std::uint64_t key) const;

  std::string path_;
  std::uint64_t limit_bytes_;
};

}  // namespace reprise
