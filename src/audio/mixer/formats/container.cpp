#include "audio/mixer/formats/container.h"

#include <fmt/core.h>
#include <ogg/ogg.h>

#include <algorithm>
#include <cstdlib>
#include <new>
#include <string_view>
#include <tuple>

#include "audio/mixer/decoder.h"

namespace reprise {
namespace {

constexpr int kMaxChunks = 1000;
constexpr std::size_t kMaxLinks = 1000;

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

// Tag editors leave several tags in a row, and padding that the tag's size does not count.
std::uint64_t after_id3_tags(const File& file) {
  constexpr int kFooterFlag = 0x10;
  std::uint64_t offset = 0;
  for (int piece = 0; piece < kMaxChunks && offset < file.size(); ++piece) {
    const std::string bytes = bytes_at(file, offset, 1024);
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

// Programs that write to a pipe cannot go back and fill in a length, so they give one just about
// 2 or 4 GiB, or the most that 64 bits hold. That of sox for AIFF is the lowest.
bool is_placeholder(std::uint64_t size, std::size_t width) {
  if (width == 8) return size >> 62U != 0;
  return (size > 0x7EFFFF00 && size <= 0x80000100) || size > 0xFFFFF000;
}

// A kind of file for libsndfile, which plays one that is cut short without a word.
struct Layout {
  std::string_view magic;
  bool big_endian = false;
  std::uint64_t first_chunk = 12;  // 0 if it has no chunks.
  std::size_t name_bytes = 4;
  std::size_t size_bytes = 4;
  std::uint64_t alignment = 2;
  std::uint64_t counted_header = 0;  // Of a chunk's size.
};

constexpr Layout kLayouts[] = {{"RIFF"},
                               {"RF64"},
                               {"RIFX", true},
                               {"FORM", true},
                               {".snd", true, 0},
                               {"dns.", false, 0},
                               {"caff", true, 8, 4, 8, 1},
                               {"riff", false, 40, 16, 8, 8, 24}};

Result<> find_samples(Part& part, const Layout& layout) {
  const File& file = *part.file;
  const auto number_at = [&](std::uint64_t offset, std::size_t width) {
    return number(bytes_at(file, offset, width), layout.big_endian);
  };
  std::size_t width = layout.size_bytes;
  std::uint64_t size_at = part.begin + 8;
  std::uint64_t offset = part.begin + number_at(part.begin + 4, 4);
  // If the outer chunk ends with the file, nothing is missing, whatever an inner one says.
  const bool is_whole = layout.first_chunk == 12 && offset + 8 == part.end;
  if (layout.first_chunk > 0) offset = part.begin + layout.first_chunk;
  for (int chunk = 0; layout.first_chunk > 0; ++chunk) {
    if (chunk == kMaxChunks || offset >= part.end) return {};
    const std::string name = bytes_at(file, offset, 4);
    offset += layout.name_bytes + layout.size_bytes;
    if (width == layout.size_bytes) size_at = offset - width;
    if (name == "data" || name == "SSND") break;
    if (name == "ds64") std::tie(size_at, width) = std::pair(offset + 8, 8);
    if (name == "fmt ") part.wav_encoding = static_cast<int>(number_at(offset, 2));
    const std::uint64_t size = number_at(offset - layout.size_bytes, layout.size_bytes);
    offset += std::min(size - layout.counted_header, part.end) + (0 - size) % layout.alignment;
  }
  if (offset > part.end) return truncated(file);

  const std::uint64_t present = part.end - offset + layout.counted_header;
  const std::uint64_t size = number_at(size_at, width);
  const bool chunk_follows =
      is_whole && number_at(offset + 4, 4) + 8 <= present &&
      std::ranges::all_of(bytes_at(file, offset, 4), [](char c) { return c >= ' ' && c <= '~'; });
  const bool is_unset = size == 0 ? !chunk_follows : size > present && is_placeholder(size, width);
  // Some writers give the length of the whole file.
  if (size > present && !is_unset && !is_whole && size != part.end) {
    return bad_file(file, fmt::format("the file is truncated: its header claims {} bytes of "
                                      "sound, and {} are there",
                                      size, present));
  }
  if (part.wav_encoding == 0x50 || part.wav_encoding == 0x55) {
    part.codec = Codec::Mp3;
    part.may_end_anywhere = !is_unset;
    part.begin = offset;
    if (!is_unset) part.end = offset + std::min(size, part.end - offset);
  } else if (is_unset) {
    part.patch_at = size_at;
    const std::uint64_t real = width == 8 ? present : std::min<std::uint64_t>(present, 0xFFFFFFFE);
    for (std::size_t byte = 0; byte < width; ++byte) {
      part.patch += static_cast<char>(real >> 8 * (layout.big_endian ? width - 1 - byte : byte));
    }
  }
  return {};
}

Codec codec_of(const ogg_page& first_page) {
  const std::string_view body(reinterpret_cast<const char*>(first_page.body), first_page.body_len);
  if (body.starts_with("\1vorbis")) return Codec::Vorbis;
  if (body.starts_with("OpusHead")) return Codec::Opus;
  return body.starts_with("\177FLAC") ? Codec::OggFlac : Codec::Unknown;
}

Error too_many_links(const File& file) {
  return bad_file(file, fmt::format("it is over {} files joined end to end", kMaxLinks),
                  ErrorCode::TooLarge);
}

Result<std::vector<Part>> find_ogg_links(const Part& whole) {
  constexpr std::size_t kReadBytes = 32768;
  const File& file = *whole.file;
  ogg_sync_state state;
  ogg_sync_init(&state);
  const std::unique_ptr<ogg_sync_state, int (*)(ogg_sync_state*)> sync(&state, ogg_sync_clear);
  std::vector<Part> links;
  std::uint64_t position = whole.begin;
  std::uint64_t last_page_end = whole.begin;
  bool was_first = false;
  bool is_broadcast = false;
  bool ends_in_packet = false;
  long next_page = 0;
  for (std::uint64_t offset = whole.begin; offset < whole.end; offset += kReadBytes) {
    auto* buffer = reinterpret_cast<std::byte*>(ogg_sync_buffer(sync.get(), kReadBytes));
    if (buffer == nullptr) throw std::bad_alloc();
    const Result<std::size_t> read = file.read(offset, {buffer, kReadBytes});
    if (!read) return read.error();
    ogg_sync_wrote(sync.get(), static_cast<long>(*read));
    ogg_page page;
    while (const long length = ogg_sync_pageseek(sync.get(), &page)) {
      position += std::abs(length);
      if (length < 0) continue;
      // A link begins with the first pages of all its streams, among them any cover picture's.
      const bool is_first = ogg_page_bos(&page) != 0;
      if (is_first && !was_first) {
        if (links.size() == kMaxLinks) return too_many_links(file);
        links.push_back({.file = whole.file,
                         .begin = position - length,
                         .index = std::make_shared<OggIndex>()});
      }
      if (is_first && links.back().codec == Codec::Unknown) {
        links.back().codec = codec_of(page);
        links.back().serial = ogg_page_serialno(&page);
      }
      if (!links.empty()) links.back().end = position;
      if (!links.empty() && ogg_page_serialno(&page) == links.back().serial) {
        // A broadcast skips from its headers to the present.
        is_broadcast = is_broadcast || (!is_first && ogg_page_pageno(&page) > next_page);
        next_page = ogg_page_pageno(&page) + 1;
        ends_in_packet = ogg_page_eos(&page) == 0 && page.header[page.header_len - 1] == 255;
      }
      was_first = is_first;
      last_page_end = position;
    }
  }
  // A recorder that is stopped may never flag its last page, so only half a page or half a packet
  // shows a cut.
  const bool is_cut = ends_in_packet || bytes_at(file, last_page_end, 1) == "O";
  if (is_cut && !is_broadcast) return truncated(file);
  if (links.empty()) return bad_file(file, "the Ogg headers are missing or damaged");
  if (std::ranges::count(links, Codec::Unknown, &Part::codec) > 0) {
    return bad_file(file, "this Ogg file holds no Vorbis, Opus or FLAC", ErrorCode::Unsupported);
  }
  for (Part& link : links) link.is_one_of_several = links.size() > 1;
  return links;
}

// In joined files libFLAC would seek to a frame of the wrong one.
Result<std::vector<Part>> find_flac_links(const Part& whole) {
  constexpr std::string_view kStart("fLaC\0\0\0\x22", 8);  // With the header of its first block.
  constexpr std::size_t kReadBytes = 65536;
  std::vector<Part> links = {whole};
  for (std::uint64_t offset = whole.begin + 1; offset < whole.end; offset += kReadBytes) {
    const std::string bytes = bytes_at(*whole.file, offset, kReadBytes + kStart.size() - 1);
    for (auto at = bytes.find(kStart); at != std::string::npos; at = bytes.find(kStart, at + 1)) {
      if (links.size() == kMaxLinks) return too_many_links(*whole.file);
      links.back().end = offset + at;
      links.push_back(whole);
      links.back().begin = offset + at;
    }
  }
  return links;
}

// Layer II or III. The first bytes of layer I are also those of text in UTF-16.
bool is_mpeg_header(std::string_view start) {
  const std::uint64_t bits = number(start.substr(0, 2), true);
  return bits >= 0xFFE0 && ((bits & 6) == 2 || (bits & 6) == 4);
}

// A picture in an APE tag has bytes that pass for MP3 frames.
std::uint64_t before_ape_tag(const File& file) {
  for (const std::uint64_t from_end : {32, 32 + 128}) {  // An ID3v1 tag may follow it.
    if (file.size() < from_end) break;
    const std::string footer = bytes_at(file, file.size() - from_end, 32);
    const std::uint64_t header_bytes = (footer[23] & 0x80) != 0 ? 32 : 0;
    const std::uint64_t size = number(footer.substr(12, 4), false) + header_bytes + from_end - 32;
    if (footer.starts_with("APETAGEX") && size < file.size()) return file.size() - size;
  }
  return file.size();
}

}  // namespace

Result<std::vector<Part>> find_parts(const std::shared_ptr<File>& file) {
  if (file->size() == 0) return bad_file(*file, "the file is empty");
  Part part{.file = file, .begin = after_id3_tags(*file), .end = file->size()};
  if (part.begin >= part.end) return truncated(*file);
  const std::string start = bytes_at(*file, part.begin, 12);
  if (start.starts_with("OggS")) return find_ogg_links(part);

  if (start.starts_with("fLaC")) {
    part.codec = Codec::Flac;
    return find_flac_links(part);
  }
  for (const Layout& layout : kLayouts) {
    const bool is_sound = layout.first_chunk != 12 || start.ends_with("WAVE") ||
                          start.ends_with("AIFF") || start.ends_with("AIFC");
    if (!start.starts_with(layout.magic) || !is_sound) continue;
    part.codec = Codec::Wav;
    if (Result<> found = find_samples(part, layout); !found) return found.error();
    return std::vector{part};
  }
  part.end = std::max(part.begin, before_ape_tag(*file));
  // A tag at the end shows that the end is there, and other data at the start, a broadcast.
  part.may_end_anywhere = part.end < file->size() || bytes_at(*file, part.end - 128, 3) == "TAG" ||
                          (!is_mpeg_header(start) && start[0] != 0);
  if (is_mpeg_header(start)) {
    part.codec = Codec::Mp3;
    part.begin = 0;  // Its ID3 tag may say where it starts, ends and loops.
  }
  return std::vector{part};
}

}  // namespace reprise
