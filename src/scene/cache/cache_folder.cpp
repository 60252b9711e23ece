#include "scene/cache/cache_folder.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <functional>
#include <mutex>
#include <vector>

#include "base/os/draft_file.h"
#include "base/os/folder.h"

namespace reprise {
namespace {

constexpr std::size_t kKeyDigits = 16;
constexpr std::string_view kSuffix = ".reprise-model";
constexpr std::size_t kWriteStep = 4U << 20U;

// Also true of a draft, which a killed process may have left.
bool is_ours(std::string_view name) {
  return name.size() > kKeyDigits && name.substr(kKeyDigits).starts_with(kSuffix);
}

// What a folder holds, so that a store need not list it. It is good while the folder's times are
// those that this process's last change left.
struct Tally {
  os::FileInfo folder;
  std::uint64_t bytes = 0;
  // The times are coarse, and can hide another process's change. So it is listed again once it has
  // doubled, which keeps the cost of a store constant.
  std::size_t stores_left = 0;
};

// Of the folders last used, latest first.
constinit std::array<Tally, 4> tallies{};

// Guards the tallies, and orders this process's changes to their folders. It is never destroyed,
// since a loader may still run while the process exits.
std::mutex& tallies_mutex() {
  static union Lasting {
    Lasting() : mutex() {}
    ~Lasting() {}  // NOLINT(modernize-use-equals-default): that would delete it.
    std::mutex mutex;
  } lasting;
  return lasting.mutex;
}

// Brackets a change to a folder's names.
class FolderChange {
 public:
  explicit FolderChange(const std::string& path) : lock_(tallies_mutex()), path_(path) {
    const os::FileInfo now = look();
    auto* found = std::find_if(tallies.data(), &tallies.back(), [&](const Tally& tally) {
      return tally.folder.device == now.device && tally.folder.id == now.id;
    });
    std::rotate(tallies.data(), found, found + 1);
    if (!os::is_unchanged(tally().folder, now)) tally() = {.folder = now};
  }

  static Tally& tally() { return tallies.front(); }
  // Without it, as after a failure, the next store lists the folder.
  void done() const { tally().folder = look(); }

 private:
  os::FileInfo look() const {
    const Result<os::FileInfo> info = os::file_info(path_);
    return info ? *info : os::FileInfo{};
  }

  std::lock_guard<std::mutex> lock_;
  const std::string& path_;
};

// Lists the folder. If it holds more than `most`, removes files until `goal` is left.
Result<Tally> count_and_shrink(const std::string& folder, std::uint64_t most, std::uint64_t goal) {
  const Result<std::vector<std::string>> names = os::list_folder(folder);
  if (!names) return names.error();
  struct Stored {
    std::int64_t used;
    std::uint64_t size;
    std::string path;
  };
  std::vector<Stored> files;
  Tally tally{.stores_left = names->size() + 1};
  for (const std::string& name : *names) {
    if (!is_ours(name)) continue;
    std::string path = fmt::format("{}/{}", folder, name);
    const Result<os::FileInfo> info = os::file_info(path);
    if (!info) continue;
    files.push_back({info->used_ns, info->size, std::move(path)});
    tally.bytes += info->size;
  }
  if (tally.bytes <= most) return tally;
  // By age alone, the levels of a few large captures would push out a whole list's.
  const std::int64_t latest = std::ranges::max(files, {}, &Stored::used).used;
  std::ranges::sort(files, std::greater(), [&](const Stored& file) {
    return static_cast<double>(latest - file.used) * static_cast<double>(file.size);
  });
  for (const Stored& file : files) {
    if (tally.bytes <= goal) break;
    if (os::remove_file(file.path)) tally.bytes -= file.size;
  }
  return tally;
}

Result<os::DraftFile> make_room(const std::string& folder, std::uint64_t limit,
                                const std::string& path, std::uint64_t size) {
  const FolderChange change(folder);
  Tally& tally = FolderChange::tally();
  if (const Result<os::FileInfo> old = os::file_info(path); old && os::remove_file(path)) {
    tally.bytes -= std::min(tally.bytes, old->size);
  }
  const std::uint64_t most = limit - size;
  if (tally.stores_left == 0 || tally.bytes > most) {
    // A tenth more goes, or a full cache would be listed at every store.
    const Result<Tally> counted = count_and_shrink(folder, most, most - std::min(most, limit / 10));
    if (!counted) return counted.error();
    tally = *counted;
  }
  Result<os::DraftFile> draft = os::DraftFile::create(path, os::Durability::Disposable);
  if (!draft) return draft;
  tally.bytes += size;
  --tally.stores_left;
  change.done();
  return draft;
}

}  // namespace

std::string CacheFolder::file_path(std::uint64_t key) const {
  return fmt::format("{}/{:0{}x}{}", path_, key, kKeyDigits, kSuffix);
}

Result<std::shared_ptr<File>> CacheFolder::open(std::uint64_t key) const {
  const std::string path = file_path(key);
  os::mark_used(path);
  return open_file(path);
}

Result<> CacheFolder::store(const Job& job, std::uint64_t key,
                            std::span<const Bytes> pieces) const {
  std::uint64_t size = 0;
  for (const Bytes& piece : pieces) size += piece.size();
  if (size > limit_bytes_) {
    return Error{ErrorCode::Full,
                 fmt::format("it takes {} bytes, and the limit is {}", size, limit_bytes_)};
  }
  if (Result<> made = os::make_folders(path_); !made) return made;
  Result<os::DraftFile> draft = make_room(path_, limit_bytes_, file_path(key), size);
  if (!draft) return draft.error();
  for (const Bytes& piece : pieces) {
    for (std::size_t done = 0; done < piece.size(); done += kWriteStep) {
      job.check_cancelled();
      const auto step = piece.span().subspan(done, std::min(kWriteStep, piece.size() - done));
      if (Result<> written = draft->append(step); !written) return written;
    }
  }
  const FolderChange change(path_);
  if (Result<> committed = draft->commit(); !committed) return committed;
  change.done();
  return {};
}

}  // namespace reprise
