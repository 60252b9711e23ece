#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "reprise/log.h"
#include "scene/cache/cache_folder.h"
#include "scene/cache/open_entry.h"

namespace reprise {

// Cache entries that their models read from memory for now, so that no first frame waits for the
// disk. Thread: the loader's, but any may call `take_news` and `bytes`.
class UnwrittenEntries {
 public:
  UnwrittenEntries(CacheFolder cache, Log log) : cache_(std::move(cache)), log_(std::move(log)) {}

  // An entry's pieces as one file, with no copy. Null if it had better be written at once: too much
  // waits already, or a write has failed.
  std::shared_ptr<File> as_file(const std::string& name, std::vector<Bytes> pieces) const;
  // `file` is one of those, which `reader` has open.
  void add(std::uint64_t key, std::shared_ptr<File> file, std::weak_ptr<OpenEntry> reader);
  // Whether any has been added since the last call.
  bool take_news() { return has_news_.exchange(false); }
  // Each reader then has the cache's file, and its memory is free.
  void write() noexcept;

  struct Size {
    std::uint64_t in_memory = 0;
    std::uint64_t of_models = 0;  // Those among them that a live model counts as in a file.
  };
  Size bytes() const;

 private:
  class PieceFile;
  struct Entry {
    std::uint64_t key;
    std::uint64_t size;
    std::shared_ptr<const PieceFile> file;  // Null once a write has been tried.
    std::weak_ptr<OpenEntry> reader;
  };

  bool write(const Entry& entry) const;

  const CacheFolder cache_;
  const Log log_;
  bool has_failed_ = false;
  std::atomic<bool> has_news_ = false;
  mutable std::mutex mutex_;  // Held to change `entries_`, and by other threads to read it.
  std::vector<Entry> entries_;
};

}  // namespace reprise
