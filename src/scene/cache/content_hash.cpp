#include "scene/cache/content_hash.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <algorithm>

#include "files/read_bytes.h"

namespace reprise {

std::uint64_t content_hash(std::span<const std::byte> bytes, std::uint64_t seed) {
  return XXH3_64bits_withSeed(bytes.data(), bytes.size(), seed);
}

Result<std::uint64_t> FileHasher::hash(std::uint64_t offset, std::uint64_t count,
                                       std::uint64_t seed, std::span<std::byte> copy) {
  constexpr std::uint64_t kWindowBytes = 120U << 10U;  // Stays in the processor's cache.
  XXH3_state_t state{};
  XXH3_64bits_reset_withSeed(&state, seed);
  for (std::uint64_t done = 0; done < count;) {
    const std::uint64_t at = offset + done;
    if (at < window_start_ || at >= window_start_ + window_.size()) {
      job_.check_cancelled();
      window_start_ = at;
      window_.resize(std::min(kWindowBytes, file_.size() - at));
      if (const Result<> read = read_exactly(file_, at, window_); !read) {
        window_.clear();
        return read.error();
      }
    }
    std::span<const std::byte> part = std::span(window_).subspan(at - window_start_);
    part = part.first(std::min<std::uint64_t>(part.size(), count - done));
    XXH3_64bits_update(&state, part.data(), part.size());
    if (!copy.empty()) std::copy(part.begin(), part.end(), copy.subspan(done).begin());
    done += part.size();
  }
  return XXH3_64bits_digest(&state);
}

}  // namespace reprise
