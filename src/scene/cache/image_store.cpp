#include "scene/cache/image_store.h"

#include <spng.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <new>
#include <utility>

#include "files/read_bytes.h"
#include "scene/cache/cache_entry.h"
#include "scene/cache/content_hash.h"
#include "scene/images/decode_image.h"

namespace reprise {
namespace {

// Of decoded images that wait for a frame, beside those of the latest load.
constexpr std::uint64_t kMostHeldBytes = 64U << 20U;
// Of those that wait to be cached. What is decoded beyond that is not cached this time.
constexpr std::uint64_t kMostDueBytes = 96U << 20U;

// A cache file is this, and then the levels from some level on. Each hash is of one level.
// Small levels are stored as a PNG of the first alone, so that a long list fits.
using Hashes = std::array<std::uint64_t, 16>;
static_assert(limits::kTextureSide < 1U << Hashes().size());

std::uint64_t mix(std::uint64_t hash, std::uint64_t value) {
  const std::array words = {hash, value, std::uint64_t{kCacheVersion}};
  return content_hash(std::as_bytes(std::span(words)));
}

std::uint64_t key_of(const Texture& texture) {
  return mix(texture.origin.hash, texture.srgb ? 1 : 0);
}

// Empty if memory is short.
Bytes encode_png(const Bytes& rgba, std::uint32_t width, std::uint32_t height) {
  const std::unique_ptr<spng_ctx, void (*)(spng_ctx*)> png(spng_ctx_new(SPNG_CTX_ENCODER),
                                                           spng_ctx_free);
  spng_ihdr header{.width = width,
                   .height = height,
                   .bit_depth = 8,
                   .color_type = SPNG_COLOR_TYPE_TRUECOLOR_ALPHA};
  int status = spng_set_option(png.get(), SPNG_ENCODE_TO_BUFFER, 1);
  status |= spng_set_option(png.get(), SPNG_IMG_COMPRESSION_LEVEL, 3);
  status |= spng_set_ihdr(png.get(), &header);
  status |=
      spng_encode_image(png.get(), rgba.data(), rgba.size(), SPNG_FMT_PNG, SPNG_ENCODE_FINALIZE);
  if (status != SPNG_OK) return {};
  std::size_t size = 0;
  const std::shared_ptr<void> file(spng_get_png_buffer(png.get(), &size, &status), std::free);
  return file ? Bytes({static_cast<const std::byte*>(file.get()), size}, file) : Bytes();
}

// Each level is made from the one before, so they come out as they first did. Empty if it is
// damaged.
Bytes levels_from_png(const Bytes& file, bool srgb) {
  try {
    Job job;
    return decode_image(job, file).finish(job, srgb).pixels.bytes();
  } catch (const Refusal&) {
    return {};
  }
}

}  // namespace

// From `first` to the smallest.
struct ImageStore::Levels {
  std::uint32_t first = 0;
  Bytes bytes;
};

struct ImageStore::Image {
  explicit Image(const Texture& texture)
      : key(key_of(texture)),
        file_hash(texture.origin.hash),
        width(texture.width),
        height(texture.height),
        levels(texture.levels),
        srgb(texture.srgb) {}

  // Within all of the levels.
  std::size_t start_of(std::uint32_t level) const {
    std::size_t bytes = 0;
    for (std::uint32_t finer = 0; finer < level; ++finer) {
      bytes += std::size_t{4} * std::max(width >> finer, 1U) * std::max(height >> finer, 1U);
    }
    return bytes;
  }
  Bytes cut(const Levels& from, std::uint32_t first, std::uint32_t end) const {
    return from.bytes.slice(start_of(first) - start_of(from.first),
                            start_of(end) - start_of(first));
  }
  std::uint32_t first_small_level() const {
    std::uint32_t level = 0;
    while (std::max(width, height) >> level > kSmallSide) ++level;
    return level;
  }

  const std::uint64_t key;
  const std::uint64_t file_hash;
  const std::uint32_t width;
  const std::uint32_t height;
  const std::uint32_t levels;
  const bool srgb;
  std::mutex making;  // So that two readers do not both decode it.

  // The store's mutex guards the rest.
  std::shared_ptr<const Levels> decoded;
  std::shared_ptr<const Levels> small;
  std::weak_ptr<const Levels> last_read;  // For as long as a reader keeps any of it.
  std::uint32_t finest_read = kNone;      // Of `decoded`.
  std::uint64_t load = 0;
  bool is_due = false;
};

class ImageStore::Source final : public BlobSource {
 public:
  Source(std::shared_ptr<ImageStore> store, std::shared_ptr<Image> image, Blob file)
      : store_(std::move(store)), image_(std::move(image)), file_(std::move(file)) {}

  Result<Bytes> read(std::uint64_t offset, std::size_t count) const override {
    try {
      return store_->read(image_, file_, offset, count);
    } catch (const Refusal& refusal) {
      return refusal.error;
    } catch (const std::bad_alloc&) {
      return Error{ErrorCode::TooLarge, "out of memory"};
    }
  }

 private:
  std::shared_ptr<ImageStore> store_;
  std::shared_ptr<Image> image_;
  Blob file_;
};

ImageStore::ImageStore(std::string cache_dir, std::uint64_t cache_limit_bytes) {
  if (!cache_dir.empty()) cache_.emplace(std::move(cache_dir), cache_limit_bytes);
}

bool ImageStore::has_levels_of(const Texture& texture) const {
  const std::uint64_t key = key_of(texture);
  {
    const std::lock_guard lock(mutex_);
    const auto known = images_.find(key);
    if (known != images_.end() && !known->second.expired()) return true;
  }
  for (std::uint32_t level = texture.levels; cache_ && level-- > 0;) {
    if (cache_->open(mix(key, level))) return true;
  }
  return false;
}

Blob ImageStore::stream(const Texture& texture, const Bytes& decoded) {
  std::shared_ptr<Image> image;
  {
    const std::lock_guard lock(mutex_);
    if (images_.size() >= next_sweep_) {
      std::erase_if(images_, [](const auto& entry) { return entry.second.expired(); });
      next_sweep_ = images_.size() + images_.size() / 16;
    }
    std::weak_ptr<Image>& known = images_[key_of(texture)];
    image = known.lock();
    if (!image) known = image = std::make_shared<Image>(texture);
    if (!decoded.empty()) hold(image, std::make_shared<const Levels>(Levels{0, decoded}));
  }
  return Blob(std::make_shared<Source>(shared_from_this(), image, texture.file), 0,
              image->start_of(image->levels))
      .with_hash(image->key);
}

// With the mutex held.
void ImageStore::hold(const std::shared_ptr<Image>& image, std::shared_ptr<const Levels> decoded) {
  if (image->decoded) return;
  held_.push_back(image);
  held_count_ = held_.size();
  image->decoded = std::move(decoded);
  image->finest_read = kNone;
  image->load = load_;
  image->is_due = false;
}

// With the mutex held.
std::uint64_t ImageStore::due_bytes() const {
  std::uint64_t total = 0;
  for (const auto& image : held_) total += image->is_due ? image->decoded->bytes.size() : 0;
  return total;
}

Result<Bytes> ImageStore::read(const std::shared_ptr<Image>& image, const Blob& file,
                               std::uint64_t offset, std::size_t count) {
  std::uint32_t level = 0;
  while (level + 1 < image->levels && image->start_of(level + 1) <= offset) ++level;
  const std::lock_guard making(image->making);
  std::unique_lock lock(mutex_);
  std::shared_ptr<const Levels> levels;
  for (const auto& it : {image->decoded, image->small, image->last_read.lock()}) {
    if (!levels && it && it->first <= level) levels = it;
  }
  lock.unlock();
  if (!levels) levels = read_cache(*image, level);
  const bool decodes = !levels;
  if (decodes) {
    const Result<Bytes> bytes = file.read();
    if (!bytes) return bytes.error();
    if (content_hash(bytes->span()) != image->file_hash) {
      return Error{ErrorCode::BadData, "a texture's file has changed since it was loaded"};
    }
    Job job;
    const Texture texture = decode_image(job, *bytes).finish(job, image->srgb);
    levels = std::make_shared<const Levels>(Levels{0, texture.pixels.bytes()});
  }
  lock.lock();
  if (decodes && !image->small && due_bytes() < kMostDueBytes) {
    hold(image, levels);
    image->is_due = has_news_ = true;  // Its reader may be a sweep, which shows nothing.
  }
  if (image->decoded) image->finest_read = std::min(image->finest_read, level);
  image->last_read = levels;
  return Bytes(levels->bytes.span().subspan(offset - image->start_of(levels->first), count),
               levels);
}

void ImageStore::mark_shown(const ModelData& model) {
  const std::lock_guard lock(mutex_);
  for (const std::shared_ptr<Image>& image : held_) {
    const auto is_it = [&](const Texture& texture) { return texture.pixels.hash() == image->key; };
    if (image->is_due) continue;
    image->is_due = std::ranges::any_of(model.textures, is_it);
    if (image->is_due) has_news_ = true;
  }
}

// `choose` runs with the mutex held, and gives a place in `held_`.
template <class Choose>
void ImageStore::settle_while(const Choose& choose) noexcept {
  std::unique_lock lock(mutex_);
  for (auto place = choose(); place != held_.end(); place = choose()) {
    // NOLINTNEXTLINE(performance-unnecessary-copy-initialization): `held_` changes meanwhile.
    const std::shared_ptr<Image> image = *place;
    std::shared_ptr<const Levels> decoded = image->decoded;
    const std::uint32_t read = image->finest_read;
    const std::uint32_t first_small = image->first_small_level();
    // Until it has been shown, what was read says little about what will be.
    const std::uint32_t first = image->is_due && read != kNone ? read : std::min(read, first_small);
    lock.unlock();
    std::shared_ptr<const Levels> small;
    try {
      if (!write_cache(*image, *decoded, first)) {
        const std::string_view bytes = image->cut(*decoded, first_small, image->levels).text();
        small = std::make_shared<const Levels>(Levels{first_small, Bytes::own(std::string(bytes))});
      }
    } catch (...) {
      small = nullptr;  // Whoever needs it decodes it again.
    }
    lock.lock();
    if (small && image->finest_read == read) image->small = std::move(small);
    if (image->finest_read != read) continue;  // A finer level has been read meanwhile.
    image->decoded = nullptr;
    std::erase(held_, image);
    held_count_ = held_.size();
    lock.unlock();
    decoded = nullptr;
    lock.lock();
  }
}

void ImageStore::settle(Which which) noexcept {
  settle_while([&] {
    return std::ranges::find_if(held_, [&](const auto& image) {
      return which == Which::All || image->is_due || image.use_count() == 1;
    });
  });
}

void ImageStore::make_room() noexcept {
  settle_while([&] {
    std::uint64_t earlier = 0;
    for (const std::shared_ptr<Image>& image : held_) {
      if (image->load != held_.back()->load) earlier += image->decoded->bytes.size();
    }
    if (earlier > kMostHeldBytes) return held_.begin();
    ++load_;
    return held_.end();
  });
}

std::uint64_t ImageStore::bytes() const {
  const std::lock_guard lock(mutex_);
  std::uint64_t total = 0;
  for (const auto& [key, known] : images_) {
    const std::shared_ptr<Image> image = known.lock();
    if (image && image->decoded) total += image->decoded->bytes.size();
    if (image && image->small) total += image->small->bytes.size();
  }
  return total;
}

// From the smallest file that has them whole.
std::shared_ptr<const ImageStore::Levels> ImageStore::read_cache(const Image& image,
                                                                 std::uint32_t first) const {
  for (std::uint32_t stored = first + 1; cache_ && stored-- > 0;) {
    const Result<std::shared_ptr<File>> file = cache_->open(mix(image.key, stored));
    Hashes hashes{};
    if (!file || !read_exactly(**file, 0, std::as_writable_bytes(std::span(hashes)))) continue;
    const bool is_png = stored >= image.first_small_level();
    const std::uint64_t start =
        sizeof hashes + (is_png ? 0 : image.start_of(first) - image.start_of(stored));
    if (start > (*file)->size()) continue;
    const Result<Bytes> bytes = read_bytes(**file, start, (*file)->size() - start);
    if (!bytes) continue;
    const Levels levels =
        is_png ? Levels{stored, levels_from_png(*bytes, image.srgb)} : Levels{first, *bytes};
    bool is_whole =
        levels.bytes.size() == image.start_of(image.levels) - image.start_of(levels.first);
    for (std::uint32_t level = levels.first; is_whole && level < image.levels; ++level) {
      const Bytes pixels = image.cut(levels, level, level + 1);
      is_whole = content_hash(pixels.span(), image.key) == hashes[level];
    }
    if (is_whole) return std::make_shared<const Levels>(levels);
  }
  return nullptr;
}

bool ImageStore::write_cache(const Image& image, const Levels& decoded, std::uint32_t first) const {
  if (!cache_) return false;
  Hashes hashes{};
  for (std::uint32_t level = first; level < image.levels; ++level) {
    hashes[level] = content_hash(image.cut(decoded, level, level + 1).span(), image.key);
  }
  const Bytes levels =
      first < image.first_small_level()
          ? image.cut(decoded, first, image.levels)
          : encode_png(image.cut(decoded, first, first + 1), std::max(image.width >> first, 1U),
                       std::max(image.height >> first, 1U));
  const std::array pieces = {Bytes::own(hashes), levels};
  return !levels.empty() && cache_->store(Job(), mix(image.key, first), pieces);
}

}  // namespace reprise
