#include "audio/mixer/stream.h"

#include <algorithm>
#include <limits>
#include <new>
#include <system_error>

#include "audio/mixer/sound_data.h"
#include "base/os/thread.h"

namespace reprise {

Result<std::shared_ptr<Stream>> Stream::open(const SoundData& sound, std::int64_t start, bool loop,
                                             Semaphore& hunger) {
  Result<std::unique_ptr<Decoder>> decoder = open_decoder(sound);
  if (!decoder) return decoder.error();
  auto stream = std::make_shared<Stream>(*std::move(decoder), sound, loop, hunger);
  stream->seek(start);
  stream->fill(kCapacity / 4);
  if (std::optional<Error> error = stream->error()) return *std::move(error);
  return stream;
}

Stream::Stream(std::unique_ptr<Decoder> decoder, const SoundData& sound, bool loop,
               Semaphore& hunger)
    : Feed(sound.format, kCapacity),
      file_(sound.streamed_file),
      played_(loop ? sound.loop : LoopPoints{0, sound.frames}),
      loops_(loop),
      hunger_(hunger),
      decoder_(std::move(decoder)) {}

Feed::Supply Stream::request(std::int64_t position, std::int64_t end, bool may_block) {
  position_.store(position, std::memory_order_release);
  const Supply now = supply();
  if (now.ended) return now;
  if (may_block) {
    if (now.frames < end) fill(end);
    return supply();
  }
  if (now.frames - position < kCapacity / 2 && !fill_asked_.exchange(true)) hunger_.signal();
  return now;
}

void Stream::seek(std::int64_t sound_frame) {
  position_ = 0;
  seek_frame_ = sound_frame;
  ++seeks_asked_;
}

Feed::Supply Stream::supply() const {
  if (seeks_served_ != seeks_asked_) return {};
  const bool ended = ended_;  // First, so that it never goes with an older count.
  return {written_, ended, ended && failed_};
}

void Stream::fill(std::int64_t end) {
  const std::lock_guard lock(filling_);
  fill_asked_ = false;
  while (true) {
    if (const std::uint32_t asked = seeks_asked_; asked != seeks_served_) {
      written_ = 0;
      ended_ = failed_ = false;
      attempt([&] { return jump_to(seek_frame_); });
      seeks_served_ = asked;
    } else {
      const bool has_room = written_ + kBlockFrames <= position_ - kMaxHistory + kCapacity;
      if (ended_ || written_ >= end || !has_room) return;
      attempt([&] { return decode_block(); });
    }
  }
}

template <class Step>
void Stream::attempt(const Step& step) noexcept {
  try {
    const Result<> done = step();
    if (done) return;
    error_ = done.error();
  } catch (const std::bad_alloc&) {
    error_.reset();  // Even a message might not fit now.
  }
  sound_frame_ = -1;  // Not known, so the next seek moves the decoder.
  failed_ = true;
  ended_ = true;
}

Result<> Stream::jump_to(std::int64_t sound_frame) {
  if (sound_frame == sound_frame_) return {};
  sound_frame_ = sound_frame;
  return sound_frame < played_.end ? decoder_->seek(sound_frame) : Result<>();
}

Result<> Stream::decode_block() {
  if (sound_frame_ >= played_.end) {
    if (loops_) return jump_to(played_.begin);
    ended_ = true;
    return {};
  }
  std::array<float, 2 * kBlockFrames> block;
  const auto wanted =
      static_cast<std::size_t>(std::min<std::int64_t>(kBlockFrames, played_.end - sound_frame_));
  const std::span samples(block.data(), wanted * format().channels);
  const Result<std::size_t> frames = decoder_->read(samples);
  if (!frames) return frames.error();
  if (*frames < wanted) return truncated(*file_);
  store(written_, samples);
  written_ += static_cast<std::int64_t>(wanted);
  sound_frame_ += static_cast<std::int64_t>(wanted);
  return {};
}

std::optional<Error> Stream::error() const {
  if (!failed_) return std::nullopt;  // Spares the caller a wait for the decoder.
  const std::lock_guard lock(filling_);
  return error_ ? *error_ : out_of_memory(*file_);
}

StreamWorker::~StreamWorker() {
  if (!thread_.joinable()) return;
  quitting_ = true;
  hunger_.signal();
  thread_.join();
}

Result<std::shared_ptr<Stream>> StreamWorker::open(const SoundData& sound, std::int64_t start,
                                                   bool loop) try {
  Result<std::shared_ptr<Stream>> stream = Stream::open(sound, start, loop, hunger_);
  if (!stream) return stream;
  if (!thread_.joinable()) thread_ = os::start_thread("reprise-stream", [this] { run(); });
  const std::lock_guard lock(list_mutex_);
  streams_.push_back(*stream);
  return stream;
} catch (const std::system_error& error) {
  return Error{ErrorCode::Io, std::string("cannot start the streaming thread: ") + error.what()};
} catch (const std::bad_alloc&) {
  return out_of_memory(*sound.streamed_file);
}

void StreamWorker::close(const std::shared_ptr<Stream>& stream) {
  const std::lock_guard lock(list_mutex_);
  std::erase(streams_, stream);
}

void StreamWorker::run() {
  while (hunger_.wait() && !quitting_) {
    std::size_t index = std::numeric_limits<std::size_t>::max();
    while (const std::shared_ptr<Stream> stream = stream_before(index)) {
      stream->fill(std::numeric_limits<std::int64_t>::max());
    }
  }
}

// Going backwards skips no stream when another is closed meanwhile.
std::shared_ptr<Stream> StreamWorker::stream_before(std::size_t& index) {
  const std::lock_guard lock(list_mutex_);
  index = std::min(index, streams_.size());
  return index == 0 ? nullptr : streams_[--index];
}

}  // namespace reprise
