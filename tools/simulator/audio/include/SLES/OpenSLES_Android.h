/* Android's additions to OpenSL ES, as far as the simulator implements them. */
#ifndef OPENSL_ES_ANDROID_H_
#define OPENSL_ES_ANDROID_H_

#include <jni.h>

#include "OpenSLES.h"

#ifdef __cplusplus
extern "C" {
#endif

#define SL_DATALOCATOR_ANDROIDSIMPLEBUFFERQUEUE 0x800007BDU
#define SL_ANDROID_DATAFORMAT_PCM_EX 4U
#define SL_ANDROID_PCM_REPRESENTATION_SIGNED_INT 1U
#define SL_ANDROID_PCM_REPRESENTATION_FLOAT 3U

extern const SLInterfaceID SL_IID_ANDROIDCONFIGURATION, SL_IID_ANDROIDSIMPLEBUFFERQUEUE;

typedef const struct SLAndroidConfigurationItf_* const* SLAndroidConfigurationItf;
typedef const struct SLAndroidSimpleBufferQueueItf_* const* SLAndroidSimpleBufferQueueItf;

typedef struct SLDataLocator_AndroidSimpleBufferQueue {
  SLuint32 locatorType, numBuffers;
} SLDataLocator_AndroidSimpleBufferQueue;

typedef struct SLAndroidDataFormat_PCM_EX_ {
  SLuint32 formatType, numChannels;
  SLuint32 sampleRate; /* In millihertz. */
  SLuint32 bitsPerSample, containerSize, channelMask, endianness, representation;
} SLAndroidDataFormat_PCM_EX;

typedef struct SLAndroidSimpleBufferQueueState_ {
  SLuint32 count, index;
} SLAndroidSimpleBufferQueueState;

typedef void (*slAndroidSimpleBufferQueueCallback)(SLAndroidSimpleBufferQueueItf, void*);

struct SLAndroidSimpleBufferQueueItf_ {
  SLresult (*Enqueue)(SLAndroidSimpleBufferQueueItf, const void*, SLuint32 bytes);
  SLresult (*Clear)(SLAndroidSimpleBufferQueueItf);
  SLresult (*GetState)(SLAndroidSimpleBufferQueueItf, SLAndroidSimpleBufferQueueState*);
  SLresult (*RegisterCallback)(SLAndroidSimpleBufferQueueItf, slAndroidSimpleBufferQueueCallback,
                               void*);
};

struct SLAndroidConfigurationItf_ {
  SLresult (*SetConfiguration)(SLAndroidConfigurationItf, const SLchar*, const void*, SLuint32);
  SLresult (*GetConfiguration)(SLAndroidConfigurationItf, const SLchar*, SLuint32*, void*);
  SLresult (*AcquireJavaProxy)(SLAndroidConfigurationItf, SLuint32, jobject*);
  SLresult (*ReleaseJavaProxy)(SLAndroidConfigurationItf, SLuint32);
};

#ifdef __cplusplus
}
#endif

#endif
