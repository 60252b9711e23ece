#include "scene/cache/cache_folder.h"

#include <dirent.h>
#include <fcntl.h>
#include <fmt/core.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <vector>

#include "files/system_error.h"
#include "reprise/files.h"

namespace reprise {
namespace {

constexpr std::size_t kKeyDigits = 16;
constexpr std::string_view kSuffix = ".reprise-model";
constexpr std::size_t kWriteStep = 4U << 20U;

// Also true of a draft, which a killed process may have left.
bool is_ours(std::string_view name) {
  return name.size() > kKeyDigits && name.substr(kKeyDigits).starts_with(kSuffix);
}

// A failure shows when the file is made.
void make_folders(const std::string& path) {
  for (std::size_t end = 0; end != std::string::npos;) {
    end = path.find('/', end + 1);
    mkdir(path.substr(0, end).c_str(), 0700);
  }
}

// A file under a temporary name, removed unless it was renamed.
class Draft {
 public:
  explicit Draft(const std::string& final_path) : path_(final_path + ".XXXXXX") {
    const int descriptor = mkostemp(path_.data(), O_CLOEXEC);
    if (descriptor < 0) return;
    exists_ = true;
    file_ = fdopen(descriptor, "wb");
    if (file_ == nullptr) close(descriptor);
  }
  ~Draft() {
    if (file_ != nullptr) std::fclose(file_);
    if (exists_) unlink(path_.c_str());
  }
  Draft(const Draft&) = delete;
  Draft& operator=(const Draft&) = delete;

  bool write(std::span<const std::byte> bytes) {
    return file_ != nullptr && std::fwrite(bytes.data(), 1, bytes.size(), file_) == bytes.size();
  }
  // There is no fsync: the entry's hashes show what a power cut has lost.
  bool rename_to(const std::string& path) {
    if (file_ == nullptr || std::fclose(std::exchange(file_, nullptr)) != 0) return false;
    exists_ = std::rename(path_.c_str(), path.c_str()) != 0;
    return !exists_;
  }

 private:
  std::string path_;
  std::FILE* file_ = nullptr;
  bool exists_ = false;
};

}  // namespace

std::string CacheFolder::file_path(std::uint64_t key) const {
  return fmt::format("{}/{:0{}x}{}", path_, key, kKeyDigits, kSuffix);
}

Result<Bytes> CacheFolder::map(std::uint64_t key) const {
  const std::string path = file_path(key);
  const auto file = open_file(path);
  if (!file) return file.error();
  utimensat(AT_FDCWD, path.c_str(), nullptr, 0);
  return (*file)->map();
}

Result<> CacheFolder::store(const Job& job, std::uint64_t key,
                            std::span<const Bytes> pieces) const {
  std::uint64_t size = 0;
  for (const Bytes& piece : pieces) size += piece.size();
  // A write past the process's own limit would end it with SIGXFSZ.
  rlimit file_limit{RLIM_INFINITY, RLIM_INFINITY};
  getrlimit(RLIMIT_FSIZE, &file_limit);
  const std::uint64_t limit = std::min<std::uint64_t>(limit_bytes_, file_limit.rlim_cur);
  if (size > limit) {
    return Error{ErrorCode::Full,
                 fmt::format("it takes {} bytes, and the limit is {}", size, limit)};
  }
  const std::string path = file_path(key);
  make_folders(path_);
  unlink(path.c_str());
  shrink_to(limit_bytes_ - size);
  Draft draft(path);
  for (const Bytes& piece : pieces) {
    for (std::size_t done = 0; done < piece.size(); done += kWriteStep) {
      job.check_cancelled();
      if (!draft.write(piece.span().subspan(done, std::min(kWriteStep, piece.size() - done)))) {
        return system_error(path_);
      }
    }
  }
  if (!draft.rename_to(path)) return system_error(path_);
  return {};
}

void CacheFolder::shrink_to(std::uint64_t bytes) const {
  const auto close_folder = [](DIR* open) { closedir(open); };
  const std::unique_ptr<DIR, decltype(close_folder)> folder(opendir(path_.c_str()));
  if (!folder) return;
  struct Stored {
    std::pair<std::int64_t, std::int64_t> used;
    std::uint64_t size;
    std::string name;
  };
  std::vector<Stored> files;
  std::uint64_t total = 0;
  while (const dirent* entry = readdir(folder.get())) {
    struct stat status{};
    if (!is_ours(entry->d_name) || fstatat(dirfd(folder.get()), entry->d_name, &status, 0) != 0)
      continue;
    files.push_back({{status.st_mtim.tv_sec, status.st_mtim.tv_nsec},
                     static_cast<std::uint64_t>(status.st_size),
                     entry->d_name});
    total += files.back().size;
  }
  std::sort(files.begin(), files.end(),
            [](const Stored& a, const Stored& b) { return a.used < b.used; });
  for (const Stored& file : files) {
    if (total <= bytes) break;
    if (unlinkat(dirfd(folder.get()), file.name.c_str(), 0) == 0) total -= file.size;
  }
}

}  // namespace reprise
