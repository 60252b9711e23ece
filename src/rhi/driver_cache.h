#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace reprise::rhi {

// Keeps what a driver has compiled, in the folder "gpu" of a cache folder. Drivers trust these
// bytes, so each file carries a checksum. No failure is reported: it costs time only.
class DriverCache {
 public:
  // An empty `cache_dir` keeps nothing.
  explicit DriverCache(const std::string& cache_dir);

  bool enabled() const { return !folder_.empty(); }
  // Empty if it is missing or damaged.
  std::string load(std::uint64_t key) const;
  void store(std::uint64_t key, std::string_view bytes) const;

 private:
  std::string path(std::uint64_t key) const;
  void empty_if_crowded() const;

  std::string folder_;
};

std::uint64_t hash_bytes(std::string_view bytes, std::uint64_t seed = 0);

}  // namespace reprise::rhi
