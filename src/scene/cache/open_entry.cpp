#include "scene/cache/open_entry.h"

#include <atomic>

#include "files/read_bytes.h"

namespace reprise {
namespace {

constinit std::atomic<int> open_entries = 0;

}  // namespace

std::shared_ptr<OpenEntry> OpenEntry::keep(std::shared_ptr<const File> file) {
  // Many small models must leave room for the large ones, which gain the most.
  const int most = file->size() < (1U << 20U) ? 64 : 256;
  if (open_entries >= most) return nullptr;
  return std::shared_ptr<OpenEntry>(new OpenEntry(std::move(file)));
}

OpenEntry::OpenEntry(std::shared_ptr<const File> file) : file_(std::move(file)) { ++open_entries; }

OpenEntry::~OpenEntry() { --open_entries; }

void OpenEntry::replace(std::shared_ptr<const File> file) {
  const std::lock_guard lock(mutex_);
  file_.swap(file);
}

Result<Bytes> OpenEntry::read(std::uint64_t offset, std::size_t count) const {
  std::unique_lock lock(mutex_);
  const std::shared_ptr<const File> tried = file_;
  lock.unlock();
  Result<Bytes> bytes = read_bytes(*tried, offset, count);
  const bool out_of_memory = !bytes && bytes.error().code == ErrorCode::TooLarge;
  if (bytes || out_of_memory || !remake_) return bytes;

  lock.lock();
  if (file_ == tried) {
    Result<std::shared_ptr<const File>> remade = remake_();
    if (!remade) {
      return Error{remade.error().code, bytes.error().message + ", and " + remade.error().message};
    }
    file_ = *std::move(remade);
  }
  return read_bytes(*file_, offset, count);
}

}  // namespace reprise
