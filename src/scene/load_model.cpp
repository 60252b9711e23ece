#include "scene/load_model.h"

#include <fmt/core.h>

#include <functional>
#include <map>
#include <new>
#include <set>
#include <stdexcept>
#include <utility>

#include "base/one_line.h"
#include "files/read_bytes.h"
#include "scene/blob_pool.h"
#include "scene/cache/cache_entry.h"
#include "scene/cache/cache_folder.h"
#include "scene/cache/content_hash.h"
#include "scene/cache/image_store.h"
#include "scene/cache/open_entry.h"
#include "scene/cache/unwritten_entries.h"
#include "scene/environment/environment_access.h"
#include "scene/gltf/compression.h"
#include "scene/gltf/import.h"
#include "scene/gltf/uri.h"
#include "scene/images/image_model.h"

namespace reprise {
namespace {

// Builds that import differently keep apart, should they share a folder.
constexpr std::uint64_t kKeySeed = kCacheVersion * 16 + (gltf::kWithKtx2 ? 8 : 0) +
                                   (gltf::kWithDraco ? 4 : 0) + (gltf::kWithMeshopt ? 2 : 0) +
                                   (gltf::kWithWebp ? 1 : 0);

constexpr std::uint64_t kBytesWorthADescriptor = 64U << 10U;

template <class T>
T or_refuse(Result<T> result) {
  if (!result) throw Refusal{result.error()};
  return *std::move(result);
}

Result<std::shared_ptr<File>> within_limit(Result<std::shared_ptr<File>> file) {
  if (!file || (*file)->size() <= limits::kFileBytes) return file;
  return Error{ErrorCode::TooLarge, fmt::format("{}: the file is larger than {} MiB",
                                                (*file)->name(), limits::kFileBytes >> 20U)};
}

OpenEntry::Remake remake_of(std::string path, const LoadOptions& options, const CacheEntry& entry);

// With an empty URI, the model's own file.
Result<std::shared_ptr<File>> open_part(const Mount& mount, const std::string& path,
                                        const std::string& uri) {
  if (uri.empty()) return mount.open(path);
  const Result<gltf::LinkedFile> linked = gltf::open_uri(mount, path, uri);
  if (!linked) return linked.error();
  return linked->file;
}

// For a file that has been touched or written again. Its reader checks that the bytes are the same.
OpenEntry::Remake reopen_of(const std::weak_ptr<const Mount>& home, const std::string& path,
                            const std::string& uri) {
  return [home, path, uri]() -> Result<std::shared_ptr<const File>> {
    const std::shared_ptr<const Mount> mount = home.lock();
    if (!mount) return Error{ErrorCode::Io, path + " is no longer mounted"};
    const Result<std::shared_ptr<File>> file = open_part(*mount, path, uri);
    if (!file) return file.error();
    return std::shared_ptr<const File>(*file);
  };
}

class Loader {
 public:
  Loader(const Mount& mount, const std::string& path, const File& file, const LoadOptions& options,
         bool streams)
      : mount_(mount),
        path_(path),
        file_(file),
        options_(options),
        streams_(streams),
        job_(options.cancelled, options.max_bytes),
        cache_(options.cache_dir, options.cache_limit_bytes) {}

  ModelData load() {
    job_.check_cancelled();
    if (options_.cache_dir.empty()) return import_uncached();
    if (auto cached = read_cache(or_refuse(hash_of(file_, key_seed())));
        cached && is_current(*cached) && has_levels(cached->model)) {
      return with_files(*std::move(cached));
    }
    CacheEntry entry = import_entry();
    const std::vector<Bytes> pieces = encode_cache_entry(job_, entry);
    if (auto waiting = store_later(pieces)) return with_files(*std::move(waiting));
    const Result<> stored = cache_.store(job_, entry.key, pieces);
    if (!stored) {
      options_.log.warning(fmt::format("{}: not cached: {}", path_, stored.error().message));
    } else if (auto cached = read_cache(entry.key); cached && cached->sources == entry.sources) {
      return with_files(*std::move(cached));  // The heap's copy goes.
    }
    return with_files(std::move(entry));
  }

  // Hands the textures that have an origin to the store.
  void stream_textures(ModelData& model) {
    decoded_.resize(model.textures.size());
    for (std::size_t i = 0; i < decoded_.size(); ++i) {
      Texture& texture = model.textures[i];
      if (texture.origin.size > 0) texture.pixels = options_.images->stream(texture, decoded_[i]);
    }
  }

  // About the first URI that was found only by listing folders. It is no part of a cache entry.
  const std::optional<std::string>& misspelling() const { return misspelling_; }

  // The file of an entry that was read before. It is in memory if it cannot be stored.
  std::shared_ptr<const File> remake(std::uint64_t key, std::uint64_t digest) {
    const Refusal changed{{ErrorCode::BadData, "it has changed since it was loaded"}};
    if (or_refuse(hash_of(file_, key_seed())) != key) throw Refusal(changed);
    const auto is_the_entry = [&](const File& file) {
      const std::optional<CacheEntry> entry = decode_cache_entry(job_, file, nullptr);
      return entry && entry->digest == digest;
    };
    const std::vector<Bytes> pieces = encode_cache_entry(job_, import_entry());
    if (cache_.store(job_, key, pieces)) {
      if (const auto stored = cache_.open(key); stored && is_the_entry(**stored)) return *stored;
    }
    std::string joined;
    for (const Bytes& piece : pieces) joined += piece.text();
    std::shared_ptr<const File> file = memory_file(path_, Bytes::own(std::move(joined)));
    if (!is_the_entry(*file)) throw Refusal(changed);
    return file;
  }

 private:
  // One file never has the same key as two kinds of content.
  std::uint64_t key_seed() const {
    const auto [kind, pixels] = options_.content;
    return kKeySeed ^ static_cast<std::uint64_t>(kind) << 60U ^
           static_cast<std::uint64_t>(pixels.width) << 32U ^ (streams_ ? 1U << 31U : 0U);
  }

  CacheEntry import_entry() {
    const Bytes bytes = or_refuse(file_.map());
    CacheEntry entry{.key = content_hash(bytes.span(), key_seed()), .model = import(bytes)};
    imported_ = {bytes};
    for (const auto& [path, source] : std::exchange(sources_, {})) {
      entry.sources.push_back({path, content_hash(source.span())});
      imported_.push_back(source);
    }
    set_origins(entry.model);
    return entry;
  }

  ModelData import_uncached() {
    ModelData model = import(or_refuse(file_.map()));
    set_origins(model);
    return model;
  }

  // Takes the pixels of large images out of the model. An image that lies in one of `imported_` is
  // left there, and any other keeps a copy of its file.
  void set_origins(ModelData& model) {
    decoded_.assign(model.textures.size(), {});
    for (std::size_t i = 0; i < decoded_.size(); ++i) {
      Texture& texture = model.textures[i];
      const Bytes image = std::exchange(texture.file, {}).bytes();
      if (!streams_ || image.empty() ||
          std::max(texture.width, texture.height) <= ImageStore::kSmallSide) {
        continue;
      }
      decoded_[i] = std::exchange(texture.pixels, {}).bytes();
      texture.origin = {content_hash(image.span()), static_cast<std::uint32_t>(image.size())};
      const auto home = std::ranges::find_if(imported_, [&](const Bytes& file) {
        return std::less_equal()(file.data(), image.data()) &&
               std::less()(image.data(), file.data() + file.size());
      });
      if (home == imported_.end()) {
        texture.file = Bytes::own(std::string(image.text()));
        continue;
      }
      texture.origin.file = home - imported_.begin();
      texture.origin.offset = image.data() - home->data();
    }
  }

  // If not, they are better decoded here and at once than one by one in a frame.
  bool has_levels(const ModelData& model) const {
    return std::ranges::all_of(model.textures, [&](const Texture& texture) {
      return texture.origin.size == 0 || options_.images->has_levels_of(texture);
    });
  }

  // The images' files stay open, so that their removal does no harm.
  ModelData with_files(CacheEntry entry) {
    std::map<std::uint32_t, std::pair<std::shared_ptr<File>, std::shared_ptr<OpenEntry>>> opened;
    for (Texture& texture : entry.model.textures) {
      const ImageOrigin& origin = texture.origin;
      if (origin.file == kNone) continue;
      const std::string uri = origin.file == 0 ? "" : entry.sources[origin.file - 1].path;
      auto& [file, kept] = opened[origin.file];
      const bool is_new = !file;
      if (is_new) {
        const Result<std::shared_ptr<File>> again = open_part(mount_, path_, uri);
        if (again) file = *again;
      }
      if (!file || !holds_image(*file, origin)) {
        if (imported_.empty()) refuse(ErrorCode::Io, "a file changed while it was being read");
        const Bytes image = imported_[origin.file].slice(origin.offset, origin.size);
        texture.file = Bytes::own(std::string(image.text()));
        continue;
      }
      if (is_new && file->size() >= kBytesWorthADescriptor) {
        kept = OpenEntry::keep(file);
        if (kept) kept->set_remake(reopen_of(options_.mount_for_repair, path_, uri));
      }
      texture.file = kept ? Blob(kept, origin.offset, origin.size)
                          : Blob(or_refuse(read_bytes(*file, origin.offset, origin.size)));
    }
    return std::move(entry.model);
  }

  // An import takes long enough for its files to change. A cached entry's have just been checked.
  bool holds_image(const File& file, const ImageOrigin& origin) const {
    if (origin.offset + origin.size > file.size()) return false;
    if (imported_.empty()) return true;
    const Result<std::uint64_t> hash = FileHasher(job_, file).hash(origin.offset, origin.size, 0);
    return hash && *hash == origin.hash;
  }

  ModelData import(const Bytes& bytes) {
    const auto [kind, pixels] = options_.content;
    if (kind == Content::Kind::Environment) return import_environment(job_, bytes);
    if (kind != Content::Kind::Model) {
      return import_image(job_, bytes, pixels, kind == Content::Kind::ColorImage);
    }
    const auto read_file = [this](const std::string& path) {
      if (!sources_.contains(path)) {
        const std::shared_ptr<File> file = or_refuse(open_beside(path));
        job_.spend(file->size());
        sources_[path] = or_refuse(file->map());
      }
      return sources_[path];
    };
    // A model of many small meshes would otherwise flood the listener.
    float reported = 0;
    return gltf::import_model(job_, bytes, read_file, [&](float fraction) {
      if (options_.progress && fraction >= reported + 0.02F) options_.progress(reported = fraction);
    });
  }

  Result<std::shared_ptr<File>> open_beside(const std::string& uri) {
    const Result<gltf::LinkedFile> linked = gltf::open_uri(mount_, path_, uri);
    if (!linked) return linked.error();
    if (linked->is_misspelt && !misspelling_) {
      misspelling_ = one_line(fmt::format(
          "it names {}, and {} is used; among an APK's assets, names must match exactly", uri,
          linked->file->name()));
    }
    return within_limit(linked->file);
  }

  Result<std::uint64_t> hash_of(const File& file, std::uint64_t seed = 0) const {
    return FileHasher(job_, file).hash(0, file.size(), seed);
  }

  std::optional<CacheEntry> read_cache(std::uint64_t key) const {
    const Result<std::shared_ptr<File>> file = cache_.open(key);
    if (!file) return std::nullopt;
    const std::shared_ptr<OpenEntry> kept = OpenEntry::keep(*file);
    std::optional<CacheEntry> entry = decode_cache_entry(job_, **file, kept);
    if (!entry || entry->key != key) return std::nullopt;
    if (kept) kept->set_remake(remake_of(path_, options_, *entry));
    return entry;
  }

  // Gives the entry as the cache will.
  std::optional<CacheEntry> store_later(const std::vector<Bytes>& pieces) const {
    if (options_.unwritten == nullptr) return std::nullopt;
    const std::shared_ptr<File> file = options_.unwritten->as_file(path_, pieces);
    const std::shared_ptr<OpenEntry> kept = file ? OpenEntry::keep(file) : nullptr;
    std::optional<CacheEntry> entry = kept ? decode_cache_entry(job_, *file, kept) : std::nullopt;
    if (!entry) return std::nullopt;
    kept->set_remake(remake_of(path_, options_, *entry));
    options_.unwritten->add(entry->key, file, kept);
    return entry;
  }

  // By content, since an APK's files have no dates.
  bool is_current(const CacheEntry& entry) {
    return std::all_of(entry.sources.begin(), entry.sources.end(),
                       [this](const SourceFile& source) {
                         job_.check_cancelled();
                         const Result<std::shared_ptr<File>> file = open_beside(source.path);
                         if (!file) return false;
                         const Result<std::uint64_t> hash = hash_of(**file);
                         return hash && *hash == source.hash;
                       });
  }

  const Mount& mount_;
  const std::string& path_;
  const File& file_;
  const LoadOptions& options_;
  const bool streams_;  // Whether large images are left to an ImageStore.
  Job job_;
  CacheFolder cache_;
  std::map<std::string, Bytes> sources_;  // By URI.
  std::optional<std::string> misspelling_;
  std::vector<Bytes> imported_;  // For a cache entry, by ImageOrigin::file.
  std::vector<Bytes> decoded_;   // By texture.
};

// Runs `work` with a loader of that file, and turns whatever ends it early into an error.
template <class T, class Work>
Result<T> with_loader(const Mount& mount, const std::string& path, const LoadOptions& options,
                      bool streams, const Work& work) {
  const Result<std::shared_ptr<File>> file = within_limit(mount.open(path));
  if (!file) return file.error();
  const std::string& name = (*file)->name();
  try {
    Loader loader(mount, path, **file, options, streams);
    return work(loader, name);
  } catch (const Refusal& refusal) {
    const std::string& cause = refusal.error.message;
    return Error{refusal.error.code, cause.starts_with(name + ": ") ? cause : name + ": " + cause};
  } catch (const std::bad_alloc&) {
    return Error{ErrorCode::Full, name + ": out of memory"};
  } catch (const std::length_error&) {
    return Error{ErrorCode::Full, name + ": out of memory"};
  }
}

OpenEntry::Remake remake_of(std::string path, const LoadOptions& options, const CacheEntry& entry) {
  // The load's log and callbacks are gone by then.
  LoadOptions later{.cache_dir = options.cache_dir,
                    .cache_limit_bytes = options.cache_limit_bytes,
                    .mount_for_repair = options.mount_for_repair,
                    .content = options.content};
  using Remade = std::shared_ptr<const File>;
  return [path = std::move(path), later = std::move(later), key = entry.key, digest = entry.digest,
          streams = options.images != nullptr]() -> Result<Remade> {
    const std::shared_ptr<const Mount> mount = later.mount_for_repair.lock();
    if (!mount) return Error{ErrorCode::Io, path + " is no longer mounted"};
    return with_loader<Remade>(
        *mount, path, later, streams,
        [&](Loader& loader, const std::string&) { return loader.remake(key, digest); });
  };
}

}  // namespace

Result<std::shared_ptr<const Model>> load_model(const Mount& mount, const std::string& path,
                                                const LoadOptions& options) {
  auto model = with_loader<std::shared_ptr<const Model>>(
      mount, path, options, options.images != nullptr,
      [&](Loader& loader, const std::string& name) {
        if (options.images != nullptr) options.images->make_room();
        auto data = std::make_unique<ModelData>(loader.load());
        hash_blobs(Job(options.cancelled), *data);
        if (options.pool != nullptr) options.pool->share(*data);
        loader.stream_textures(*data);
        data->name = name;
        if (const auto& warning = loader.misspelling()) data->warnings.push_back(*warning);
        for (const std::string& warning : data->warnings) {
          options.log.warning(fmt::format("{}: {}", name, warning));
        }
        if (options.progress) options.progress(1);
        return ModelData::to_model(std::move(data));
      });
  if (!model) return Error{model.error().code, one_line(model.error().message)};
  return model;
}

std::uint64_t Model::memory_bytes() const {
  std::uint64_t bytes = memory_of(*this).heap;
  for_each_blob(*data_, [&](const Blob& blob) {
    if (data_->is_pooled || !blob.in_memory()) bytes += blob.size();
  });
  for (const ModelNode& node : data_->nodes) bytes += node.name.size();
  return bytes;
}

std::uint64_t Model::copy_bytes() const {
  constexpr std::uint64_t kNodeBytes = 512;
  std::uint64_t bytes = data_->nodes.size() * kNodeBytes + std::span(data_->weights).size_bytes() +
                        data_->materials.size() * sizeof(Material) +
                        std::span(data_->animated_uvs).size_bytes() +
                        std::span(data_->properties).size_bytes();
  for (const ModelNode& node : data_->nodes) {
    if (node.mesh != kNone) bytes += data_->meshes[node.mesh].frame_bytes();
  }
  return bytes;
}

ModelMemory memory_of(const Model& model) {
  const ModelData& data = ModelData::of(model);
  std::uint64_t tables = sizeof(ModelData) + std::span(data.nodes).size_bytes() +
                         std::span(data.materials).size_bytes() +
                         std::span(data.meshes).size_bytes();
  for (const Mesh& mesh : data.meshes) {
    tables += std::span(mesh.primitives).size_bytes() + std::span(mesh.joint_bounds).size_bytes();
  }
  std::uint64_t bulk = 0;
  for_each_blob(data, [&](const Blob& blob) { bulk += blob.in_memory() ? blob.size() : 0; });
  std::set<const std::byte*> counted;
  for (const Clip& clip : data.clips) {
    tables += std::span(clip.channels).size_bytes();
    for (const Channel& channel : clip.channels) {
      if (counted.insert(channel.times.data()).second) tables += channel.times.size();
      if (counted.insert(channel.values.data()).second) tables += channel.values.size();
    }
  }
  return {.heap = tables + (data.is_pooled ? 0 : bulk), .mapped = data.mapped_bytes};
}

}  // namespace reprise
