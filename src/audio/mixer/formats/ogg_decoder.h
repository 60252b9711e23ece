#pragma once

#include <ogg/ogg.h>

#include <cstdint>
#include <memory>
#include <span>
#include <string_view>

#include "audio/mixer/formats/file_decoder.h"

namespace reprise {

// Takes fields off the front of a header. Past its end they are 0.
class Fields {
 public:
  explicit Fields(const ogg_packet& packet)
      : rest_(reinterpret_cast<const char*>(packet.packet), packet.bytes) {}

  bool empty() const { return rest_.empty(); }
  std::string_view text(std::size_t bytes) {
    const std::string_view taken = rest_.substr(0, bytes);
    rest_.remove_prefix(taken.size());
    return taken;
  }
  std::uint32_t number(std::size_t bytes) {
    std::uint32_t value = 0;
    int shift = 0;
    for (const unsigned char byte : text(bytes)) {
      value |= std::uint32_t{byte} << shift;
      shift += 8;
    }
    return value;
  }

 private:
  std::string_view rest_;
};

// Feeds a codec the packets of one Ogg stream. It counts their frames once, and believes the
// timestamps only about the start and the end: files that were trimmed, remuxed or recorded have
// ones on which libvorbisfile and libopusfile lose their place, or give up.
class OggDecoder : public FileDecoder {
 public:
  explicit OggDecoder(const Part& part);
  ~OggDecoder() override;

 protected:
  struct Timing {
    int ticks_per_frame = 1;    // Timestamps count ticks.
    std::int64_t skipped = 0;   // Frames of the encoder's delay.
    std::int64_t settling = 0;  // Frames that the codec needs after a reset.
  };

  // Called once. It takes the packets with next_packet, and calls set_format.
  virtual Result<Timing> read_headers() = 0;
  // What decode_packet will give, for packets in order from the first.
  virtual int count_frames(ogg_packet& packet) = 0;
  virtual Result<std::span<const float>> decode_packet(ogg_packet& packet) = 0;
  virtual void reset_codec() = 0;

  // False at the end.
  bool next_packet(ogg_packet& packet);
  // Takes the loop from the next packet, whose comments begin after so many bytes.
  bool read_comments(std::size_t magic_bytes);

 private:
  Result<> start() final;
  Result<bool> decode() final;
  bool jump(std::int64_t frame) final;

  bool next_page(ogg_page& page);
  void move_to(std::int64_t offset);
  Result<> make_index();

  std::shared_ptr<OggIndex> index_;
  Timing timing_;
  bool has_headers_ = false;
  bool has_skipped_bytes_ = false;  // That belong to no intact page, after the first.
  ogg_sync_state sync_{};
  ogg_stream_state stream_{};
  std::int64_t page_offset_ = 0;  // Of the last page.
  std::int64_t next_offset_ = 0;
  std::int64_t decoded_ = 0;
  std::int64_t first_wanted_ = 0;
  bool primes_ = false;  // The next packet's frames are not counted.
};

}  // namespace reprise
