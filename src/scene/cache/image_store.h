#pragma once

#include <atomic>
#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "scene/cache/cache_folder.h"
#include "scene/model_data.h"

namespace reprise {

// Serves the mip levels of an engine's large PNG, JPEG and WebP textures, and keeps only those that
// are asked for. A decoded image is held until a frame has shown it. Then the levels that were read
// go to the disk cache or, without one, the small levels stay in memory. Any other level is decoded
// again from the image's file. Thread: any, but `settle` and `make_room` on one at a time.
class ImageStore : public std::enable_shared_from_this<ImageStore> {
 public:
  // A smaller texture stays whole with its model.
  static constexpr std::uint32_t kSmallSide = 256;

  // An empty `cache_dir` keeps no cache.
  ImageStore(std::string cache_dir, std::uint64_t cache_limit_bytes);

  // Of a texture that has an origin: whether any of its levels can be had without decoding.
  bool has_levels_of(const Texture& texture) const;
  // Gives the blob for its `pixels`. `decoded` is all of its levels, or empty.
  Blob stream(const Texture& texture, const Bytes& decoded);

  bool holds_decoded() const { return held_count_ > 0; }
  // Makes that model's images due.
  void mark_shown(const ModelData& model);
  // Whether any has become due since the last call.
  bool take_news() { return has_news_.exchange(false); }
  // Lets go of the decoded images that are due or that no model has, or of all. It may write files.
  enum class Which { Due, All };
  void settle(Which which) noexcept;
  // Before a load: settles the oldest images, if many wait for a frame.
  void make_room() noexcept;
  // In memory.
  std::uint64_t bytes() const;

 private:
  struct Levels;
  struct Image;
  class Source;

  Result<Bytes> read(const std::shared_ptr<Image>& image, const Blob& file, std::uint64_t offset,
                     std::size_t count);
  void hold(const std::shared_ptr<Image>& image, std::shared_ptr<const Levels> decoded);
  std::uint64_t due_bytes() const;
  template <class Choose>
  void settle_while(const Choose& choose) noexcept;
  std::shared_ptr<const Levels> read_cache(const Image& image, std::uint32_t first) const;
  bool write_cache(const Image& image, const Levels& decoded, std::uint32_t first) const;

  std::optional<CacheFolder> cache_;
  mutable std::mutex mutex_;  // Never held through a read, a write or a decoding.
  std::map<std::uint64_t, std::weak_ptr<Image>> images_;  // By key.
  std::size_t next_sweep_ = 0;
  std::vector<std::shared_ptr<Image>> held_;  // Those that are decoded, oldest first.
  std::uint64_t load_ = 0;
  std::atomic<std::size_t> held_count_ = 0;
  std::atomic<bool> has_news_ = false;
};

}  // namespace reprise
