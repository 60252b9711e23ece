#pragma once

// Android's libEGL wraps the driver's; ours wraps Mesa's in the same way.

#include <EGL/egl.h>
#include <EGL/eglext.h>

namespace reprise::sim {

void* find_in_egl_driver(const char* name);

// The driver's own version of a function that we also define.
#define DRIVER(function)                                                                      \
  ([] {                                                                                       \
    static const auto pointer =                                                               \
        reinterpret_cast<decltype(&(function))>(reprise::sim::find_in_egl_driver(#function)); \
    return pointer;                                                                           \
  }())

// Sets what eglGetError returns next, unless another EGL call of the simulator's comes first.
EGLBoolean fail_egl(EGLint error);
void clear_egl_error();

// What the last eglTerminate of a display does to its window surfaces.
void destroy_window_surfaces(EGLDisplay display);

bool is_lost(EGLContext context);

}  // namespace reprise::sim
