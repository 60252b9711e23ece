#pragma once

#include <cstdint>
#include <initializer_list>
#include <span>
#include <string>

#include "base/os/file.h"
#include "reprise/bytes.h"

namespace reprise::os {

enum class Durability {
  // For caches. Any number may write one path at once. A kill may leave a draft, named as the path
  // and a dot and six characters, and a power cut may damage the file.
  Disposable,
  // Once committed, it lasts through a power cut. The draft is the path and ".partial", which the
  // next write takes over, so the caller holds the folder's lock.
  Durable,
};

// The one way in which the library writes a file. It is written under another name and then
// renamed, so readers see the old file or the new one, whole. A draft that is dropped is removed.
// Passing the process's limit on file sizes is the error Full, not the signal SIGXFSZ.
class DraftFile {
 public:
  // The folder must exist.
  static Result<DraftFile> create(std::string path, Durability durability);
  DraftFile(DraftFile&& other) noexcept;
  ~DraftFile();

  Result<> append(std::span<const std::byte> bytes);
  // One of these two ends the draft.
  Result<> commit();
  // Takes the file's name away, so that nothing can shorten it, and maps it.
  Result<Bytes> map_nameless();

 private:
  DraftFile(std::string path, std::string draft_path, Handle file, Durability durability);

  std::string path_;
  std::string draft_path_;  // Empty once there is nothing to remove.
  Handle file_;
  Durability durability_;
  std::uint64_t size_ = 0;
};

Result<> write_file(const std::string& path, Durability durability,
                    std::initializer_list<std::span<const std::byte>> pieces);

}  // namespace reprise::os
