#include "reprise/saves.h"

#include <fmt/core.h>
#include <zlib.h>

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <cstddef>

#include "base/os/draft_file.h"
#include "base/os/folder.h"
#include "files/read_bytes.h"
#include "reprise/files.h"

namespace reprise {
namespace {

constexpr std::string_view kExtension = ".save";
constexpr std::string_view kKeptMark = ".kept-";
constexpr int kMaxKept = 999;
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

// A folder that is not there yet is empty.
Result<std::vector<std::string>> names_in(const std::string& folder) {
  Result<std::vector<std::string>> names = os::list_folder(folder);
  // A file in the folder's place is NotFound too.
  if (!names && names.error().code == ErrorCode::NotFound && !os::file_info(folder)) {
    return std::vector<std::string>();
  }
  return names;
}

Result<> copy_file(const std::string& from, const std::string& to) {
  constexpr std::uint64_t kStep = 1U << 20U;
  const Result<std::shared_ptr<File>> file = open_file(from);
  if (!file) return file.error();
  Result<os::DraftFile> copy = os::DraftFile::create(to, os::Durability::Durable);
  if (!copy) return copy.error();
  for (std::uint64_t done = 0; done < (*file)->size(); done += kStep) {
    const Result<Bytes> part = read_bytes(**file, done, std::min(kStep, (*file)->size() - done));
    if (!part) return part.error();
    if (Result<> written = copy->append(part->span()); !written) return written;
  }
  return copy->commit();
}

// Three digits, so that names sort as numbers do.
std::string kept_path(const std::string& path, int number) {
  return fmt::format("{}{}{:03}", path, kKeptMark, number);
}

Result<> copy_aside(const std::string& path, const std::vector<std::string>& kept) {
  int last = 0;
  if (!kept.empty()) std::from_chars(&kept.back().back() - 2, &kept.back().back() + 1, last);
  if (last >= kMaxKept) {
    return Error{ErrorCode::Full, path + ": it has been copied aside 999 times; remove the copies"};
  }
  return copy_file(path, kept_path(path, last + 1));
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
  const Result<bool> is_precious = [&]() -> Result<bool> {
    const Result<Save> old = read(slot);
    if (old) return old->version > save.version;
    const ErrorCode code = old.error().code;
    if (code == ErrorCode::BadData || code == ErrorCode::Unsupported) return true;
    if (code == ErrorCode::NotFound) return false;
    return old.error();
  }();
  if (!is_precious) return is_precious.error();

  Result<os::DraftFile> draft = os::DraftFile::create(*path, os::Durability::Durable);
  if (!draft) return draft.error();
  Result<> written = draft->append(std::as_bytes(std::span(&header, 1)));
  if (written) written = draft->append(std::as_bytes(std::span(save.data)));
  if (written && *is_precious) {
    const Result<std::vector<std::string>> earlier = kept(slot);
    written = earlier ? copy_aside(*path, *earlier) : earlier.error();
  }
  return written ? draft->commit() : written;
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
  const Result<std::vector<std::string>> files = names_in(folder_);
  if (!files) return files.error();
  for (std::string_view name : *files) {
    if (!name.ends_with(kExtension)) continue;
    name.remove_suffix(kExtension.size());
    if (is_slot_name(name)) names.emplace_back(name);
  }
  std::sort(names.begin(), names.end());
  return names;
}

Result<std::vector<std::string>> Saves::kept(std::string_view slot) const {
  const Result<std::string> path = slot_path(folder_, slot);
  if (!path) return path.error();
  Result<std::vector<std::string>> files = names_in(folder_);
  if (!files) return files;
  for (std::string& name : *files) name.insert(0, folder_ + '/');
  const std::string start = *path + std::string(kKeptMark);
  std::erase_if(*files, [&](const std::string& file) {
    return !file.starts_with(start) || file.size() != start.size() + 3 ||
           file.find_first_not_of("0123456789", start.size()) != std::string::npos;
  });
  std::sort(files->begin(), files->end());
  return files;
}

}  // namespace reprise
