/* A small NativeActivity game that owes nothing to Reprise. It behaves, except for the faults that
 * `--args` names. It draws by CPU unless told `egl`, and is silent unless told `sound`. */

#include <EGL/egl.h>
#include <GLES2/gl2.h>
#include <SLES/OpenSLES_Android.h>
#include <aaudio/AAudio.h>
#include <android/log.h>
#include <android/native_activity.h>
#include <android/sensor.h>
#include <dlfcn.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "simulator/game_exports.h"

#define LOG(...) __android_log_print(ANDROID_LOG_INFO, "game", __VA_ARGS__)

static char arguments[256];
static pthread_once_t once = PTHREAD_ONCE_INIT;
static atomic_bool resumed;
static int taps;
static AInputQueue* last_queue;

/* The drawing thread holds the mutex while it draws. */
static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static ANativeWindow* _Atomic window;
static EGLDisplay display;
static EGLConfig config;
static EGLContext context;
static EGLSurface surface;

static bool has(const char* word) { return strstr(arguments, word) != NULL; }

void reprise_game_set_arguments(const char* text) {
  snprintf(arguments, sizeof arguments, "%s", text);
}
void reprise_game_trim_memory(int level) { LOG("trim %d", level); }

static void draw_by_cpu(void) {
  ANativeWindow* target = window;
  ANativeWindow_Buffer buffer;
  if (ANativeWindow_lock(target, &buffer, NULL) != 0) return;
  memset(buffer.bits, has("black") ? 0 : 0x80, (size_t)buffer.stride * buffer.height * 4);
  ANativeWindow_unlockAndPost(target);
}

/* Red, with a green row at the top. */
static void draw_by_egl(void) {
  if (context == NULL) {
    const EGLint version[] = {EGL_CONTEXT_CLIENT_VERSION, 2, EGL_NONE};
    context = eglCreateContext(display, config, NULL, version);
  }
  if (surface == NULL) surface = eglCreateWindowSurface(display, config, window, NULL);
  if (eglMakeCurrent(display, surface, surface, context)) {
    EGLint height = 0;
    eglQuerySurface(display, surface, EGL_HEIGHT, &height);
    glClearColor(1, 0, 0, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    glEnable(GL_SCISSOR_TEST);
    glScissor(0, height - 1, 8192, 1);
    glClearColor(0, 1, 0, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    glDisable(GL_SCISSOR_TEST);
    eglSwapBuffers(display, surface);
  }
  if (eglGetError() == EGL_CONTEXT_LOST && !has("ignore_context_loss")) {
    eglDestroyContext(display, context);
    context = NULL;
  }
  eglMakeCurrent(display, NULL, NULL, NULL);
}

static void* draw_forever(void* unused) {
  pthread_setname_np(pthread_self(), "painter");
  for (;; usleep(17000)) {
    pthread_mutex_lock(&mutex);
    if (window != NULL && (resumed || has("draw_when_paused"))) {
      if (has("crash_while_drawing")) abort();
      has("egl") ? draw_by_egl() : draw_by_cpu();
    }
    pthread_mutex_unlock(&mutex);
  }
  return unused;
}

static aaudio_data_callback_result_t mix(AAudioStream* stream, void* unused, void* out,
                                         int32_t frames) {
  (void)unused;
  if (has("close_in_callback")) AAudioStream_close(stream);
  const float level = resumed || has("sound_when_paused") ? 0.5F : 0;
  const int samples = frames * AAudioStream_getChannelCount(stream);
  for (int i = 0; i < samples; ++i) ((float*)out)[i] = i / 32 % 2 ? level : -level;
  return AAUDIO_CALLBACK_RESULT_CONTINUE;
}

static void play_by_opensles(void) {
  static int16_t samples[4800];
  SLObjectItf engine = NULL, output_mix = NULL, player = NULL;
  SLEngineItf factory = NULL;
  slCreateEngine(&engine, 0, NULL, 0, NULL, NULL);
  (*engine)->Realize(engine, SL_BOOLEAN_FALSE);
  (*engine)->GetInterface(engine, SL_IID_ENGINE, (void*)&factory);
  (*factory)->CreateOutputMix(factory, &output_mix, 0, NULL, NULL);
  (*output_mix)->Realize(output_mix, SL_BOOLEAN_FALSE);

  SLDataLocator_AndroidSimpleBufferQueue slots = {SL_DATALOCATOR_ANDROIDSIMPLEBUFFERQUEUE, 1};
  SLDataFormat_PCM format = {SL_DATAFORMAT_PCM,        1, 48000000, 16, 16, SL_SPEAKER_FRONT_CENTER,
                             SL_BYTEORDER_LITTLEENDIAN};
  SLDataLocator_OutputMix output = {SL_DATALOCATOR_OUTPUTMIX, output_mix};
  SLDataSource source = {&slots, &format};
  SLDataSink sink = {&output, NULL};
  const SLboolean required = SL_BOOLEAN_TRUE;
  (*factory)->CreateAudioPlayer(factory, &player, &source, &sink, 1, &SL_IID_BUFFERQUEUE,
                                &required);
  SLPlayItf play = NULL;
  SLAndroidSimpleBufferQueueItf queue = NULL;
  (*player)->Realize(player, SL_BOOLEAN_FALSE);
  (*player)->GetInterface(player, SL_IID_PLAY, (void*)&play);
  (*player)->GetInterface(player, SL_IID_ANDROIDSIMPLEBUFFERQUEUE, (void*)&queue);

  (*queue)->Enqueue(queue, samples, sizeof samples);
  if (has("reuse_queued_buffer")) samples[0] = 1;
  (*play)->SetPlayState(play, SL_PLAYSTATE_PLAYING);
  if (has("destroy_mix_first")) (*output_mix)->Destroy(output_mix);
}

static int drain_sensor(int fd, int events, void* queue) {
  (void)fd, (void)events;
  ASensorEvent event;
  ASensorEventQueue_getEvents(*(ASensorEventQueue**)queue, &event, 1);
  return 1;
}

static void enable_gyroscope(void) {
  static ASensorEventQueue* queue;
  ASensorManager* manager = ASensorManager_getInstanceForPackage("");
  queue = ASensorManager_createEventQueue(manager, ALooper_forThread(), ALOOPER_POLL_CALLBACK,
                                          drain_sensor, (void*)&queue);
  ASensorEventQueue_enableSensor(queue,
                                 ASensorManager_getDefaultSensor(manager, ASENSOR_TYPE_GYROSCOPE));
}

static void vibrate(JNIEnv* env, jobject activity) {
  jmethodID find =
      (*env)->GetMethodID(env, (*env)->GetObjectClass(env, activity), "getSystemService",
                          "(Ljava/lang/String;)Ljava/lang/Object;");
  jobject vibrator =
      (*env)->CallObjectMethod(env, activity, find, (*env)->NewStringUTF(env, "vibrator"));
  jmethodID start =
      (*env)->GetMethodID(env, (*env)->GetObjectClass(env, vibrator), "vibrate", "(J)V");
  (*env)->CallVoidMethod(env, vibrator, start, (jlong)5000);
}

static void start_once(void) {
  if (has("keep_sensor_on")) enable_gyroscope();
  if (has("egl")) {
    const EGLint wishes[] = {EGL_RENDERABLE_TYPE, EGL_OPENGL_ES2_BIT, EGL_RED_SIZE, 8, EGL_NONE};
    EGLint count = 0;
    display = eglGetDisplay(EGL_DEFAULT_DISPLAY);
    eglInitialize(display, NULL, NULL);
    eglChooseConfig(display, wishes, &config, 1, &count);
  }
  if (has("sound")) {
    AAudioStreamBuilder* builder = NULL;
    AAudioStream* stream = NULL;
    AAudio_createStreamBuilder(&builder);
    AAudioStreamBuilder_setFormat(builder, AAUDIO_FORMAT_PCM_FLOAT);
    AAudioStreamBuilder_setDataCallback(builder, mix, NULL);
    AAudioStreamBuilder_openStream(builder, &stream);
    if (has("start_closed_stream")) AAudioStream_close(stream);
    if (has("ask_for_usage")) AAudioStream_getUsage(stream);
    AAudioStream_requestStart(stream);
  }
  if (has("opensles")) play_by_opensles();
  pthread_t thread;
  pthread_create(&thread, NULL, draw_forever, NULL);
}

/* Keeps what belongs to one activity, since two may overlap. */
typedef struct {
  ANativeActivity* activity;
  ANativeWindow* window;
  AInputQueue* queue;
} Instance;

static void draw_to(ANativeWindow* next) {
  pthread_mutex_lock(&mutex);
  if (next != window && surface != NULL) {
    eglDestroySurface(display, surface);
    surface = NULL;
  }
  window = next;
  pthread_mutex_unlock(&mutex);
}

static ANativeActivity* front;

static void on_resume(ANativeActivity* activity) {
  if (has("use_old_queue") && last_queue != NULL) AInputQueue_hasEvents(last_queue);
  if (has("finish_old_activity") && front != NULL) ANativeActivity_finish(front);
  front = activity;
  draw_to(((Instance*)activity->instance)->window);
  resumed = true;
}

static void call_unchecked(const char* name) {
  void (*function)(void) = (void (*)(void))dlsym(dlopen("libandroid.so", RTLD_NOW), name);
  function();
}

static void on_pause(ANativeActivity* activity) {
  if (has("hang_in_pause")) sleep(600);
  if (has("vibrate_in_pause")) vibrate(activity->env, activity->clazz);
  if (has("slow_pause")) usleep(50000);
  if (has("crash_in_pause")) __builtin_trap();
  if (has("vanish_in_pause")) _exit(3);
  if (has("rare_jni_call")) (*activity->env)->DefineClass(activity->env, "", NULL, NULL, 0);
  if (has("call_lacked")) call_unchecked("AThermal_getThermalHeadroom");
  if (has("call_too_new")) call_unchecked("ATrace_isEnabled");
  resumed = false;
}

static void on_window_created(ANativeActivity* activity, ANativeWindow* created) {
  ((Instance*)activity->instance)->window = created;
  if (has("keep_window")) ANativeWindow_acquire(created);
  if (activity == front) draw_to(created);
}

static void on_window_destroyed(ANativeActivity* activity, ANativeWindow* destroyed) {
  (void)destroyed;
  if (has("crash_on_early_window_loss") && resumed && activity == front) abort();
  ((Instance*)activity->instance)->window = NULL;
  if (has("abandon_frame_in_flight")) {
    window = NULL;
  } else if (activity == front && !has("forget_window_loss"))
    draw_to(NULL);
}

static int on_input(int fd, int events, void* data) {
  (void)fd, (void)events;
  Instance* instance = data;
  AInputEvent* event = NULL;
  while (AInputQueue_getEvent(instance->queue, &event) >= 0) {
    if (has("ignore_input")) continue;
    if (!has("skip_pre_dispatch") && AInputQueue_preDispatchEvent(instance->queue, event)) continue;
    if (AInputEvent_getType(event) == AINPUT_EVENT_TYPE_KEY) {
      LOG("key %d action %d", AKeyEvent_getKeyCode(event), AKeyEvent_getAction(event));
      if (AKeyEvent_getKeyCode(event) == AKEYCODE_BACK) ANativeActivity_finish(instance->activity);
    } else {
      LOG("motion 0x%x of %zu, at %g with %zu before", AMotionEvent_getAction(event),
          AMotionEvent_getPointerCount(event), AMotionEvent_getX(event, 0),
          AMotionEvent_getHistorySize(event));
      if (AMotionEvent_getAction(event) == AMOTION_EVENT_ACTION_UP) ++taps;
    }
    AInputQueue_finishEvent(instance->queue, event, 0);
    if (has("finish_twice")) AInputQueue_finishEvent(instance->queue, event, 0);
  }
  return 1;
}

static void on_queue_created(ANativeActivity* activity, AInputQueue* queue) {
  last_queue = ((Instance*)activity->instance)->queue = queue;
  AInputQueue_attachLooper(queue, ALooper_forThread(), 0, on_input, activity->instance);
}

static void on_queue_destroyed(ANativeActivity* activity, AInputQueue* queue) {
  (void)activity;
  if (!has("keep_queue")) AInputQueue_detachLooper(queue);
}

static void* on_save(ANativeActivity* activity, size_t* size) {
  (void)activity;
  *size = has("huge_state") ? 2 << 20 : sizeof taps;
  return memcpy(calloc(1, *size), &taps, sizeof taps);
}

static void on_destroy(ANativeActivity* activity) {
  if (has("exit_in_destroy")) exit(0);
  free(activity->instance);
}

JNIEXPORT void ANativeActivity_onCreate(ANativeActivity* activity, void* state, size_t size) {
  if (size > 0) LOG("restored %d taps in a process that has seen %d", *(int*)state, taps);
  Instance* instance = activity->instance = calloc(1, sizeof(Instance));
  instance->activity = activity;
  *activity->callbacks = (ANativeActivityCallbacks){.onResume = on_resume,
                                                    .onPause = on_pause,
                                                    .onSaveInstanceState = on_save,
                                                    .onDestroy = on_destroy,
                                                    .onNativeWindowCreated = on_window_created,
                                                    .onNativeWindowDestroyed = on_window_destroyed,
                                                    .onInputQueueCreated = on_queue_created,
                                                    .onInputQueueDestroyed = on_queue_destroyed};
  pthread_once(&once, start_once);
}
