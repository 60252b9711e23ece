/* The part of OpenSL ES 1.0.1 that the simulator implements, with the NDK's names, values and
 * layouts: an engine, an output mix, and players of PCM buffer queues. */
#ifndef OPENSL_ES_H_
#define OPENSL_ES_H_

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define SLAPIENTRY

typedef uint8_t SLuint8, SLchar;
typedef int16_t SLint16, SLmillibel, SLpermille;
typedef uint16_t SLuint16;
typedef int32_t SLint32;
typedef uint32_t SLuint32, SLboolean, SLmillisecond, SLresult;

#define SL_BOOLEAN_FALSE 0U
#define SL_BOOLEAN_TRUE 1U
#define SL_MILLIBEL_MIN (-32768)
#define SL_TIME_UNKNOWN 0xFFFFFFFFU

#define SL_RESULT_SUCCESS 0U
#define SL_RESULT_PRECONDITIONS_VIOLATED 1U
#define SL_RESULT_PARAMETER_INVALID 2U
#define SL_RESULT_MEMORY_FAILURE 3U
#define SL_RESULT_RESOURCE_ERROR 4U
#define SL_RESULT_BUFFER_INSUFFICIENT 7U
#define SL_RESULT_CONTENT_UNSUPPORTED 9U
#define SL_RESULT_FEATURE_UNSUPPORTED 12U

#define SL_OBJECT_STATE_UNREALIZED 1U
#define SL_OBJECT_STATE_REALIZED 2U
#define SL_PLAYSTATE_STOPPED 1U
#define SL_PLAYSTATE_PAUSED 2U
#define SL_PLAYSTATE_PLAYING 3U
#define SL_ENGINEOPTION_THREADSAFE 1U

#define SL_DATALOCATOR_OUTPUTMIX 4U
#define SL_DATALOCATOR_BUFFERQUEUE 6U
#define SL_DATAFORMAT_PCM 2U
#define SL_SAMPLINGRATE_44_1 44100000U
#define SL_SAMPLINGRATE_48 48000000U
#define SL_PCMSAMPLEFORMAT_FIXED_16 16U
#define SL_PCMSAMPLEFORMAT_FIXED_32 32U
#define SL_SPEAKER_FRONT_LEFT 1U
#define SL_SPEAKER_FRONT_RIGHT 2U
#define SL_SPEAKER_FRONT_CENTER 4U
#define SL_BYTEORDER_LITTLEENDIAN 2U

typedef const struct SLInterfaceID_ {
  SLuint32 time_low;
  SLuint16 time_mid, time_hi_and_version, clock_seq;
  SLuint8 node[6];
}* SLInterfaceID;

extern const SLInterfaceID SL_IID_BUFFERQUEUE, SL_IID_ENGINE, SL_IID_PLAY, SL_IID_VOLUME;
extern const SLInterfaceID SL_IID_RECORD; /* Links, but no object has it. */

typedef const struct SLBufferQueueItf_* const* SLBufferQueueItf;
typedef const struct SLEngineItf_* const* SLEngineItf;
typedef const struct SLObjectItf_* const* SLObjectItf;
typedef const struct SLPlayItf_* const* SLPlayItf;
typedef const struct SLVolumeItf_* const* SLVolumeItf;

typedef struct SLEngineOption_ {
  SLuint32 feature, data;
} SLEngineOption;

typedef struct SLDataSource_ {
  void *pLocator, *pFormat;
} SLDataSource;

typedef struct SLDataSink_ {
  void *pLocator, *pFormat;
} SLDataSink;

typedef struct SLDataLocator_OutputMix {
  SLuint32 locatorType;
  SLObjectItf outputMix;
} SLDataLocator_OutputMix;

typedef struct SLDataLocator_BufferQueue {
  SLuint32 locatorType, numBuffers;
} SLDataLocator_BufferQueue;

typedef struct SLDataFormat_PCM_ {
  SLuint32 formatType, numChannels;
  SLuint32 samplesPerSec; /* In millihertz. */
  SLuint32 bitsPerSample, containerSize, channelMask, endianness;
} SLDataFormat_PCM;

typedef struct SLBufferQueueState_ {
  SLuint32 count, playIndex;
} SLBufferQueueState;

typedef void (*slObjectCallback)(SLObjectItf, const void*, SLuint32, SLresult, SLuint32, void*);
typedef void (*slPlayCallback)(SLPlayItf, void*, SLuint32);
typedef void (*slBufferQueueCallback)(SLBufferQueueItf, void*);

struct SLObjectItf_ {
  SLresult (*Realize)(SLObjectItf, SLboolean async);
  SLresult (*Resume)(SLObjectItf, SLboolean async);
  SLresult (*GetState)(SLObjectItf, SLuint32*);
  SLresult (*GetInterface)(SLObjectItf, SLInterfaceID, void*);
  SLresult (*RegisterCallback)(SLObjectItf, slObjectCallback, void*);
  void (*AbortAsyncOperation)(SLObjectItf);
  void (*Destroy)(SLObjectItf);
  SLresult (*SetPriority)(SLObjectItf, SLint32, SLboolean);
  SLresult (*GetPriority)(SLObjectItf, SLint32*, SLboolean*);
  SLresult (*SetLossOfControlInterfaces)(SLObjectItf, SLint16, SLInterfaceID*, SLboolean);
};

/* How many interfaces an object is to have, which, and whether it fails without each. */
#define REPRISE_SL_INTERFACES SLuint32, const SLInterfaceID*, const SLboolean*

struct SLEngineItf_ {
  SLresult (*CreateLEDDevice)(SLEngineItf, SLObjectItf*, SLuint32, REPRISE_SL_INTERFACES);
  SLresult (*CreateVibraDevice)(SLEngineItf, SLObjectItf*, SLuint32, REPRISE_SL_INTERFACES);
  SLresult (*CreateAudioPlayer)(SLEngineItf, SLObjectItf*, SLDataSource*, SLDataSink*,
                                REPRISE_SL_INTERFACES);
  SLresult (*CreateAudioRecorder)(SLEngineItf, SLObjectItf*, SLDataSource*, SLDataSink*,
                                  REPRISE_SL_INTERFACES);
  SLresult (*CreateMidiPlayer)(SLEngineItf, SLObjectItf*, SLDataSource*, SLDataSource*, SLDataSink*,
                               SLDataSink*, SLDataSink*, REPRISE_SL_INTERFACES);
  SLresult (*CreateListener)(SLEngineItf, SLObjectItf*, REPRISE_SL_INTERFACES);
  SLresult (*Create3DGroup)(SLEngineItf, SLObjectItf*, REPRISE_SL_INTERFACES);
  SLresult (*CreateOutputMix)(SLEngineItf, SLObjectItf*, REPRISE_SL_INTERFACES);
  SLresult (*CreateMetadataExtractor)(SLEngineItf, SLObjectItf*, SLDataSource*,
                                      REPRISE_SL_INTERFACES);
  SLresult (*CreateExtensionObject)(SLEngineItf, SLObjectItf*, void*, SLuint32,
                                    REPRISE_SL_INTERFACES);
  SLresult (*QueryNumSupportedInterfaces)(SLEngineItf, SLuint32, SLuint32*);
  SLresult (*QuerySupportedInterfaces)(SLEngineItf, SLuint32, SLuint32, SLInterfaceID*);
  SLresult (*QueryNumSupportedExtensions)(SLEngineItf, SLuint32*);
  SLresult (*QuerySupportedExtension)(SLEngineItf, SLuint32, SLchar*, SLint16*);
  SLresult (*IsExtensionSupported)(SLEngineItf, const SLchar*, SLboolean*);
};

struct SLPlayItf_ {
  SLresult (*SetPlayState)(SLPlayItf, SLuint32);
  SLresult (*GetPlayState)(SLPlayItf, SLuint32*);
  SLresult (*GetDuration)(SLPlayItf, SLmillisecond*);
  SLresult (*GetPosition)(SLPlayItf, SLmillisecond*);
  SLresult (*RegisterCallback)(SLPlayItf, slPlayCallback, void*);
  SLresult (*SetCallbackEventsMask)(SLPlayItf, SLuint32);
  SLresult (*GetCallbackEventsMask)(SLPlayItf, SLuint32*);
  SLresult (*SetMarkerPosition)(SLPlayItf, SLmillisecond);
  SLresult (*ClearMarkerPosition)(SLPlayItf);
  SLresult (*GetMarkerPosition)(SLPlayItf, SLmillisecond*);
  SLresult (*SetPositionUpdatePeriod)(SLPlayItf, SLmillisecond);
  SLresult (*GetPositionUpdatePeriod)(SLPlayItf, SLmillisecond*);
};

struct SLVolumeItf_ {
  SLresult (*SetVolumeLevel)(SLVolumeItf, SLmillibel);
  SLresult (*GetVolumeLevel)(SLVolumeItf, SLmillibel*);
  SLresult (*GetMaxVolumeLevel)(SLVolumeItf, SLmillibel*);
  SLresult (*SetMute)(SLVolumeItf, SLboolean);
  SLresult (*GetMute)(SLVolumeItf, SLboolean*);
  SLresult (*EnableStereoPosition)(SLVolumeItf, SLboolean);
  SLresult (*IsEnabledStereoPosition)(SLVolumeItf, SLboolean*);
  SLresult (*SetStereoPosition)(SLVolumeItf, SLpermille);
  SLresult (*GetStereoPosition)(SLVolumeItf, SLpermille*);
};

struct SLBufferQueueItf_ {
  SLresult (*Enqueue)(SLBufferQueueItf, const void*, SLuint32 bytes);
  SLresult (*Clear)(SLBufferQueueItf);
  SLresult (*GetState)(SLBufferQueueItf, SLBufferQueueState*);
  SLresult (*RegisterCallback)(SLBufferQueueItf, slBufferQueueCallback, void*);
};

SLresult slCreateEngine(SLObjectItf*, SLuint32 option_count, const SLEngineOption*,
                        REPRISE_SL_INTERFACES);

#undef REPRISE_SL_INTERFACES

#ifdef __cplusplus
}
#endif

#endif
