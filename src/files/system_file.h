#pragma once

#include "files/descriptor.h"
#include "reprise/files.h"

namespace reprise {

// As open_file, with another name for messages.
Result<std::shared_ptr<File>> open_file_as(const std::string& path, const std::string& name);
// A range of an open file as a file of its own, such as an asset inside an APK.
std::shared_ptr<File> descriptor_file(std::string name, Descriptor descriptor, std::uint64_t start,
                                      std::uint64_t size);
// The same for a range that lies inside any file. Mapping it maps as little as `whole` allows.
std::shared_ptr<File> file_range(std::string name, std::shared_ptr<const File> whole,
                                 std::uint64_t start, std::uint64_t size);

}  // namespace reprise
