#include "files/bytes_mount.h"

#include "base/os/draft_file.h"
#include "base/os/folder.h"

namespace reprise {

Result<std::shared_ptr<File>> BytesMount::open(std::string_view path) const {
  if (path != kPath) {
    return Error{ErrorCode::NotFound,
                 std::string(path) + ": a model that is opened from bytes cannot use another file"};
  }
  const std::lock_guard lock(mutex_);
  return memory_file(kPath, bytes_);
}

Result<> BytesMount::move_to_disk(const std::string& folder) {
  Bytes in_memory;  // Outlives the locks, since its release calls the host.
  {
    const std::lock_guard lock(mutex_);
    if (on_disk_ || bytes_.empty()) return {};
    in_memory = bytes_;
  }
  if (Result<> made = os::make_folders(folder); !made) return made;
  Result<os::DraftFile> draft =
      os::DraftFile::create(folder + "/bytes", os::Durability::Disposable);
  if (!draft) return draft.error();
  if (Result<> written = draft->append(in_memory.span()); !written) return written;
  Result<Bytes> mapped = draft->map_nameless();
  if (!mapped) return mapped.error();

  const std::lock_guard lock(mutex_);
  bytes_ = *std::move(mapped);
  on_disk_ = true;
  return {};
}

}  // namespace reprise
