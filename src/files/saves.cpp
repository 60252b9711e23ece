#include "reprise/saves.h"

#include <dirent.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <zlib.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>

#include "files/descriptor.h"
#include "files/system_error.h"
#include "reprise/files.h"

namespace reprise {
namespace {

constexpr std::string_view kExtension = ".save";
constexpr std::array<char, 4> kMagic = {'R', 'P', 'S', 'V'};
constexpr std::uint32_t kFormat = 1;

// The start of a slot's file, which the game's data follows.
struct Header {
  std::array<char, 4> magic = kMagic;
  std::uint32_t format = kFormat;
  std::uint32_t game_version = 0;
  std::uint32_t size = 0;
  std::uint32_t checksum = 0;  // CRC-32 of the fields above and the data.
};
static_assert(sizeof(Header) == 20 && std::endian::native == std::endian::little);

std::uint32_t checksum_of(const Header& header, const std::string& data) {
  const uLong start = crc32(0, reinterpret_cast<const Bytef*>(&header), offsetof(Header, checksum));
  return crc32(start, reinterpret_cast<const Bytef*>(data.data()), data.size());
}

bool is_slot_name(std::string_view slot) {
  constexpr std::string_view kAllowed =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";
  return !slot.empty() && slot.size() <= 64 &&
         slot.find_first_not_of(kAllowed) == std::string_view::npos;
}

Result<std::string> slot_path(const std::string& folder, std::string_view slot) {
  if (!is_slot_name(slot)) {
    return Error{ErrorCode::InvalidArgument,
                 "'" + std::string(slot) + "': a slot's name is 1 to 64 letters, digits, - and _"};
  }
  if (folder.empty()) return Error{ErrorCode::WrongState, "saves need the setting data_dir"};
  return folder + '/' + std::string(slot) + std::string(kExtension);
}

Descriptor open_folder(const std::string& path) {
  return Descriptor(open(path.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
}

// A new name lasts through a power cut only once its folder is flushed. Some file systems cannot
// flush a folder, and the change is made either way, so a failure is not reported.
void flush_folder(const std::string& path) {
  if (const Descriptor folder = open_folder(path)) fsync(folder.get());
}

// Makes the folder if need be. The lock keeps other threads and processes off the partial file,
// and ends with the descriptor, also in a process that is killed.
Result<Descriptor> lock_folder(const std::string& path) {
  for (std::size_t end = 0; end != std::string::npos;) {
    end = path.find('/', end + 1);
    const std::string part = path.substr(0, end);
    if (mkdir(part.c_str(), 0700) == 0) {
      flush_folder(part + "/..");
    } else if (end == std::string::npos && errno != EEXIST) {
      return system_error(path);
    }
  }
  Descriptor folder = open_folder(path);
  if (!folder || TEMP_FAILURE_RETRY(flock(folder.get(), LOCK_EX)) != 0) return system_error(path);
  return folder;
}

bool write_all(const Descriptor& file, std::span<const std::byte> bytes) {
  while (!bytes.empty()) {
    const ssize_t count = TEMP_FAILURE_RETRY(write(file.get(), bytes.data(), bytes.size()));
    if (count < 0) return false;
    bytes = bytes.subspan(count);
  }
  return true;
}

}  // namespace

Result<> Saves::write(std::string_view slot, const Save& save) const {
  const Result<std::string> path = slot_path(folder_, slot);
  if (!path) return path.error();
  if (save.data.size() > kMaxBytes) {
    return Error{ErrorCode::TooLarge, *path + ": a save holds at most 64 MiB"};
  }
  Header header{.game_version = save.version, .size = static_cast<std::uint32_t>(save.data.size())};
  header.checksum = checksum_of(header, save.data);

  const Result<Descriptor> lock = lock_folder(folder_);
  if (!lock) return lock.error();
  const std::string partial = *path + ".partial";
  const Descriptor file(open(partial.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600));
  if (!file || !write_all(file, std::as_bytes(std::span(&header, 1))) ||
      !write_all(file, std::as_bytes(std::span(save.data))) || fsync(file.get()) != 0 ||
      rename(partial.c_str(), path->c_str()) != 0) {
    const Error error = system_error(*path);
    unlink(partial.c_str());
    return error;
  }
  flush_folder(folder_);
  return {};
}

Result<Save> Saves::read(std::string_view slot) const {
  const Result<std::string> path = slot_path(folder_, slot);
  if (!path) return path.error();
  const Result<std::shared_ptr<File>> opened = open_file(*path);
  if (!opened) return opened.error();
  const File& file = **opened;

  Header header;
  Result<std::size_t> count = file.read(0, std::as_writable_bytes(std::span(&header, 1)));
  if (!count) return count.error();
  if (*count != sizeof header || header.magic != kMagic) {
    return Error{ErrorCode::BadData, *path + ": not a save"};
  }
  if (header.format > kFormat) {
    return Error{ErrorCode::Unsupported, *path + ": written by a later version of Reprise"};
  }
  const Error damaged{ErrorCode::BadData, *path + ": the save is damaged"};
  if (header.size > kMaxBytes || file.size() != sizeof header + header.size) return damaged;
  Save save{header.game_version, std::string(header.size, '\0')};
  count = file.read(sizeof header, std::as_writable_bytes(std::span(save.data)));
  if (!count) return count.error();
  if (header.checksum != checksum_of(header, save.data)) return damaged;
  return save;
}

Result<> Saves::remove(std::string_view slot) const {
  const Result<std::string> path = slot_path(folder_, slot);
  if (!path) return path.error();
  if (unlink(path->c_str()) != 0) return system_error(*path);
  flush_folder(folder_);
  return {};
}

Result<std::vector<std::string>> Saves::slots() const {
  std::vector<std::string> names;
  const auto close_folder = [](DIR* open) { closedir(open); };
  const std::unique_ptr<DIR, decltype(close_folder)> folder(opendir(folder_.c_str()));
  if (!folder && errno == ENOENT) return names;
  if (!folder) return system_error(folder_);
  while (const dirent* entry = readdir(folder.get())) {
    std::string_view name = entry->d_name;
    if (!name.ends_with(kExtension)) continue;
    name.remove_suffix(kExtension.size());
    if (is_slot_name(name)) names.emplace_back(name);
  }
  std::sort(names.begin(), names.end());
  return names;
}

}  // namespace reprise
