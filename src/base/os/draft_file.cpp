#include "base/os/draft_file.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <memory>

#include "base/os/folder.h"
#include "base/os/system_error.h"

namespace reprise::os {

DraftFile::DraftFile(std::string path, std::string draft_path, Handle file, Durability durability)
    : path_(std::move(path)),
      draft_path_(std::move(draft_path)),
      file_(std::move(file)),
      durability_(durability) {}

DraftFile::DraftFile(DraftFile&& other) noexcept
    : path_(std::move(other.path_)),
      draft_path_(std::exchange(other.draft_path_, {})),
      file_(std::move(other.file_)),
      durability_(other.durability_),
      size_(other.size_) {}

DraftFile::~DraftFile() {
  if (!draft_path_.empty()) unlink(draft_path_.c_str());
}

Result<DraftFile> DraftFile::create(std::string path, Durability durability) {
  const bool durable = durability == Durability::Durable;
  std::string draft = path + (durable ? ".partial" : ".XXXXXX");
  Handle file(durable ? open(draft.c_str(), O_RDWR | O_CREAT | O_TRUNC | O_CLOEXEC, 0600)
                      : mkostemp(draft.data(), O_CLOEXEC));
  if (!file) return system_error(path);
  return DraftFile(std::move(path), std::move(draft), std::move(file), durability);
}

Result<> DraftFile::append(std::span<const std::byte> bytes) {
  while (!bytes.empty()) {
    rlimit limit{RLIM_INFINITY, RLIM_INFINITY};
    getrlimit(RLIMIT_FSIZE, &limit);
    if (limit.rlim_cur != RLIM_INFINITY && size_ + bytes.size() > limit.rlim_cur) {
      return system_error(path_, EFBIG);
    }
    const ssize_t count = TEMP_FAILURE_RETRY(write(file_.number(), bytes.data(), bytes.size()));
    if (count < 0) return system_error(path_);
    bytes = bytes.subspan(count);
    size_ += count;
  }
  return {};
}

Result<> DraftFile::commit() {
  const bool durable = durability_ == Durability::Durable;
  const std::size_t slash = path_.rfind('/');
  const std::string folder = slash == std::string::npos ? "." : path_.substr(0, slash + 1);
  if ((durable && fsync(file_.number()) != 0) ||
      std::rename(draft_path_.c_str(), path_.c_str()) != 0) {
    return system_error(path_);
  }
  draft_path_.clear();
  if (durable) flush_folder(folder);
  return {};
}

Result<Bytes> DraftFile::map_nameless() {
  unlink(std::exchange(draft_path_, {}).c_str());
  const Result<FileInfo> info = file_.info(path_);
  if (!info) return info.error();
  if (info->size != size_) return Error{ErrorCode::Io, path_ + ": changed while it was written"};
  const auto size = static_cast<std::size_t>(size_);
  if (size == 0) return Bytes{};
  void* start = mmap(nullptr, size, PROT_READ, MAP_PRIVATE, file_.number(), 0);
  if (start == MAP_FAILED) return system_error(path_);
  return Bytes({static_cast<const std::byte*>(start), size},
               std::shared_ptr<void>(start, [size](void* mapped) { munmap(mapped, size); }));
}

Result<> write_file(const std::string& path, Durability durability,
                    std::initializer_list<std::span<const std::byte>> pieces) {
  Result<DraftFile> draft = DraftFile::create(path, durability);
  if (!draft) return draft.error();
  for (const std::span<const std::byte> piece : pieces) {
    if (Result<> written = draft->append(piece); !written) return written;
  }
  return draft->commit();
}

}  // namespace reprise::os
