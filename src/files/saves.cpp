#include "reprise/saves.h"

#include <zlib.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>

#include "base/os/draft_file.h"
#include "base/os/folder.h"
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

}  // namespace

Result<> Saves::write(std::string_view slot, const Save& save) const {
  const Result<std::string> path = slot_path(folder_, slot);
  if (!path) return path.error();
  if (save.data.size() > kMaxBytes) {
    return Error{ErrorCode::TooLarge, *path + ": a save holds at most 64 MiB"};
  }
  Header header{.game_version = save.version, .size = static_cast<std::uint32_t>(save.data.size())};
  header.checksum = checksum_of(header, save.data);

  if (Result<> made = os::make_folders(folder_); !made) return made;
  const Result<os::Handle> lock = os::lock_folder(folder_);
  if (!lock) return lock.error();
  return os::write_file(
      *path, os::Durability::Durable,
      {std::as_bytes(std::span(&header, 1)), std::as_bytes(std::span(save.data))});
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
  if (Result<> removed = os::remove_file(*path); !removed) return removed;
  os::flush_folder(folder_);
  return {};
}

Result<std::vector<std::string>> Saves::slots() const {
  std::vector<std::string> names;
  const Result<std::vector<std::string>> files = os::list_folder(folder_);
  if (!files) {
    // A file in the folder's place is NotFound too.
    if (files.error().code == ErrorCode::NotFound && !os::file_info(folder_)) return names;
    return files.error();
  }
  for (std::string_view name : *files) {
    if (!name.ends_with(kExtension)) continue;
    name.remove_suffix(kExtension.size());
    if (is_slot_name(name)) names.emplace_back(name);
  }
  std::sort(names.begin(), names.end());
  return names;
}

}  // namespace reprise
