/* The part of Android's AAudio that the simulator implements, with the NDK's names and values. */
#ifndef AAUDIO_AAUDIO_H
#define AAUDIO_AAUDIO_H

#include <stdbool.h>
#include <stdint.h>
#include <time.h>

#ifdef __cplusplus
extern "C" {
#endif

#define AAUDIO_UNSPECIFIED 0

typedef int32_t aaudio_result_t;
enum {
  AAUDIO_OK = 0,
  AAUDIO_ERROR_BASE = -900,
  AAUDIO_ERROR_DISCONNECTED = -899,
  AAUDIO_ERROR_ILLEGAL_ARGUMENT = -898,
  AAUDIO_ERROR_INTERNAL = -896,
  AAUDIO_ERROR_INVALID_STATE = -895,
  AAUDIO_ERROR_INVALID_HANDLE = -892,
  AAUDIO_ERROR_UNIMPLEMENTED = -890,
  AAUDIO_ERROR_UNAVAILABLE = -889,
  AAUDIO_ERROR_NO_FREE_HANDLES = -888,
  AAUDIO_ERROR_NO_MEMORY = -887,
  AAUDIO_ERROR_NULL = -886,
  AAUDIO_ERROR_TIMEOUT = -885,
  AAUDIO_ERROR_WOULD_BLOCK = -884,
  AAUDIO_ERROR_INVALID_FORMAT = -883,
  AAUDIO_ERROR_OUT_OF_RANGE = -882,
  AAUDIO_ERROR_NO_SERVICE = -881,
  AAUDIO_ERROR_INVALID_RATE = -880
};

typedef int32_t aaudio_stream_state_t;
enum {
  AAUDIO_STREAM_STATE_UNINITIALIZED = 0,
  AAUDIO_STREAM_STATE_UNKNOWN = 1,
  AAUDIO_STREAM_STATE_OPEN = 2,
  AAUDIO_STREAM_STATE_STARTING = 3,
  AAUDIO_STREAM_STATE_STARTED = 4,
  AAUDIO_STREAM_STATE_PAUSING = 5,
  AAUDIO_STREAM_STATE_PAUSED = 6,
  AAUDIO_STREAM_STATE_FLUSHING = 7,
  AAUDIO_STREAM_STATE_FLUSHED = 8,
  AAUDIO_STREAM_STATE_STOPPING = 9,
  AAUDIO_STREAM_STATE_STOPPED = 10,
  AAUDIO_STREAM_STATE_CLOSING = 11,
  AAUDIO_STREAM_STATE_CLOSED = 12,
  AAUDIO_STREAM_STATE_DISCONNECTED = 13
};

typedef int32_t aaudio_direction_t;
enum { AAUDIO_DIRECTION_OUTPUT = 0, AAUDIO_DIRECTION_INPUT = 1 };

typedef int32_t aaudio_format_t;
enum {
  AAUDIO_FORMAT_INVALID = -1,
  AAUDIO_FORMAT_UNSPECIFIED = 0,
  AAUDIO_FORMAT_PCM_I16 = 1,
  AAUDIO_FORMAT_PCM_FLOAT = 2
};

typedef int32_t aaudio_sharing_mode_t;
enum { AAUDIO_SHARING_MODE_EXCLUSIVE = 0, AAUDIO_SHARING_MODE_SHARED = 1 };

typedef int32_t aaudio_performance_mode_t;
enum {
  AAUDIO_PERFORMANCE_MODE_NONE = 10,
  AAUDIO_PERFORMANCE_MODE_POWER_SAVING = 11,
  AAUDIO_PERFORMANCE_MODE_LOW_LATENCY = 12
};

typedef int32_t aaudio_usage_t;
enum { AAUDIO_USAGE_MEDIA = 1, AAUDIO_USAGE_VOICE_COMMUNICATION = 2, AAUDIO_USAGE_GAME = 14 };

typedef int32_t aaudio_content_type_t;
enum {
  AAUDIO_CONTENT_TYPE_SPEECH = 1,
  AAUDIO_CONTENT_TYPE_MUSIC = 2,
  AAUDIO_CONTENT_TYPE_MOVIE = 3,
  AAUDIO_CONTENT_TYPE_SONIFICATION = 4
};

typedef int32_t aaudio_input_preset_t;
enum {
  AAUDIO_INPUT_PRESET_GENERIC = 1,
  AAUDIO_INPUT_PRESET_CAMCORDER = 5,
  AAUDIO_INPUT_PRESET_VOICE_RECOGNITION = 6,
  AAUDIO_INPUT_PRESET_VOICE_COMMUNICATION = 7,
  AAUDIO_INPUT_PRESET_UNPROCESSED = 9
};

typedef int32_t aaudio_session_id_t;
enum { AAUDIO_SESSION_ID_NONE = -1, AAUDIO_SESSION_ID_ALLOCATE = 0 };

typedef int32_t aaudio_data_callback_result_t;
enum { AAUDIO_CALLBACK_RESULT_CONTINUE = 0, AAUDIO_CALLBACK_RESULT_STOP = 1 };

typedef struct AAudioStreamStruct AAudioStream;
typedef struct AAudioStreamBuilderStruct AAudioStreamBuilder;

typedef aaudio_data_callback_result_t (*AAudioStream_dataCallback)(AAudioStream*, void* user,
                                                                   void* samples, int32_t frames);
typedef void (*AAudioStream_errorCallback)(AAudioStream*, void* user, aaudio_result_t);

const char* AAudio_convertResultToText(aaudio_result_t);
const char* AAudio_convertStreamStateToText(aaudio_stream_state_t);

aaudio_result_t AAudio_createStreamBuilder(AAudioStreamBuilder**);
aaudio_result_t AAudioStreamBuilder_openStream(AAudioStreamBuilder*, AAudioStream**);
aaudio_result_t AAudioStreamBuilder_delete(AAudioStreamBuilder*);
void AAudioStreamBuilder_setDataCallback(AAudioStreamBuilder*, AAudioStream_dataCallback, void*);
void AAudioStreamBuilder_setErrorCallback(AAudioStreamBuilder*, AAudioStream_errorCallback, void*);
void AAudioStreamBuilder_setBufferCapacityInFrames(AAudioStreamBuilder*, int32_t);
void AAudioStreamBuilder_setChannelCount(AAudioStreamBuilder*, int32_t);
void AAudioStreamBuilder_setDeviceId(AAudioStreamBuilder*, int32_t);
void AAudioStreamBuilder_setDirection(AAudioStreamBuilder*, aaudio_direction_t);
void AAudioStreamBuilder_setFormat(AAudioStreamBuilder*, aaudio_format_t);
void AAudioStreamBuilder_setFramesPerDataCallback(AAudioStreamBuilder*, int32_t);
void AAudioStreamBuilder_setPerformanceMode(AAudioStreamBuilder*, aaudio_performance_mode_t);
void AAudioStreamBuilder_setSampleRate(AAudioStreamBuilder*, int32_t);
void AAudioStreamBuilder_setSamplesPerFrame(AAudioStreamBuilder*, int32_t);
void AAudioStreamBuilder_setSharingMode(AAudioStreamBuilder*, aaudio_sharing_mode_t);

aaudio_result_t AAudioStream_requestStart(AAudioStream*);
aaudio_result_t AAudioStream_requestPause(AAudioStream*);
aaudio_result_t AAudioStream_requestFlush(AAudioStream*);
aaudio_result_t AAudioStream_requestStop(AAudioStream*);
aaudio_result_t AAudioStream_close(AAudioStream*);
aaudio_result_t AAudioStream_waitForStateChange(AAudioStream*, aaudio_stream_state_t from,
                                                aaudio_stream_state_t* next, int64_t timeout_ns);
aaudio_result_t AAudioStream_read(AAudioStream*, void*, int32_t frames, int64_t timeout_ns);
aaudio_result_t AAudioStream_write(AAudioStream*, const void*, int32_t frames, int64_t timeout_ns);
aaudio_result_t AAudioStream_setBufferSizeInFrames(AAudioStream*, int32_t);
aaudio_result_t AAudioStream_getTimestamp(AAudioStream*, clockid_t, int64_t* frame, int64_t* ns);
int32_t AAudioStream_getBufferCapacityInFrames(AAudioStream*);
int32_t AAudioStream_getBufferSizeInFrames(AAudioStream*);
int32_t AAudioStream_getChannelCount(AAudioStream*);
int32_t AAudioStream_getDeviceId(AAudioStream*);
aaudio_direction_t AAudioStream_getDirection(AAudioStream*);
aaudio_format_t AAudioStream_getFormat(AAudioStream*);
int32_t AAudioStream_getFramesPerBurst(AAudioStream*);
int32_t AAudioStream_getFramesPerDataCallback(AAudioStream*);
int64_t AAudioStream_getFramesRead(AAudioStream*);
int64_t AAudioStream_getFramesWritten(AAudioStream*);
aaudio_performance_mode_t AAudioStream_getPerformanceMode(AAudioStream*);
int32_t AAudioStream_getSampleRate(AAudioStream*);
int32_t AAudioStream_getSamplesPerFrame(AAudioStream*);
aaudio_sharing_mode_t AAudioStream_getSharingMode(AAudioStream*);
aaudio_stream_state_t AAudioStream_getState(AAudioStream*);
int32_t AAudioStream_getXRunCount(AAudioStream*);

/* From API 28. */
void AAudioStreamBuilder_setContentType(AAudioStreamBuilder*, aaudio_content_type_t);
void AAudioStreamBuilder_setInputPreset(AAudioStreamBuilder*, aaudio_input_preset_t);
void AAudioStreamBuilder_setSessionId(AAudioStreamBuilder*, aaudio_session_id_t);
void AAudioStreamBuilder_setUsage(AAudioStreamBuilder*, aaudio_usage_t);
aaudio_content_type_t AAudioStream_getContentType(AAudioStream*);
aaudio_input_preset_t AAudioStream_getInputPreset(AAudioStream*);
aaudio_session_id_t AAudioStream_getSessionId(AAudioStream*);
aaudio_usage_t AAudioStream_getUsage(AAudioStream*);

/* From API 30. */
aaudio_result_t AAudioStream_release(AAudioStream*);

#ifdef __cplusplus
}
#endif

#endif
