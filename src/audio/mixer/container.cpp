#include <fmt/core.h>
#include <ogg/ogg.h>

#include <algorithm>
#include <string>

#include "audio/mixer/codecs.h"

namespace reprise {
namespace {

// Padded with zeros past the end of the file. A failure to read shows again when the codec reads.
std::string bytes_at(const File& file, std::uint64_t offset, std::size_t count) {
  std::string bytes(count, '\0');
  if (offset < file.size()) (void)file.read(offset, std::as_writable_bytes(std::span(bytes)));
  return bytes;
}

std::uint64_t number(std::string_view bytes, bool big_endian) {
  std::uint64_t value = 0;
  for (std::size_t index = 0; index < bytes.size(); ++index) {
    value = value << 8 |
            static_cast<unsigned char>(bytes[big_endian ? index : bytes.size() - 1 - index]);
  }
  return value;
}

Error claims_too_much(const File& file, std::uint64_t claimed, std::uint64_t present) {
  return bad_file(file, fmt::format("the file is truncated: its header claims {} bytes of sound, "
                                    "and {} are there",
                                    claimed, present));
}

// WAV, RF64 and AIFF.
Result<> check_chunks(const File& file, bool big_endian) {
  constexpr int kMaxChunks = 1000;
  // What ffmpeg and sox write to a pipe, where they cannot go back and fill in the length.
  constexpr std::uint64_t kUnstatedSizes[] = {0xFFFFFFFF, 0x7FFFF000};
  std::optional<std::uint64_t> long_size;
  std::uint64_t offset = 12;
  for (int chunk = 0; chunk < kMaxChunks && offset + 8 <= file.size(); ++chunk) {
    const std::string header = bytes_at(file, offset, 24);
    const std::uint64_t size = number(header.substr(4, 4), big_endian);
    offset += 8;
    if (header.starts_with("ds64")) long_size = number(header.substr(16, 8), big_endian);
    if (header.starts_with("data") || header.starts_with("SSND")) {
      if (!long_size && std::ranges::count(kUnstatedSizes, size) != 0) return {};
      const std::uint64_t claimed = long_size.value_or(size);
      if (claimed <= file.size() - offset) return {};
      return claims_too_much(file, claimed, file.size() - offset);
    }
    offset += size + size % 2;
  }
  return {};
}

// An Ogg stream's last page says that it is the last.
Result<> check_ogg_end(const File& file) {
  constexpr std::uint64_t kTailBytes = 1 << 17;  // Twice the largest page.
  const auto size = static_cast<std::size_t>(std::min(file.size(), kTailBytes));
  ogg_sync_state sync;
  ogg_sync_init(&sync);
  auto* tail = reinterpret_cast<std::byte*>(ogg_sync_buffer(&sync, static_cast<long>(size)));
  const Result<std::size_t> read = file.read(file.size() - size, {tail, size});
  ogg_sync_wrote(&sync, read ? static_cast<long>(*read) : 0);
  bool ends = false;
  ogg_page page;
  while (const long found = ogg_sync_pageseek(&sync, &page)) {
    if (found > 0) ends = ogg_page_eos(&page) != 0;
  }
  ogg_sync_clear(&sync);
  if (!read) return read.error();
  return ends ? Result<>() : truncated(file);
}

std::uint64_t id3_tag_bytes(std::string_view start) {
  if (!start.starts_with("ID3")) return 0;
  std::uint64_t size = 0;
  for (const char seven_bits : start.substr(6, 4)) size = size << 7 | (seven_bits & 0x7F);
  return 10 + size;
}

// An MP3 states its length only in a Xing or Info tag, in its first frame.
Result<Container> inspect_mp3(const File& file, std::uint64_t offset, std::string_view frame) {
  const std::size_t tag = std::min(frame.find("Xing"), frame.find("Info"));
  if (tag == std::string_view::npos || tag + 16 > frame.size()) {
    return Container{.states_length = false};
  }
  const bool has_frames_and_bytes = (frame[tag + 7] & 3) == 3;
  const std::uint64_t claimed = has_frames_and_bytes ? number(frame.substr(tag + 12, 4), true) : 0;
  // Some encoders count the ID3 tag in.
  if (claimed > file.size()) return claims_too_much(file, claimed, file.size() - offset);
  return Container{.states_length = has_frames_and_bytes};
}

}  // namespace

Result<Container> inspect_container(const File& file) {
  if (file.size() == 0) return bad_file(file, "the file is empty");
  const std::uint64_t offset = id3_tag_bytes(bytes_at(file, 0, 10));
  if (offset >= file.size()) return truncated(file);
  const std::string start = bytes_at(file, offset, 64);
  if (start.starts_with("fLaC")) {
    return Container{.flac_bits =
                         static_cast<int>(number(start.substr(20, 2), true) >> 4 & 31) + 1};
  }
  if (number(start.substr(0, 2), true) >= 0xFFE0) return inspect_mp3(file, offset, start);

  Result<> whole;
  if (start.starts_with("OggS")) whole = check_ogg_end(file);
  if (start.starts_with("RIFF") || start.starts_with("RF64")) whole = check_chunks(file, false);
  if (start.starts_with("RIFX") || start.starts_with("FORM")) whole = check_chunks(file, true);
  if (!whole) return whole.error();
  return Container{.is_vorbis = start.starts_with("OggS") && start.substr(28, 7) == "\1vorbis"};
}

}  // namespace reprise
