#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "reprise/files.h"
#include "scene/job.h"

namespace reprise {

// XXH3, which runs at the speed of memory. It detects accidents, not forgeries.
std::uint64_t content_hash(std::span<const std::byte> bytes, std::uint64_t seed = 0);

// Hashes ranges of a file through a small window. Ranges in rising order cost the fewest reads.
class FileHasher {
 public:
  FileHasher(const Job& job, const File& file) : job_(job), file_(file) {}

  // The content_hash of a range inside the file. `copy` is empty, or takes the range's bytes.
  Result<std::uint64_t> hash(std::uint64_t offset, std::uint64_t count, std::uint64_t seed = 0,
                             std::span<std::byte> copy = {});

 private:
  const Job& job_;
  const File& file_;
  std::vector<std::byte> window_;
  std::uint64_t window_start_ = 0;
};

}  // namespace reprise
