#include "audio/mixer/formats/ogg_decoder.h"

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <optional>
#include <utility>

#include "audio/mixer/formats/loop_tags.h"

namespace reprise {

OggDecoder::OggDecoder(const Part& part) : FileDecoder(part), index_(part.index) {
  ogg_sync_init(&sync_);
  ogg_stream_init(&stream_, part.serial);
}

OggDecoder::~OggDecoder() {
  ogg_stream_clear(&stream_);
  ogg_sync_clear(&sync_);
}

bool OggDecoder::next_page(ogg_page& page) {
  constexpr long kReadBytes = 4096;
  while (true) {
    const long length = ogg_sync_pageseek(&sync_, &page);
    page_offset_ = next_offset_;
    next_offset_ += std::abs(length);
    if (length < 0 && stream_.pageno > 0) has_skipped_bytes_ = true;
    if (length > 0 && ogg_stream_pagein(&stream_, &page) == 0) return true;
    if (length != 0) continue;  // Damage, or a page of another stream.
    char* buffer = ogg_sync_buffer(&sync_, kReadBytes);
    const std::size_t count = buffer != nullptr ? cursor_.read(buffer, kReadBytes) : 0;
    if (count == 0) return false;
    ogg_sync_wrote(&sync_, static_cast<long>(count));
  }
}

bool OggDecoder::next_packet(ogg_packet& packet) {
  ogg_page page;
  while (true) {
    const int status = ogg_stream_packetout(&stream_, &packet);
    if (status > 0) return true;
    if (status == 0 && !next_page(page)) return false;
  }
}

bool OggDecoder::read_comments(std::size_t magic_bytes) {
  ogg_packet packet;
  if (!next_packet(packet)) return false;
  Fields comments(packet);
  comments.text(magic_bytes);
  comments.text(comments.number(4));  // The encoder's name.
  LoopTags tags(info_.format.rate);
  for (std::uint32_t count = comments.number(4); count > 0 && !comments.empty(); --count) {
    tags.add_comment(comments.text(comments.number(4)));
  }
  info_.loop = tags.loop();
  return true;
}

void OggDecoder::move_to(std::int64_t offset) {
  ogg_sync_reset(&sync_);
  ogg_stream_reset(&stream_);
  cursor_.seek(offset, SEEK_SET);
  next_offset_ = offset;
}

// Reads on from the headers.
Result<> OggDecoder::make_index() {
  constexpr std::size_t kMostEntries = 1024;
  constexpr std::int64_t kMostTicks = std::int64_t{1} << 62;
  OggIndex index{.first_offset = next_offset_};
  std::int64_t spacing = 8192;
  std::int64_t frames = 0;
  std::int64_t early = 0;            // Frames before time zero.
  std::optional<std::int64_t> lead;  // Of the count over the last timestamp.
  std::int64_t stamps = 0;
  ogg_page page;
  while (next_page(page)) {
    const std::int64_t frames_before = frames;
    bool can_enter =
        ogg_page_continued(&page) == 0 && frames > 0 &&
        (index.entries.empty() || page_offset_ >= index.entries.back().offset + spacing);
    ogg_packet packet;
    while (const int status = ogg_stream_packetout(&stream_, &packet)) {
      // A recorded broadcast skips from its headers to the present, but from page to whole page.
      if (status < 0 && (frames > 0 || has_skipped_bytes_)) {
        return cursor_.error("the file is damaged: a page is missing");
      }
      if (status < 0) continue;
      const int count = count_frames(packet);
      frames += count;
      if (std::exchange(can_enter, false) && count > 0)
        index.entries.push_back({page_offset_, frames});
    }
    if (index.entries.size() == kMostEntries) {
      for (std::size_t i = 0; i < kMostEntries / 2; ++i) index.entries[i] = index.entries[2 * i];
      index.entries.resize(kMostEntries / 2);
      spacing *= 2;
    }

    const std::int64_t ticks = ogg_page_granulepos(&page);
    if (frames == frames_before) continue;
    index.end = frames;
    if (ticks <= 0 || ticks > kMostTicks) continue;
    const std::int64_t its_lead = frames - ticks / timing_.ticks_per_frame;
    if (++stamps == 1 && ogg_page_eos(&page) == 0) {
      early = std::max<std::int64_t>(its_lead, 0);
    } else if (const std::int64_t padding = its_lead - lead.value_or(0);
               padding > 0 && padding <= frames - frames_before) {
      index.end -= padding;  // Unless another page follows.
    }
    lead = its_lead;
  }
  if (cursor_.has_failed()) return damaged();
  if (ogg_sync_check(&sync_) != 0 || ogg_stream_check(&stream_) != 0) {
    return out_of_memory(cursor_.file());
  }
  index.begin = std::min(early + timing_.skipped, index.end);
  *index_ = std::move(index);
  return {};
}

Result<> OggDecoder::start() {
  if (!has_headers_) {
    const Result<Timing> timing = read_headers();
    if (!timing) return timing.error();
    // Or a packet of sound has been taken for the header that was lost.
    if (has_skipped_bytes_) return damaged();
    timing_ = *timing;
    has_headers_ = true;
  }
  if (index_->first_offset == 0) {
    if (Result<> made = make_index(); !made) return made;
  }
  info_.frames = index_->end - index_->begin;
  move_to(index_->first_offset);
  reset_codec();
  decoded_ = 0;
  first_wanted_ = index_->begin;
  primes_ = false;
  return {};
}

Result<bool> OggDecoder::decode() {
  ogg_packet packet;
  if (decoded_ >= index_->end || !next_packet(packet)) return false;
  const Result<std::span<const float>> samples = decode_packet(packet);
  if (!samples) return samples.error();
  if (std::exchange(primes_, false)) return true;
  const std::size_t channels = speakers_.size();
  const auto frames = static_cast<std::int64_t>(samples->size() / channels);
  const std::int64_t first = std::clamp<std::int64_t>(first_wanted_ - decoded_, 0, frames);
  const std::int64_t end = std::clamp(index_->end - decoded_, first, frames);
  emit(samples->subspan(first * channels, (end - first) * channels));
  decoded_ += frames;
  return true;
}

bool OggDecoder::jump(std::int64_t frame) {
  const std::int64_t wanted = index_->begin + frame;
  const auto after = std::ranges::upper_bound(index_->entries, wanted - timing_.settling, {},
                                              &OggIndex::Entry::frame);
  if (after == index_->entries.begin()) return false;
  move_to(after[-1].offset);
  reset_codec();
  decoded_ = after[-1].frame;
  first_wanted_ = wanted;
  primes_ = true;
  return true;
}

}  // namespace reprise
