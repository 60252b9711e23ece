#include "base/os/folder.h"

#include <dirent.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <memory>
#include <string_view>

#include "base/os/system_error.h"

namespace reprise::os {
namespace {

Handle open_folder(const std::string& path) {
  return Handle(open(path.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
}

}  // namespace

Result<> make_folders(const std::string& path) {
  if (mkdir(path.c_str(), 0700) != 0) {
    if (errno == EEXIST) return {};
    const std::size_t slash = path.rfind('/', path.find_last_not_of('/'));
    if (errno != ENOENT || slash == std::string::npos || slash == 0) return system_error(path);
    if (Result<> parent = make_folders(path.substr(0, slash)); !parent) return parent;
    if (mkdir(path.c_str(), 0700) != 0 && errno != EEXIST) return system_error(path);
  }
  flush_folder(path + "/..");
  return {};
}

Result<std::vector<std::string>> list_folder(const std::string& path) {
  const auto close_folder = [](DIR* open) { closedir(open); };
  const std::unique_ptr<DIR, decltype(close_folder)> folder(opendir(path.c_str()));
  if (!folder) return system_error(path);
  std::vector<std::string> names;
  for (;;) {
    errno = 0;  // All that tells a failure from the end.
    const dirent* entry = readdir(folder.get());
    if (entry == nullptr && errno != 0) return Error{ErrorCode::Io, system_error(path).message};
    if (entry == nullptr) return names;
    const std::string_view name = entry->d_name;
    if (name != "." && name != "..") names.emplace_back(name);
  }
}

Result<Handle> lock_folder(const std::string& path) {
  Handle folder = open_folder(path);
  if (!folder || TEMP_FAILURE_RETRY(flock(folder.number(), LOCK_EX)) != 0)
    return system_error(path);
  return folder;
}

void flush_folder(const std::string& path) {
  if (const Handle folder = open_folder(path)) fsync(folder.number());
}

}  // namespace reprise::os
