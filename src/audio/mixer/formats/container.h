#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "reprise/files.h"
#include "reprise/result.h"

namespace reprise {

enum class Codec { Wav, Mp3, Flac, OggFlac, Vorbis, Opus, Unknown };

// Where an Ogg stream can be entered. Frames count all that its packets hold.
struct OggIndex {
  struct Entry {
    std::int64_t offset = 0;  // Of a page.
    std::int64_t frame = 0;   // After that page's first packet.
  };

  std::int64_t first_offset = 0;  // After the headers; 0 until the index is made.
  std::int64_t begin = 0;         // The frames that are played.
  std::int64_t end = 0;
  std::vector<Entry> entries;
};

// The bytes of a file that one codec reads.
struct Part {
  std::shared_ptr<File> file;
  Codec codec = Codec::Unknown;
  std::uint64_t begin = 0;
  std::uint64_t end = 0;
  // Read in place of the file's own bytes: a length that its writer never came back to fill in.
  std::string patch;
  std::uint64_t patch_at = 0;
  int wav_encoding = 0;
  bool may_end_anywhere = false;  // For an MP3: half a frame at the end is no cut.
  int serial = 0;                 // Of the Ogg stream that holds the sound.
  bool is_one_of_several = false;
  // Made by the part's first decoder, before any other thread has the part.
  std::shared_ptr<OggIndex> index;
};

// One part, or one for each of the Ogg or FLAC files that were joined to make it. Judging them is
// left to the codecs, but for a cut that they would not notice.
Result<std::vector<Part>> find_parts(const std::shared_ptr<File>& file);

}  // namespace reprise
