#pragma once

#include <EGL/egl.h>
#include <EGL/eglext.h>

namespace reprise::test {

// Of the device that the engine picks off screen. It is not initialised.
inline EGLDisplay first_device_display(const EGLAttrib* attributes) {
  EGLDeviceEXT device = nullptr;
  EGLint count = 0;
  reinterpret_cast<PFNEGLQUERYDEVICESEXTPROC>(eglGetProcAddress("eglQueryDevicesEXT"))(1, &device,
                                                                                       &count);
  return eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, device, attributes);
}

}  // namespace reprise::test
