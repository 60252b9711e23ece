#include "scene/cache/cache_folder.h"

#include <fmt/core.h>

#include <algorithm>
#include <vector>

#include "base/os/draft_file.h"
#include "base/os/folder.h"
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

}  // namespace

std::string CacheFolder::file_path(std::uint64_t key) const {
  return fmt::format("{}/{:0{}x}{}", path_, key, kKeyDigits, kSuffix);
}

Result<Bytes> CacheFolder::map(std::uint64_t key) const {
  const std::string path = file_path(key);
  os::touch_file(path);
  const auto file = open_file(path);
  if (!file) return file.error();
  return (*file)->map();
}

Result<> CacheFolder::store(const Job& job, std::uint64_t key,
                            std::span<const Bytes> pieces) const {
  std::uint64_t size = 0;
  for (const Bytes& piece : pieces) size += piece.size();
  if (size > limit_bytes_) {
    return Error{ErrorCode::Full,
                 fmt::format("it takes {} bytes, and the limit is {}", size, limit_bytes_)};
  }
  const std::string path = file_path(key);
  if (Result<> made = os::make_folders(path_); !made) return made;
  static_cast<void>(os::remove_file(path));
  shrink_to(limit_bytes_ - size);
  Result<os::DraftFile> draft = os::DraftFile::create(path, os::Durability::Disposable);
  if (!draft) return draft.error();
  for (const Bytes& piece : pieces) {
    for (std::size_t done = 0; done < piece.size(); done += kWriteStep) {
      job.check_cancelled();
      const auto step = piece.span().subspan(done, std::min(kWriteStep, piece.size() - done));
      if (Result<> written = draft->append(step); !written) return written;
    }
  }
  return draft->commit();
}

void CacheFolder::shrink_to(std::uint64_t bytes) const {
  const Result<std::vector<std::string>> names = os::list_folder(path_);
  if (!names) return;
  struct Stored {
    std::int64_t used;
    std::uint64_t size;
    std::string path;
  };
  std::vector<Stored> files;
  std::uint64_t total = 0;
  for (const std::string& name : *names) {
    if (!is_ours(name)) continue;
    std::string path = path_ + '/' + name;
    const Result<os::FileInfo> info = os::file_info(path);
    if (!info) continue;
    files.push_back({info->modified_ns, info->size, std::move(path)});
    total += info->size;
  }
  std::sort(files.begin(), files.end(),
            [](const Stored& a, const Stored& b) { return a.used < b.used; });
  for (const Stored& file : files) {
    if (total <= bytes) break;
    if (os::remove_file(file.path)) total -= file.size;
  }
}

}  // namespace reprise
