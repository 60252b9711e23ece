#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>

#include "reprise/files.h"
#include "reprise/log.h"
#include "reprise/result.h"
#include "reprise/size.h"

namespace reprise {

class BlobPool;
class ImageStore;
class Model;
class UnwrittenEntries;

// What a file is read as. Whatever it is, it is kept as a model.
struct Content {
  // An environment is a Radiance .hdr, for EnvironmentAccess::wrap. For images, see import_image.
  enum class Kind { Model, Environment, ColorImage, DataImage };

  Kind kind = Kind::Model;
  Size pixels;  // Of an image that is in no file format.

  bool operator==(const Content&) const = default;
};

struct LoadOptions {
  std::string cache_dir;  // Empty keeps no cache.
  std::uint64_t cache_limit_bytes = 0;
  Log log;
  const std::atomic<bool>* cancelled = nullptr;  // Once true, the load soon returns Cancelled.
  std::function<void(float fraction)> progress;  // Called on the calling thread.
  // While it lives, the model is imported from it again if its cache file is cut or overwritten.
  std::weak_ptr<const Mount> mount_for_repair;
  Content content;
  std::uint64_t max_bytes = UINT64_MAX;  // That it may decode to, if less than the usual limit.
  BlobPool* pool = nullptr;              // Shares what stays in memory with earlier loads.
  // Serves the levels of large images. Without it, a model or its cache entry has them all.
  ImageStore* images = nullptr;
  UnwrittenEntries* unwritten = nullptr;  // Without it, the load writes its cache entry itself.
};

// Reads a .gltf or .glb and what it refers to. Blocks, and leaves no thread behind. Thread: any.
Result<std::shared_ptr<const Model>> load_model(const Mount& mount, const std::string& path,
                                                const LoadOptions& options);

struct ModelMemory {
  std::uint64_t heap = 0;
  std::uint64_t mapped = 0;  // Left in the cache file.
};

// Without what a pool holds.
ModelMemory memory_of(const Model& model);

}  // namespace reprise
