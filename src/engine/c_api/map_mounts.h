#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <string>

#include "reprise/files.h"

namespace reprise::c_api {

// A folder that is first looked at when a file is opened, which is never on the host's thread.
std::shared_ptr<const Mount> lazy_folder_mount(std::string folder);

// Mounts for the files that a host names. The engine shares a model among views whose mount is the
// same, so a file keeps its mount. Thread: any; it never touches the disk.
class FileMounts {
 public:
  // `folder` is empty or ends in a slash. Unlike the files that it refers to, the named one may be
  // a link out of the folder.
  std::shared_ptr<const Mount> mount_for(const std::string& folder, const std::string& name);

 private:
  std::mutex mutex_;
  std::map<std::string, std::weak_ptr<const Mount>> mounts_;
};

// Holds one map that came as bytes. Thread: any.
class BytesMount final : public Mount {
 public:
  static constexpr const char* kPath = "model bytes";

  explicit BytesMount(Bytes bytes) : bytes_(std::move(bytes)) {}

  Result<std::shared_ptr<File>> open(std::string_view path) const override;
  // Swaps the bytes for a mapping of a nameless file in `folder`. On failure they stay as they are.
  Result<> move_to_disk(const std::string& folder);

 private:
  mutable std::mutex mutex_;
  Bytes bytes_;
  bool on_disk_ = false;
};

}  // namespace reprise::c_api
