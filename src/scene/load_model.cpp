#include "scene/load_model.h"

#include <fmt/core.h>

#include <map>
#include <new>
#include <set>
#include <stdexcept>
#include <utility>

#include "base/one_line.h"
#include "scene/blob_pool.h"
#include "scene/cache/cache_entry.h"
#include "scene/cache/cache_folder.h"
#include "scene/cache/content_hash.h"
#include "scene/cache/open_entry.h"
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

class Loader {
 public:
  Loader(const Mount& mount, const std::string& path, const File& file, const LoadOptions& options)
      : mount_(mount),
        path_(path),
        file_(file),
        options_(options),
        job_(options.cancelled),
        cache_(options.cache_dir, options.cache_limit_bytes) {}

  ModelData load() {
    job_.check_cancelled();
    if (options_.cache_dir.empty()) return import(or_refuse(file_.map()));
    if (auto cached = read_cache(or_refuse(hash_of(file_, key_seed())));
        cached && is_current(*cached)) {
      return std::move(cached->model);
    }
    CacheEntry entry = import_entry();
    const Result<> stored = cache_.store(job_, entry.key, encode_cache_entry(job_, entry));
    if (!stored) {
      options_.log.warning(fmt::format("{}: not cached: {}", path_, stored.error().message));
    } else if (auto cached = read_cache(entry.key); cached && cached->sources == entry.sources) {
      return std::move(cached->model);  // The heap's copy goes.
    }
    return std::move(entry.model);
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
           static_cast<std::uint64_t>(pixels.width) << 32U;
  }

  CacheEntry import_entry() {
    const Bytes bytes = or_refuse(file_.map());
    CacheEntry entry{.key = content_hash(bytes.span(), key_seed()), .model = import(bytes)};
    for (const auto& [path, source] : std::exchange(sources_, {})) {
      entry.sources.push_back({path, content_hash(source.span())});
    }
    return entry;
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
  Job job_;
  CacheFolder cache_;
  std::map<std::string, Bytes> sources_;  // By URI.
  std::optional<std::string> misspelling_;
};

// Runs `work` with a loader of that file, and turns whatever ends it early into an error.
template <class T, class Work>
Result<T> with_loader(const Mount& mount, const std::string& path, const LoadOptions& options,
                      const Work& work) {
  const Result<std::shared_ptr<File>> file = within_limit(mount.open(path));
  if (!file) return file.error();
  const std::string& name = (*file)->name();
  try {
    Loader loader(mount, path, **file, options);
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
  return [path = std::move(path), later = std::move(later), key = entry.key,
          digest = entry.digest]() -> Result<Remade> {
    const std::shared_ptr<const Mount> mount = later.mount_for_repair.lock();
    if (!mount) return Error{ErrorCode::Io, path + " is no longer mounted"};
    return with_loader<Remade>(*mount, path, later, [&](Loader& loader, const std::string&) {
      return loader.remake(key, digest);
    });
  };
}

}  // namespace

Result<std::shared_ptr<const Model>> load_model(const Mount& mount, const std::string& path,
                                                const LoadOptions& options) {
  auto model = with_loader<std::shared_ptr<const Model>>(
      mount, path, options, [&](Loader& loader, const std::string& name) {
        auto data = std::make_unique<ModelData>(loader.load());
        hash_blobs(Job(options.cancelled), *data);
        if (options.pool != nullptr) options.pool->share(*data);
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
