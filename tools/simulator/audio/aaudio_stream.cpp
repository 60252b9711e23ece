#include "simulator/audio/aaudio_stream.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <numbers>
#include <utility>

#include "simulator/audio/mmap_path.h"
#include "simulator/extension.h"

using reprise::sim::Hardware;

namespace {

constexpr std::array kUnevenFrames = {1, 96, 192, 441, 1024};
constexpr int kCapacityBursts = 16;
constexpr int kRacingCallbacksPerBurst = 8;

template <class Sample>
void append(std::vector<std::byte>& bytes, Sample sample) {
  const auto raw = std::as_bytes(std::span(&sample, 1));
  bytes.insert(bytes.end(), raw.begin(), raw.end());
}

}  // namespace

aaudio_result_t AAudioStreamStruct::open(AAudioStreamBuilder wanted, AAudioStream** opened) {
  Hardware& hardware = Hardware::instance();
  const reprise::sim::AudioRoute route = hardware.conditions.route;
  const auto fill_in = [](int32_t& value, int32_t own) {
    if (value == AAUDIO_UNSPECIFIED) value = own;
  };
  fill_in(wanted.device_id, 1);
  fill_in(wanted.rate, route.rate);
  fill_in(wanted.channels, route.channels);
  fill_in(wanted.format, AAUDIO_FORMAT_PCM_FLOAT);
  if (wanted.session_id == AAUDIO_SESSION_ID_ALLOCATE) wanted.session_id = 1;
  if (wanted.rate < 8000 || wanted.rate > 384000) return AAUDIO_ERROR_INVALID_RATE;
  if (wanted.channels < 1 || wanted.channels > 8 || wanted.capacity_frames < 0 ||
      wanted.callback_frames < 0 || wanted.callback_frames > 1 << 20) {
    return AAUDIO_ERROR_OUT_OF_RANGE;
  }
  if (wanted.format != AAUDIO_FORMAT_PCM_FLOAT && wanted.format != AAUDIO_FORMAT_PCM_I16) {
    return AAUDIO_ERROR_INVALID_FORMAT;
  }
  if (wanted.direction == AAUDIO_DIRECTION_INPUT && !hardware.conditions.microphone_granted) {
    return AAUDIO_ERROR_INTERNAL;  // As on a phone, the code does not name the cause.
  }
  const Hardware::Admission admission = hardware.admit();
  if (admission == Hardware::Admission::Refused) return AAUDIO_ERROR_UNAVAILABLE;

  auto* stream = hardware.make<AAudioStream>();
  stream->pcm = {wanted.rate, wanted.channels, wanted.format == AAUDIO_FORMAT_PCM_FLOAT};
  stream->burst_frames =
      std::max(1, static_cast<int>(int64_t{route.burst_frames} * wanted.rate / route.rate));
  wanted.capacity_frames = std::max({wanted.capacity_frames, kCapacityBursts * stream->burst_frames,
                                     2 * wanted.callback_frames, 2 * kUnevenFrames.back()});
  stream->buffer_frames = wanted.capacity_frames;
  const bool is_mmap = reprise::sim::takes_mmap_path(wanted);
  if (!is_mmap) wanted.sharing_mode = AAUDIO_SHARING_MODE_SHARED;
  const bool is_exclusive = wanted.sharing_mode == AAUDIO_SHARING_MODE_EXCLUSIVE;
  reprise::sim::log_line("AAudio", !is_mmap       ? "opened a legacy stream"
                                   : is_exclusive ? "opened an exclusive MMAP stream"
                                                  : "opened a shared MMAP stream");
  stream->mute_ = is_mmap && reprise::sim::mmap_is_broken(wanted);
  stream->config = wanted;
  stream->born_dead_ = admission == Hardware::Admission::Dead;
  hardware.add(*stream);
  *opened = stream;
  return AAUDIO_OK;
}

bool AAudioStreamStruct::needs_time() const {
  if (error_due_ || racing_) return true;
  return state == AAUDIO_STREAM_STATE_STARTING || is_started() ||
         state == AAUDIO_STREAM_STATE_PAUSING || state == AAUDIO_STREAM_STATE_STOPPING;
}

void AAudioStreamStruct::disconnect() {
  if (state == AAUDIO_STREAM_STATE_DISCONNECTED) return;
  error_due_ = config.on_error != nullptr &&
               (state == AAUDIO_STREAM_STATE_STARTING || state == AAUDIO_STREAM_STATE_STARTED);
  dead = true;
  // Android 11 can time out instead, and then the state says nothing.
  if (!error_due_ || reprise::sim::api_level() != 30) state = AAUDIO_STREAM_STATE_DISCONNECTED;
}

aaudio_result_t AAudioStreamStruct::usable() const {
  if (state == AAUDIO_STREAM_STATE_DISCONNECTED) return AAUDIO_ERROR_DISCONNECTED;
  return state == AAUDIO_STREAM_STATE_CLOSING ? AAUDIO_ERROR_INVALID_STATE : AAUDIO_OK;
}

aaudio_result_t AAudioStreamStruct::become(aaudio_stream_state_t next) {
  if (usable() != AAUDIO_OK) return usable();
  state = next;
  Hardware::instance().stir();
  return AAUDIO_OK;
}

aaudio_result_t AAudioStreamStruct::start() {
  if (state == AAUDIO_STREAM_STATE_STARTING || state == AAUDIO_STREAM_STATE_STARTED) {
    return AAUDIO_ERROR_INVALID_STATE;
  }
  if (!std::exchange(born_dead_, false)) return become(AAUDIO_STREAM_STATE_STARTING);
  // Seen on Android 10: success, no error callback, and data callbacks that race.
  racing_ = config.on_data != nullptr;
  return become(AAUDIO_STREAM_STATE_DISCONNECTED);
}

aaudio_result_t AAudioStreamStruct::pause() {
  return is_input() ? AAUDIO_ERROR_UNIMPLEMENTED : become(AAUDIO_STREAM_STATE_PAUSING);
}

aaudio_result_t AAudioStreamStruct::flush() {
  if (is_input()) return AAUDIO_ERROR_UNIMPLEMENTED;
  if (state == AAUDIO_STREAM_STATE_STARTING || state == AAUDIO_STREAM_STATE_STARTED) {
    return AAUDIO_ERROR_INVALID_STATE;
  }
  take(nullptr, buffered());
  return become(AAUDIO_STREAM_STATE_FLUSHED);
}

aaudio_result_t AAudioStreamStruct::stop() {
  racing_ = false;
  const bool plays_out = is_started() && !is_input();
  return become(plays_out ? AAUDIO_STREAM_STATE_STOPPING : AAUDIO_STREAM_STATE_STOPPED);
}

void AAudioStreamStruct::release(AudioLock& lock) {
  state = AAUDIO_STREAM_STATE_CLOSING;
  racing_ = error_due_ = false;
  Hardware::instance().remove(lock, *this);
  frames_read = frames_written;
  buffer_ = std::vector<std::byte>();
}

void AAudioStreamStruct::put(const std::byte* from, int32_t frames) {
  buffer_.insert(buffer_.end(), from, from + frames * pcm.frame_bytes());
  frames_written += frames;
}

void AAudioStreamStruct::take(std::byte* to, int32_t frames) {
  const auto end = buffer_.begin() + static_cast<std::ptrdiff_t>(frames * pcm.frame_bytes());
  if (to != nullptr) std::copy(buffer_.begin(), end, to);
  buffer_.erase(buffer_.begin(), end);
  frames_read += frames;
}

template <class Move>
aaudio_result_t AAudioStreamStruct::transfer(AudioLock& lock, int32_t frames, int64_t timeout_ns,
                                             const Move& move) {
  if (frames < 0) return AAUDIO_ERROR_ILLEGAL_ARGUMENT;
  if (config.on_data != nullptr) return AAUDIO_ERROR_INVALID_STATE;
  const auto deadline = std::chrono::steady_clock::now() + reprise::sim::timeout_of(timeout_ns);
  for (int32_t done = 0;;) {
    if (state == AAUDIO_STREAM_STATE_CLOSED) return AAUDIO_ERROR_INVALID_HANDLE;
    if (usable() != AAUDIO_OK) return usable();
    const int32_t possible = is_input() ? buffered() : buffer_frames - buffered();
    const int32_t count = std::clamp(possible, 0, frames - done);
    move(done * pcm.frame_bytes(), count);
    done += count;
    if (done == frames ||
        Hardware::instance().changed.wait_until(lock, deadline) == std::cv_status::timeout) {
      return done;
    }
  }
}

aaudio_result_t AAudioStreamStruct::write(AudioLock& lock, const std::byte* from, int32_t frames,
                                          int64_t timeout_ns) {
  if (is_input()) return AAUDIO_ERROR_UNIMPLEMENTED;
  return transfer(lock, frames, timeout_ns,
                  [&](std::size_t offset, int32_t count) { put(from + offset, count); });
}

aaudio_result_t AAudioStreamStruct::read(AudioLock& lock, std::byte* to, int32_t frames,
                                         int64_t timeout_ns) {
  if (!is_input()) return AAUDIO_ERROR_UNIMPLEMENTED;
  return transfer(lock, frames, timeout_ns,
                  [&](std::size_t offset, int32_t count) { take(to + offset, count); });
}

int32_t AAudioStreamStruct::next_callback_frames() const {
  if (config.callback_frames != AAUDIO_UNSPECIFIED) return config.callback_frames;
  if (!Hardware::instance().conditions.uneven_callbacks) return burst_frames;
  return kUnevenFrames[callbacks_ % kUnevenFrames.size()];
}

void AAudioStreamStruct::exchange_data(AudioLock& lock, std::vector<std::byte>& block) {
  const auto frames = static_cast<int32_t>(block.size() / pcm.frame_bytes());
  ++callbacks_;
  aaudio_data_callback_result_t answer = AAUDIO_CALLBACK_RESULT_CONTINUE;
  Hardware::instance().call_back(lock, *this, "data callback", [&] {
    answer = config.on_data(this, config.data_context, block.data(), frames);
  });
  if (answer != AAUDIO_CALLBACK_RESULT_CONTINUE && (is_started() || racing_)) stop();
}

void AAudioStreamStruct::play(AudioLock& lock, std::span<float> stereo) {
  if (std::exchange(error_due_, false)) {
    const aaudio_result_t error = state == AAUDIO_STREAM_STATE_DISCONNECTED
                                      ? AAUDIO_ERROR_DISCONNECTED
                                      : AAUDIO_ERROR_TIMEOUT;
    Hardware::instance().call_back(lock, *this, "error callback",
                                   [&] { config.on_error(this, config.error_context, error); });
  }
  for (int calls = 0; racing_ && calls < kRacingCallbacksPerBurst; ++calls) {
    std::vector<std::byte> unheard(next_callback_frames() * pcm.frame_bytes());
    exchange_data(lock, unheard);
  }
  if (state == AAUDIO_STREAM_STATE_STARTING) state = AAUDIO_STREAM_STATE_STARTED;
  if (state == AAUDIO_STREAM_STATE_PAUSING) state = AAUDIO_STREAM_STATE_PAUSED;
  if (is_input()) {
    record(lock, static_cast<int32_t>(stereo.size() / 2));
  } else {
    play_output(lock, stereo);
  }
}

// The buffer's size counts the burst that is about to play, as in double buffering.
void AAudioStreamStruct::play_output(AudioLock& lock, std::span<float> stereo) {
  const auto frames = static_cast<int32_t>(stereo.size() / 2);
  while (config.on_data != nullptr && is_started() &&
         buffered() < std::max(buffer_frames, frames)) {
    const int32_t wanted = next_callback_frames();
    // Loud, so that what the game fails to write is heard.
    std::vector<std::byte> block(wanted * pcm.frame_bytes(), std::byte{0x3E});
    exchange_data(lock, block);
    if (state != AAUDIO_STREAM_STATE_CLOSING) put(block.data(), wanted);
  }
  if (!dead && (is_started() || state == AAUDIO_STREAM_STATE_STOPPING)) {
    const int32_t played = std::min(frames, buffered());
    if (!mute_) pcm.to_stereo(buffer_.data(), stereo.first(2 * static_cast<std::size_t>(played)));
    take(nullptr, played);
    if (played < frames && is_started() && frames_read > 0) ++xruns;
  }
  if (state == AAUDIO_STREAM_STATE_STOPPING && (dead || buffered() == 0)) {
    state = AAUDIO_STREAM_STATE_STOPPED;
  }
}

void AAudioStreamStruct::record(AudioLock& lock, int32_t frames) {
  if (!is_started()) return;
  std::vector<std::byte> block;
  const double turn = 2 * std::numbers::pi * reprise::sim::kMicrophoneToneHz / pcm.rate;
  for (int64_t sample = 0; sample < int64_t{frames} * pcm.channels; ++sample) {
    const int64_t frame = frames_written + sample / pcm.channels;
    const double value = mute_ ? 0 : 0.25 * std::sin(turn * static_cast<double>(frame));
    if (pcm.is_float) {
      append(block, static_cast<float>(value));
    } else {
      append(block, static_cast<int16_t>(value * 32768));
    }
  }
  put(block.data(), frames);
  if (buffered() > config.capacity_frames) {
    take(nullptr, buffered() - config.capacity_frames);
    ++xruns;
  }
  while (config.on_data != nullptr && is_started() && buffered() >= next_callback_frames()) {
    block.resize(next_callback_frames() * pcm.frame_bytes());
    take(block.data(), next_callback_frames());
    const std::vector<std::byte> given = block;
    exchange_data(lock, block);
    if (block != given) {
      reprise::sim::report_violation("audio_buffer_changed",
                                     "the callback wrote to an input buffer");
    }
  }
}
