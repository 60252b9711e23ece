#pragma once

#include "base/os/file.h"
#include "reprise/files.h"

namespace reprise {

// As open_file, with another name for messages.
Result<std::shared_ptr<File>> open_file_as(const std::string& path, const std::string& name);
// A range of an open file as a file of its own, such as an asset inside an APK.
Result<std::shared_ptr<File>> handle_file(std::string name, os::Handle handle, std::uint64_t start,
                                          std::uint64_t size);
// The same for a range that lies inside any file.
std::shared_ptr<File> file_range(std::string name, std::shared_ptr<const File> whole,
                                 std::uint64_t start, std::uint64_t size);
// Mount::stamp for a path of the operating system.
std::string stamp_of_file(const std::string& path);

}  // namespace reprise
