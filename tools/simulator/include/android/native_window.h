/* The part of Android's window API that the simulator implements. */
#pragma once

#include <android/rect.h>
#include <stdbool.h>
#include <stdint.h>
#include <sys/cdefs.h>

__BEGIN_DECLS

enum ANativeWindow_LegacyFormat {
  WINDOW_FORMAT_RGBA_8888 = 1,
  WINDOW_FORMAT_RGBX_8888 = 2,
  WINDOW_FORMAT_RGB_565 = 4,
};

typedef struct ANativeWindow ANativeWindow;

typedef struct ANativeWindow_Buffer {
  int32_t width;
  int32_t height;
  int32_t stride; /* In pixels. */
  int32_t format;
  void* bits;
  uint32_t reserved[6];
} ANativeWindow_Buffer;

void ANativeWindow_acquire(ANativeWindow* window);
void ANativeWindow_release(ANativeWindow* window);

/* These return a negative errno once the window is abandoned. */
int32_t ANativeWindow_getWidth(ANativeWindow* window);
int32_t ANativeWindow_getHeight(ANativeWindow* window);
int32_t ANativeWindow_getFormat(ANativeWindow* window);

/* Zeros go back to the window's own size or format. */
int32_t ANativeWindow_setBuffersGeometry(ANativeWindow* window, int32_t width, int32_t height,
                                         int32_t format);
int32_t ANativeWindow_setFrameRate(ANativeWindow* window, float rate, int8_t compatibility);
int32_t ANativeWindow_setFrameRateWithChangeStrategy(ANativeWindow* window, float rate,
                                                     int8_t compatibility, int8_t strategy);

/* Drawing without a GPU. */
int32_t ANativeWindow_lock(ANativeWindow* window, ANativeWindow_Buffer* buffer, ARect* dirty);
int32_t ANativeWindow_unlockAndPost(ANativeWindow* window);

__END_DECLS
