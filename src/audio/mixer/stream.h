#pragma once

#include <readerwriterqueue/atomicops.h>

#include <atomic>
#include <memory>
#include <mutex>
#include <optional>
#include <thread>
#include <vector>

#include "audio/mixer/decoder.h"
#include "audio/mixer/feed.h"

namespace reprise {

using Semaphore = moodycamel::spsc_sema::Semaphore;

// A file being decoded into a ring, ahead of the voice that plays it.
// Thread: the audio thread calls what Feed declares; fill and error are for any other.
class Stream final : public Feed {
 public:
  static constexpr int kCapacity = 32768;

  // Decodes the first frames at once, so that the voice can start on time.
  static Result<std::shared_ptr<Stream>> open(const SoundData& sound, std::int64_t start, bool loop,
                                              Semaphore& hunger);
  Stream(std::unique_ptr<Decoder> decoder, const SoundData& sound, bool loop, Semaphore& hunger);

  Supply request(std::int64_t position, std::int64_t end, bool may_block) override;
  void seek(std::int64_t sound_frame) override;
  bool can_run_dry() const override { return true; }

  // Decodes until the ring is full or holds `end`.
  void fill(std::int64_t end);
  std::optional<Error> error() const;

 private:
  Supply supply() const;
  // Ends the stream as failed if the step fails.
  template <class Step>
  void attempt(const Step& step) noexcept;
  Result<> jump_to(std::int64_t sound_frame);
  Result<> decode_block();

  static constexpr int kBlockFrames = 1024;

  const std::shared_ptr<File> file_;
  const LoopPoints played_;  // The loop; or, without one, the whole sound.
  const bool loops_;
  Semaphore& hunger_;

  // The audio thread writes these. It reads no frames until its last seek has been served.
  std::atomic<std::int64_t> position_ = 0;
  std::atomic<std::int64_t> seek_frame_ = 0;
  std::atomic<std::uint32_t> seeks_asked_ = 0;
  std::atomic<bool> fill_asked_ = false;

  mutable std::mutex filling_;  // Held to write the rest.
  std::atomic<std::uint32_t> seeks_served_ = 0;
  std::atomic<std::int64_t> written_ = 0;
  std::atomic<bool> ended_ = false;
  std::atomic<bool> failed_ = false;
  std::unique_ptr<Decoder> decoder_;
  std::int64_t sound_frame_ = 0;
  std::optional<Error> error_;  // Of a failure; none if that was for want of memory.
};

// Keeps the streams filled. Its thread starts with the first stream, and wakes only when a voice
// has used up half a ring. Thread: the game's.
class StreamWorker {
 public:
  StreamWorker() = default;
  ~StreamWorker();
  StreamWorker(const StreamWorker&) = delete;
  StreamWorker& operator=(const StreamWorker&) = delete;

  Result<std::shared_ptr<Stream>> open(const SoundData& sound, std::int64_t start, bool loop);
  void close(const std::shared_ptr<Stream>& stream);

 private:
  void run();
  std::shared_ptr<Stream> stream_before(std::size_t& index);

  Semaphore hunger_;
  std::atomic<bool> quitting_ = false;
  std::mutex list_mutex_;
  std::vector<std::shared_ptr<Stream>> streams_;
  std::thread thread_;
};

}  // namespace reprise
