#include "scene/load_model.h"

#include <fmt/core.h>

#include <map>
#include <new>
#include <set>
#include <stdexcept>

#include "base/one_line.h"
#include "scene/cache/cache_entry.h"
#include "scene/cache/cache_folder.h"
#include "scene/cache/content_hash.h"
#include "scene/gltf/compression.h"
#include "scene/gltf/import.h"

namespace reprise {
namespace {

// Builds that import differently keep apart, should they share a folder.
constexpr std::uint64_t kKeySeed = kCacheVersion * 8 + (gltf::kWithDraco ? 4 : 0) +
                                   (gltf::kWithMeshopt ? 2 : 0) + (gltf::kWithWebp ? 1 : 0);

Result<Bytes> map_within_limit(const File& file) {
  if (file.size() <= limits::kFileBytes) return file.map();
  return Error{ErrorCode::TooLarge, fmt::format("{}: the file is larger than {} MiB", file.name(),
                                                limits::kFileBytes >> 20U)};
}

class Loader {
 public:
  Loader(const Mount& mount, const std::string& path, Bytes file, const LoadOptions& options)
      : mount_(mount),
        path_(path),
        file_(std::move(file)),
        options_(options),
        job_(options.cancelled),
        cache_(options.cache_dir, options.cache_limit_bytes) {}

  ModelData load() {
    job_.check_cancelled();
    if (options_.cache_dir.empty()) return import();
    const std::uint64_t key = content_hash(file_.span(), kKeySeed);
    if (auto cached = read_cache(key); cached && is_current(*cached))
      return std::move(cached->model);

    CacheEntry entry{.key = key, .model = import()};
    for (const auto& [path, bytes] : sources_)
      entry.sources.push_back({path, content_hash(bytes.span())});
    if (const Result<> stored = cache_.store(job_, key, encode_cache_entry(job_, entry)); !stored) {
      options_.log.warning(fmt::format("{}: not cached: {}", path_, stored.error().message));
    } else if (auto mapped = read_cache(key); mapped && mapped->sources == entry.sources) {
      return std::move(mapped->model);  // The heap's copy goes.
    }
    return std::move(entry.model);
  }

 private:
  ModelData import() {
    const auto read_file = [this](const std::string& path) {
      if (!sources_.contains(path)) {
        const Result<Bytes> bytes = read_beside(path);
        if (!bytes) throw Refusal{bytes.error()};
        job_.spend(bytes->size());
        sources_[path] = *bytes;
      }
      return sources_[path];
    };
    // A map of many small meshes would otherwise flood the listener.
    float reported = 0;
    return gltf::import_model(job_, file_, read_file, [&](float fraction) {
      if (options_.progress && fraction >= reported + 0.02F) options_.progress(reported = fraction);
    });
  }

  Result<Bytes> read_beside(const std::string& path) const {
    const auto file = mount_.open(path_.substr(0, path_.rfind('/') + 1) + path);
    if (!file) return file.error();
    return map_within_limit(**file);
  }

  std::optional<CacheEntry> read_cache(std::uint64_t key) const {
    const Result<Bytes> file = cache_.map(key);
    auto entry = file ? decode_cache_entry(job_, *file) : std::nullopt;
    if (entry && entry->key != key) entry.reset();
    return entry;
  }

  // By content, since an APK's files have no dates.
  bool is_current(const CacheEntry& entry) const {
    return std::all_of(entry.sources.begin(), entry.sources.end(),
                       [this](const SourceFile& source) {
                         job_.check_cancelled();
                         const Result<Bytes> bytes = read_beside(source.path);
                         return bytes && content_hash(bytes->span()) == source.hash;
                       });
  }

  const Mount& mount_;
  const std::string& path_;
  Bytes file_;
  const LoadOptions& options_;
  Job job_;
  CacheFolder cache_;
  std::map<std::string, Bytes> sources_;
};

Result<std::shared_ptr<const Model>> load_file(const Mount& mount, const std::string& path,
                                               const File& file, const LoadOptions& options) {
  try {
    Result<Bytes> bytes = map_within_limit(file);
    if (!bytes) return bytes.error();
    auto data = std::make_unique<ModelData>(Loader(mount, path, *std::move(bytes), options).load());
    data->name = file.name();
    for (const std::string& warning : data->warnings)
      options.log.warning(data->name + ": " + warning);
    if (options.progress) options.progress(1);
    return ModelData::to_model(std::move(data));
  } catch (const Refusal& refusal) {
    return Error{refusal.error.code, file.name() + ": " + refusal.error.message};
  } catch (const std::bad_alloc&) {
    return Error{ErrorCode::TooLarge, file.name() + ": out of memory"};
  } catch (const std::length_error&) {
    return Error{ErrorCode::TooLarge, file.name() + ": out of memory"};
  }
}

}  // namespace

Result<std::shared_ptr<const Model>> load_model(const Mount& mount, const std::string& path,
                                                const LoadOptions& options) {
  const auto file = mount.open(path);
  auto model = file ? load_file(mount, path, **file, options) : file.error();
  if (!model) return Error{model.error().code, one_line(model.error().message)};
  return model;
}

ModelMemory memory_of(const Model& model) {
  const ModelData& data = ModelData::of(model);
  std::uint64_t tables = sizeof(ModelData) + std::span(data.nodes).size_bytes() +
                         std::span(data.materials).size_bytes() +
                         std::span(data.meshes).size_bytes();
  std::uint64_t bulk = 0;
  for (const Texture& texture : data.textures) bulk += texture.pixels.size();
  for (const Mesh& mesh : data.meshes) {
    tables += std::span(mesh.primitives).size_bytes() + std::span(mesh.joint_bounds).size_bytes();
    for (const Primitive& part : mesh.primitives) {
      bulk += part.vertices.size() + part.indices.size() + part.skin_vertices.size() +
              part.morph_deltas.size();
    }
  }
  std::set<const std::byte*> counted;
  for (const Clip& clip : data.clips) {
    tables += std::span(clip.channels).size_bytes();
    for (const Channel& channel : clip.channels) {
      if (counted.insert(channel.times.data()).second) bulk += channel.times.size();
      if (counted.insert(channel.values.data()).second) bulk += channel.values.size();
    }
  }
  return {.heap = tables + (data.mapped_bytes > 0 ? 0 : bulk), .mapped = data.mapped_bytes};
}

}  // namespace reprise
