// AAudio's C functions.

#include <fmt/core.h>

#include <algorithm>

#include "simulator/audio/aaudio_stream.h"
#include "simulator/extension.h"

using namespace reprise::sim;

namespace {

AAudioStream* last_closed = nullptr;  // Under the hardware's lock.

// On a phone such a function does not exist, and a library that names it does not load.
void need_api(int level, const char* function) {
  if (api_level() >= level) return;
  report_violation("audio_api_level", fmt::format("{} needs API {}, and this device has {}",
                                                  function, level, api_level()));
}

// Runs `act(lock)` under the hardware's lock, unless the stream is closed.
template <class Act, class Value = std::invoke_result_t<Act, AudioLock&>>
Value on_stream(AAudioStream* stream, const char* function, const Act& act) {
  AudioLock lock = Hardware::instance().lock();
  if (stream->state != AAUDIO_STREAM_STATE_CLOSED) return act(lock);
  report_violation("audio_used_after_close",
                   fmt::format("{} was called on a closed stream", function));
  return AAUDIO_ERROR_INVALID_HANDLE;
}

// The same, for what a stream's callbacks must not call.
template <class Act>
aaudio_result_t control(AAudioStream* stream, const char* function, const Act& act) {
  if (Hardware::refuse_in_callback(*stream, function)) return AAUDIO_ERROR_INVALID_STATE;
  return on_stream(stream, function, act);
}

}  // namespace

void reprise::sim::send_late_audio_error() {
  AudioLock lock = Hardware::instance().lock();
  AAudioStream* stream = last_closed;
  if (stream == nullptr || stream->config.on_error == nullptr) return;
  lock.unlock();
  stream->config.on_error(stream, stream->config.error_context, AAUDIO_ERROR_DISCONNECTED);
}

#define NAME(constant) \
  case constant:       \
    return #constant

#define GETTER(name, level, value)                                                 \
  decltype(AAudioStream::value) AAudioStream_get##name(AAudioStream* stream) {     \
    need_api(level, __func__);                                                     \
    return on_stream(stream, __func__, [&](AudioLock&) { return stream->value; }); \
  }

#define PROPERTY(name, level, field)                                                \
  void AAudioStreamBuilder_set##name(AAudioStreamBuilder* builder, int32_t value) { \
    need_api(level, __func__);                                                      \
    builder->field = value;                                                         \
  }                                                                                 \
  GETTER(name, level, config.field)

extern "C" {

PROPERTY(BufferCapacityInFrames, 26, capacity_frames)
PROPERTY(ChannelCount, 26, channels)
PROPERTY(DeviceId, 26, device_id)
PROPERTY(Direction, 26, direction)
PROPERTY(Format, 26, format)
PROPERTY(FramesPerDataCallback, 26, callback_frames)
PROPERTY(PerformanceMode, 26, performance_mode)
PROPERTY(SampleRate, 26, rate)
PROPERTY(SamplesPerFrame, 26, channels)
PROPERTY(SharingMode, 26, sharing_mode)
PROPERTY(ContentType, 28, content_type)
PROPERTY(InputPreset, 28, input_preset)
PROPERTY(SessionId, 28, session_id)
PROPERTY(Usage, 28, usage)
GETTER(BufferSizeInFrames, 26, buffer_frames)
GETTER(FramesPerBurst, 26, burst_frames)
GETTER(FramesRead, 26, frames_read)
GETTER(FramesWritten, 26, frames_written)
GETTER(State, 26, state)
GETTER(XRunCount, 26, xruns)

const char* AAudio_convertResultToText(aaudio_result_t result) {
  switch (result) {
    NAME(AAUDIO_OK);
    NAME(AAUDIO_ERROR_DISCONNECTED);
    NAME(AAUDIO_ERROR_ILLEGAL_ARGUMENT);
    NAME(AAUDIO_ERROR_INTERNAL);
    NAME(AAUDIO_ERROR_INVALID_STATE);
    NAME(AAUDIO_ERROR_INVALID_HANDLE);
    NAME(AAUDIO_ERROR_UNIMPLEMENTED);
    NAME(AAUDIO_ERROR_UNAVAILABLE);
    NAME(AAUDIO_ERROR_TIMEOUT);
    NAME(AAUDIO_ERROR_INVALID_FORMAT);
    NAME(AAUDIO_ERROR_OUT_OF_RANGE);
    NAME(AAUDIO_ERROR_INVALID_RATE);
    default:
      return "a result that the simulator does not give";
  }
}

const char* AAudio_convertStreamStateToText(aaudio_stream_state_t state) {
  switch (state) {
    NAME(AAUDIO_STREAM_STATE_OPEN);
    NAME(AAUDIO_STREAM_STATE_STARTING);
    NAME(AAUDIO_STREAM_STATE_STARTED);
    NAME(AAUDIO_STREAM_STATE_PAUSING);
    NAME(AAUDIO_STREAM_STATE_PAUSED);
    NAME(AAUDIO_STREAM_STATE_FLUSHED);
    NAME(AAUDIO_STREAM_STATE_STOPPING);
    NAME(AAUDIO_STREAM_STATE_STOPPED);
    NAME(AAUDIO_STREAM_STATE_CLOSING);
    NAME(AAUDIO_STREAM_STATE_CLOSED);
    NAME(AAUDIO_STREAM_STATE_DISCONNECTED);
    default:
      return "a state that the simulator does not have";
  }
}

aaudio_result_t AAudio_createStreamBuilder(AAudioStreamBuilder** builder) {
  need_api(26, __func__);
  *builder = new AAudioStreamBuilder;
  return AAUDIO_OK;
}

aaudio_result_t AAudioStreamBuilder_delete(AAudioStreamBuilder* builder) {
  delete builder;
  return AAUDIO_OK;
}

void AAudioStreamBuilder_setDataCallback(AAudioStreamBuilder* builder,
                                         AAudioStream_dataCallback callback, void* context) {
  builder->on_data = callback;
  builder->data_context = context;
}

void AAudioStreamBuilder_setErrorCallback(AAudioStreamBuilder* builder,
                                          AAudioStream_errorCallback callback, void* context) {
  builder->on_error = callback;
  builder->error_context = context;
}

aaudio_result_t AAudioStreamBuilder_openStream(AAudioStreamBuilder* builder,
                                               AAudioStream** stream) {
  const AudioLock lock = Hardware::instance().lock();
  *stream = nullptr;
  return AAudioStream::open(*builder, stream);
}

aaudio_result_t AAudioStream_requestStart(AAudioStream* stream) {
  return on_stream(stream, __func__, [&](AudioLock&) { return stream->start(); });
}

aaudio_result_t AAudioStream_requestPause(AAudioStream* stream) {
  return control(stream, __func__, [&](AudioLock&) { return stream->pause(); });
}

aaudio_result_t AAudioStream_requestFlush(AAudioStream* stream) {
  return control(stream, __func__, [&](AudioLock&) { return stream->flush(); });
}

aaudio_result_t AAudioStream_requestStop(AAudioStream* stream) {
  return control(stream, __func__, [&](AudioLock&) { return stream->stop(); });
}

aaudio_result_t AAudioStream_release(AAudioStream* stream) {
  need_api(30, __func__);
  return control(stream, __func__, [&](AudioLock& lock) -> aaudio_result_t {
    stream->release(lock);
    return AAUDIO_OK;
  });
}

aaudio_result_t AAudioStream_close(AAudioStream* stream) {
  return control(stream, __func__, [&](AudioLock& lock) -> aaudio_result_t {
    stream->release(lock);
    stream->state = AAUDIO_STREAM_STATE_CLOSED;
    last_closed = stream;
    return AAUDIO_OK;
  });
}

// With no timeout it is only a getter, and so allowed in a callback.
aaudio_result_t AAudioStream_waitForStateChange(AAudioStream* stream, aaudio_stream_state_t from,
                                                aaudio_stream_state_t* next, int64_t timeout_ns) {
  const auto wait = [&](AudioLock& lock) -> aaudio_result_t {
    const bool moved = Hardware::instance().changed.wait_for(lock, timeout_of(timeout_ns),
                                                             [&] { return stream->state != from; });
    if (next != nullptr) *next = stream->state;
    return moved ? AAUDIO_OK : AAUDIO_ERROR_TIMEOUT;
  };
  return timeout_ns > 0 ? control(stream, __func__, wait) : on_stream(stream, __func__, wait);
}

aaudio_result_t AAudioStream_read(AAudioStream* stream, void* to, int32_t frames,
                                  int64_t timeout_ns) {
  return control(stream, __func__, [&](AudioLock& lock) {
    return stream->read(lock, static_cast<std::byte*>(to), frames, timeout_ns);
  });
}

aaudio_result_t AAudioStream_write(AAudioStream* stream, const void* from, int32_t frames,
                                   int64_t timeout_ns) {
  return control(stream, __func__, [&](AudioLock& lock) {
    return stream->write(lock, static_cast<const std::byte*>(from), frames, timeout_ns);
  });
}

aaudio_result_t AAudioStream_setBufferSizeInFrames(AAudioStream* stream, int32_t frames) {
  return on_stream(stream, __func__, [&](AudioLock&) {
    stream->buffer_frames =
        std::clamp(frames, stream->burst_frames, stream->config.capacity_frames);
    return stream->buffer_frames;
  });
}

aaudio_result_t AAudioStream_getTimestamp(AAudioStream* stream, clockid_t clock, int64_t* frame,
                                          int64_t* nanoseconds) {
  return on_stream(stream, __func__, [&](AudioLock&) -> aaudio_result_t {
    if (stream->state != AAUDIO_STREAM_STATE_STARTED) return AAUDIO_ERROR_INVALID_STATE;
    timespec now{};
    if (clock_gettime(clock, &now) != 0) return AAUDIO_ERROR_ILLEGAL_ARGUMENT;
    *frame = stream->is_input() ? stream->frames_written : stream->frames_read;
    *nanoseconds = int64_t{now.tv_sec} * 1'000'000'000 + now.tv_nsec;
    return AAUDIO_OK;
  });
}

}  // extern "C"
