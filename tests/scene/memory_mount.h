#pragma once

#include <map>
#include <string>
#include <vector>

#include "files/mount_path.h"
#include "reprise/files.h"

namespace reprise::test {

struct MemoryMount final : Mount {
  Result<std::shared_ptr<File>> open(std::string_view path) const override {
    const Result<std::string> normal = normalize_mount_path(path);
    if (!normal) return normal.error();
    const auto found = files.find(*normal);
    if (found == files.end()) return Error{ErrorCode::NotFound, *normal + ": no such file"};
    // A vector has no spare room, so a sanitizer sees a read past the end.
    return memory_file(*normal,
                       Bytes::own(std::vector(found->second.begin(), found->second.end())));
  }

  std::map<std::string, std::string> files;
};

}  // namespace reprise::test
