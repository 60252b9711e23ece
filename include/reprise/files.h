#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "reprise/bytes.h"
#include "reprise/export.h"
#include "reprise/result.h"

namespace reprise {

// An open, read-only file. Thread: any, also several at once; each read says where it starts.
class REPRISE_API File {
 public:
  static constexpr std::uint64_t kMaxMapBytes = 1U << 30U;

  virtual ~File() = default;

  // As errors show it.
  virtual const std::string& name() const = 0;
  virtual std::uint64_t size() const = 0;
  // Returns how much was read, which is short only at the end of the file. A file on disk that has
  // been cut or rewritten since it was opened gives an error.
  virtual Result<std::size_t> read(std::uint64_t offset, std::span<std::byte> into) const = 0;
  // The whole file, in memory, up to kMaxMapBytes. The bytes stay as they are, whatever happens to
  // the file.
  virtual Result<Bytes> map() const = 0;
};

// A tree of files. Paths are relative, use '/', and cannot leave the tree. Thread: any.
class REPRISE_API Mount {
 public:
  virtual ~Mount() = default;

  virtual Result<std::shared_ptr<File>> open(std::string_view path) const = 0;
  // The same, but TooLarge for a larger file. A ZIP refuses before it unpacks anything, so a mount
  // that wraps others should pass this on.
  virtual Result<std::shared_ptr<File>> open_within(std::string_view path,
                                                    std::uint64_t max_bytes) const;
  // A token that changes whenever what `open(path)` gives may have changed, or "missing". The
  // engine shares a loaded model only while its files keep their stamps. By default it reads the
  // file and sums it, so override it where something cheaper will do.
  virtual std::string stamp(std::string_view path) const;
  // The files and folders in a folder, whose path is empty or ends in '/'. With it the engine finds
  // a texture that a model names in the wrong case. The default lists nothing.
  virtual std::vector<std::string> names_in(std::string_view /*folder*/) const { return {}; }
};

// An ordered list of mounts, which reads as one tree. Thread: any, also while others read.
class REPRISE_API Files final : public Mount {
 public:
  static constexpr std::size_t kMaxMounts = 4096;

  Files();
  ~Files() override;
  Files(const Files&) = delete;
  Files& operator=(const Files&) = delete;

  // Its files appear in the folder `under`, and hide those of earlier mounts.
  Result<> mount(std::shared_ptr<const Mount> mount, std::string_view under = {});
  // Files that are open stay readable.
  Result<> unmount(const std::shared_ptr<const Mount>& mount);
  // Only a missing file is sought in earlier mounts: a damaged one is an error.
  Result<std::shared_ptr<File>> open(std::string_view path) const override;
  Result<std::shared_ptr<File>> open_within(std::string_view path,
                                            std::uint64_t max_bytes) const override;
  std::string stamp(std::string_view path) const override;
  std::vector<std::string> names_in(std::string_view folder) const override;

 private:
  struct List;
  std::unique_ptr<List> list_;
};

// Opens a path of the operating system, outside any mount.
REPRISE_API Result<std::shared_ptr<File>> open_file(const std::string& path);
REPRISE_API std::shared_ptr<File> memory_file(std::string name, Bytes bytes);
REPRISE_API Result<std::shared_ptr<Mount>> folder_mount(const std::string& path);
// A ZIP archive, such as an OBB file. Stored entries are read in place. Deflated ones are unpacked
// when opened, up to 1 GiB each.
REPRISE_API Result<std::shared_ptr<Mount>> archive_mount(
    const std::shared_ptr<const File>& archive);

}  // namespace reprise
