#pragma once

#include <functional>
#include <memory>
#include <mutex>

#include "base/blob.h"
#include "reprise/files.h"

namespace reprise {

// The cache file that a live model's blobs lie in. It stays open, so its removal does no harm. If
// it is cut or overwritten, the read that finds out makes it again. Thread: any.
class OpenEntry final : public BlobSource {
 public:
  // Gives a file with the very bytes that the first had.
  using Remake = std::function<Result<std::shared_ptr<const File>>()>;

  // Null once the process has its share of open entries: descriptors are the host's too.
  static std::shared_ptr<OpenEntry> keep(std::shared_ptr<const File> file);
  ~OpenEntry() override;
  OpenEntry(const OpenEntry&) = delete;
  OpenEntry& operator=(const OpenEntry&) = delete;

  // Before the entry is shared.
  void set_remake(Remake remake) { remake_ = std::move(remake); }
  // With a file of the very same bytes.
  void replace(std::shared_ptr<const File> file);
  Result<Bytes> read(std::uint64_t offset, std::size_t count) const override;

 private:
  explicit OpenEntry(std::shared_ptr<const File> file);

  Remake remake_;
  mutable std::mutex mutex_;  // Held through a remake, which other readers need as well.
  mutable std::shared_ptr<const File> file_;
};

}  // namespace reprise
