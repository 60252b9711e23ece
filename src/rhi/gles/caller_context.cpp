#include <EGL/egl.h>

#include "rhi/device.h"

namespace reprise::rhi {

CallerContextGuard::CallerContextGuard()
    : display_(eglGetCurrentDisplay()),
      context_(eglGetCurrentContext()),
      draw_(eglGetCurrentSurface(EGL_DRAW)),
      read_(eglGetCurrentSurface(EGL_READ)),
      api_(eglQueryAPI()) {}

CallerContextGuard::~CallerContextGuard() {
  EGLContext current = eglGetCurrentContext();
  if (current != context_ && current != EGL_NO_CONTEXT) {
    eglMakeCurrent(eglGetCurrentDisplay(), EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
  }
  if (api_ != EGL_NONE && eglQueryAPI() != api_) eglBindAPI(api_);
  if (current != context_ && context_ != EGL_NO_CONTEXT) {
    eglMakeCurrent(display_, draw_, read_, context_);
  }
}

}  // namespace reprise::rhi
