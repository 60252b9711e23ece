#include <fmt/core.h>
#include <ogg/ogg.h>

#include <algorithm>
#include <charconv>
#include <limits>
#include <map>
#include <string>

#include "audio/mixer/codecs.h"

namespace reprise {
namespace {

constexpr int kMaxChunks = 1000;
constexpr std::uint64_t kMaxCommentBytes = 4 << 20;  // They may hold a picture.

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

// libsndfile would play only the first.
Error joined(const File& file) {
  return bad_file(file, "it is several files joined end to end; encode them as one",
                  ErrorCode::Unsupported);
}

// What ffmpeg and sox (for WAV, and for AIFF) write to a pipe, where they cannot go back and fill
// in the length. sox rounds it down to whole frames.
bool is_placeholder(std::uint64_t size) {
  const auto rounded_from = [&](std::uint64_t mark) { return size <= mark && size + 64 > mark; };
  return size == 0xFFFFFFFF || rounded_from(0x7FFFF000) || rounded_from(0x7F000008);
}

// WAV, RF64 and AIFF.
Result<> check_chunks(const File& file, std::uint64_t start, bool big_endian) {
  std::optional<std::uint64_t> long_size;
  std::uint64_t offset = start + 12;
  for (int chunk = 0; chunk < kMaxChunks && offset + 8 <= file.size(); ++chunk) {
    const std::string header = bytes_at(file, offset, 24);
    const std::uint64_t size = number(header.substr(4, 4), big_endian);
    offset += 8;
    if (header.starts_with("ds64")) long_size = number(header.substr(16, 8), big_endian);
    if (header.starts_with("data") || header.starts_with("SSND")) {
      if (!long_size && is_placeholder(size)) return {};
      const std::uint64_t claimed = long_size.value_or(size);
      if (claimed <= file.size() - offset) return {};
      return claims_too_much(file, claimed, file.size() - offset);
    }
    offset += size + size % 2;
  }
  return {};
}

// The loop that game music names in a block of Vorbis comments, which may be cut short.
std::optional<LoopPoints> tagged_loop(std::string_view block) {
  const auto take = [&](std::uint64_t count) {
    const std::string_view bytes = block.substr(0, std::min<std::uint64_t>(count, block.size()));
    block.remove_prefix(bytes.size());
    return bytes;
  };
  take(number(take(4), false));  // The encoder's name.
  std::map<std::string, std::int64_t> frames;
  for (std::uint64_t count = number(take(4), false); count > 0 && !block.empty(); --count) {
    const std::string_view comment = take(number(take(4), false));
    const std::size_t equals = comment.find('=');
    if (equals > std::string_view("LOOP_LENGTH").size()) continue;
    std::string name;
    for (const char letter : comment.substr(0, equals)) {
      if (letter != '_') name += static_cast<char>(letter >= 'a' ? letter - 'a' + 'A' : letter);
    }
    const char* end = comment.data() + comment.size();
    std::uint32_t frame = 0;
    const std::from_chars_result parsed = std::from_chars(&comment[equals] + 1, end, frame);
    if (parsed.ec == std::errc() && parsed.ptr == end) frames.emplace(name, frame);
  }
  if (!frames.contains("LOOPSTART")) return std::nullopt;
  LoopPoints loop{frames["LOOPSTART"], std::numeric_limits<std::int64_t>::max()};
  if (frames.contains("LOOPEND")) loop.end = frames["LOOPEND"];
  if (frames.contains("LOOPLENGTH")) loop.end = loop.begin + frames["LOOPLENGTH"];
  return loop;
}

Container inspect_flac(const File& file, std::uint64_t offset, std::string_view start) {
  constexpr int kCommentBlock = 4;
  constexpr int kLastBlockFlag = 0x80;
  Container flac{.flac_bits = static_cast<int>(number(start.substr(20, 2), true) >> 4 & 31) + 1};
  offset += 4;
  for (int block = 0; block < kMaxChunks && offset < file.size(); ++block) {
    const std::uint64_t header = number(bytes_at(file, offset, 4), true);
    const std::uint64_t size = header & 0xFFFFFF;
    if ((header >> 24 & ~kLastBlockFlag) == kCommentBlock) {
      const std::uint64_t present = std::min({size, file.size() - offset, kMaxCommentBytes});
      flac.tagged_loop = tagged_loop(bytes_at(file, offset + 4, present));
      break;
    }
    if ((header >> 24 & kLastBlockFlag) != 0) break;
    offset += 4 + size;
  }
  return flac;
}

// Hands `take` each whole page in a range of the file, until it returns false.
template <class Take>
Result<> read_ogg_pages(const File& file, std::uint64_t offset, std::uint64_t end,
                        const Take& take) {
  constexpr std::size_t kReadBytes = 8192;
  ogg_sync_state state;
  ogg_sync_init(&state);
  const std::unique_ptr<ogg_sync_state, int (*)(ogg_sync_state*)> sync(&state, ogg_sync_clear);
  for (; offset < std::min(end, file.size()); offset += kReadBytes) {
    auto* buffer = reinterpret_cast<std::byte*>(ogg_sync_buffer(sync.get(), kReadBytes));
    const Result<std::size_t> read = file.read(offset, {buffer, kReadBytes});
    if (!read) return read.error();
    ogg_sync_wrote(sync.get(), static_cast<long>(*read));
    ogg_page page;
    while (const long found = ogg_sync_pageseek(sync.get(), &page)) {
      if (found > 0 && !take(page)) return {};
    }
  }
  return {};
}

Result<Container> inspect_ogg(const File& file, std::uint64_t offset, std::string_view start) {
  constexpr std::uint64_t kTailBytes = 1 << 17;  // Twice the largest page.
  // A stream's last page says that it is the last.
  bool ends = false;
  std::uint32_t last_serial = 0;
  Result<> read = read_ogg_pages(file, file.size() - std::min(file.size(), kTailBytes), file.size(),
                                 [&](const ogg_page& page) {
                                   ends = ogg_page_eos(&page) != 0;
                                   last_serial = ogg_page_serialno(&page);
                                   return true;
                                 });
  if (!read) return read.error();
  if (!ends) return truncated(file);

  // The comments begin the second page, and go on through the pages that continue it.
  std::string comments;
  read = read_ogg_pages(file, offset, offset + kMaxCommentBytes, [&](const ogg_page& page) {
    if (ogg_page_bos(&page) != 0) return true;
    if (!comments.empty() && ogg_page_continued(&page) == 0) return false;
    comments.append(reinterpret_cast<const char*>(page.body), page.body_len);
    return true;
  });
  if (!read) return read.error();
  Container ogg{.is_vorbis = start.substr(28, 7) == "\1vorbis"};
  if (!ogg.is_vorbis && start.substr(28, 8) != "OpusHead") {
    return bad_file(file, "this Ogg file holds neither Vorbis nor Opus", ErrorCode::Unsupported);
  }
  if (!ogg.is_vorbis && last_serial != number(start.substr(14, 4), false)) return joined(file);
  const std::string_view mark = ogg.is_vorbis ? "\3vorbis" : "OpusTags";
  if (comments.starts_with(mark)) ogg.tagged_loop = tagged_loop(comments.substr(mark.size()));
  return ogg;
}

// Tag editors leave several tags in a row, and padding that the tag's size does not count.
std::uint64_t after_id3_tags(const File& file, std::uint64_t offset) {
  constexpr int kFooterFlag = 0x10;
  for (int piece = 0; piece < kMaxChunks && offset < file.size(); ++piece) {
    const std::string bytes = bytes_at(file, offset, 256);
    if (bytes.starts_with("ID3")) {
      std::uint64_t size = 0;
      for (const char seven_bits : bytes.substr(6, 4)) size = size << 7 | (seven_bits & 0x7F);
      offset += size + ((bytes[5] & kFooterFlag) != 0 ? 20 : 10);
    } else if (offset > 0 && bytes[0] == 0) {
      offset += std::min(bytes.find_first_not_of('\0'), bytes.size());
    } else {
      break;
    }
  }
  return offset;
}

// An MP3 states its length only in a Xing or Info tag, in its first frame.
Result<Container> inspect_mp3(const File& file, std::uint64_t offset, std::string_view frame) {
  const std::size_t tag = std::min(frame.find("Xing"), frame.find("Info"));
  if (tag == std::string_view::npos || tag + 16 > frame.size()) {
    return Container{.states_length = false};
  }
  const bool has_frames = (frame[tag + 7] & 1) != 0;
  const bool has_frames_and_bytes = (frame[tag + 7] & 3) == 3;
  const std::uint64_t claimed = has_frames_and_bytes ? number(frame.substr(tag + 12, 4), true) : 0;
  // Some encoders count the ID3 tag in.
  if (claimed > file.size()) return claims_too_much(file, claimed, file.size() - offset);
  // The count may be a frame short, so only a frame with a tag of its own shows a second file.
  const std::string after = bytes_at(file, after_id3_tags(file, offset + claimed), frame.size());
  const bool another_begins =
      after[0] == frame[0] && std::min(after.find("Xing"), after.find("Info")) != std::string::npos;
  if (claimed > 0 && another_begins) return joined(file);
  return Container{.states_length = has_frames};
}

Result<Container> inspect_from(const File& file, std::uint64_t offset) {
  const std::string start = bytes_at(file, offset, 64);
  if (start.starts_with("fLaC")) return inspect_flac(file, offset, start);
  if (start.starts_with("OggS")) return inspect_ogg(file, offset, start);
  if (number(start.substr(0, 2), true) >= 0xFFE0) return inspect_mp3(file, offset, start);

  const bool big_endian = start.starts_with("RIFX") || start.starts_with("FORM");
  if (big_endian || start.starts_with("RIFF") || start.starts_with("RF64")) {
    if (Result<> whole = check_chunks(file, offset, big_endian); !whole) return whole.error();
  }
  return Container();
}

}  // namespace

Result<Container> inspect_container(const File& file) {
  if (file.size() == 0) return bad_file(file, "the file is empty");
  const std::uint64_t start = after_id3_tags(file, 0);
  if (start >= file.size()) return truncated(file);
  Result<Container> container = inspect_from(file, start);
  if (container) container->start = start;
  return container;
}

}  // namespace reprise
