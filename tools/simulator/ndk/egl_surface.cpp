// Window surfaces. Each is a pbuffer to the driver, replaced whenever the window's size changes.

#include <GLES3/gl3.h>
// Needs the types above.
#include <GLES2/gl2ext.h>

#include <atomic>
#include <list>
#include <map>
#include <memory>
#include <mutex>
#include <vector>

#include "simulator/extension.h"
#include "simulator/ndk/egl_driver.h"
#include "simulator/ndk/window.h"

using namespace reprise;
using namespace reprise::sim;

namespace {

// Holds its window until it is both destroyed and no longer current.
struct WindowSurface {
  WindowSurface(EGLDisplay its_display, EGLConfig its_config, ANativeWindow* its_window)
      : display(its_display), config(its_config), window(its_window) {
    ANativeWindow_acquire(window);
  }
  ~WindowSurface() { ANativeWindow_release(window); }

  EGLDisplay display;
  EGLConfig config;
  ANativeWindow* window;
  std::vector<EGLint> attributes;

  std::mutex mutex;  // Guards the next two.
  EGLSurface pbuffer = EGL_NO_SURFACE;
  Size size;
  std::atomic<int> swap_interval = 1;
  std::atomic<bool> destroyed = false;
};

using SurfacePointer = std::shared_ptr<WindowSurface>;

struct Surfaces {
  std::mutex mutex;
  std::map<EGLSurface, SurfacePointer> by_handle;
};

Surfaces& surfaces() {
  static auto* const instance = new Surfaces;
  return *instance;
}

thread_local SurfacePointer current_draw;
thread_local SurfacePointer current_read;

// Null for the driver's own surfaces. Each entry point starts here, so it also clears the error.
SurfacePointer find_surface(EGLSurface handle) {
  clear_egl_error();
  const std::lock_guard lock(surfaces().mutex);
  const auto found = surfaces().by_handle.find(handle);
  return found == surfaces().by_handle.end() ? nullptr : found->second;
}

EGLSurface drivers_handle(const SurfacePointer& surface, EGLSurface otherwise) {
  if (!surface) return otherwise;
  const std::lock_guard lock(surface->mutex);
  return surface->pbuffer;
}

// Gives the surface a buffer of the window's size. No other thread may have it current.
bool follow_window(const SurfacePointer& surface) {
  const Size size = buffer_size(surface->window);
  const std::lock_guard lock(surface->mutex);
  if (size == surface->size || surface->destroyed) return true;
  std::vector<EGLint> attributes = surface->attributes;
  attributes.insert(attributes.end(), {EGL_WIDTH, size.width, EGL_HEIGHT, size.height, EGL_NONE});
  EGLSurface pbuffer =
      eglCreatePbufferSurface(surface->display, surface->config, attributes.data());
  if (pbuffer == EGL_NO_SURFACE) return false;
  if (surface == current_draw) {
    EGLSurface read = surface == current_read ? pbuffer : DRIVER(eglGetCurrentSurface)(EGL_READ);
    DRIVER(eglMakeCurrent)(surface->display, pbuffer, read, eglGetCurrentContext());
  }
  if (surface->pbuffer != EGL_NO_SURFACE) {
    DRIVER(eglDestroySurface)(surface->display, surface->pbuffer);
  }
  surface->pbuffer = pbuffer;
  surface->size = size;
  return true;
}

EGLBoolean destroy(const SurfacePointer& surface) {
  {
    const std::lock_guard lock(surfaces().mutex);
    if (surfaces().by_handle.erase(surface.get()) == 0) return fail_egl(EGL_BAD_SURFACE);
  }
  surface->destroyed = true;
  disconnect_window(surface->window);
  return DRIVER(eglDestroySurface)(surface->display, drivers_handle(surface, nullptr));
}

// Sets a piece of the game's GL state, and puts it back.
class ScopedState {
 public:
  ScopedState(GLenum query, GLenum target, GLint value, void (*set)(GLenum, GLint))
      : target_(target), set_(set) {
    glGetIntegerv(query, &games_);
    changed_ = games_ != value;
    if (changed_) set_(target_, value);
  }
  ~ScopedState() {
    if (changed_) set_(target_, games_);
  }

 private:
  GLenum target_;
  void (*set_)(GLenum, GLint);
  GLint games_ = 0;
  bool changed_;
};

// Reads in the buffer's own byte order, which makes it a plain copy.
bool present(const WindowSurface& surface, Size size) {
  const auto bind_framebuffer = [](GLenum target, GLint name) { glBindFramebuffer(target, name); };
  const auto bind_buffer = [](GLenum target, GLint name) { glBindBuffer(target, name); };
  std::list<ScopedState> state;
  state.emplace_back(GL_PACK_ALIGNMENT, GL_PACK_ALIGNMENT, 4, glPixelStorei);
  // OpenGL ES 1 has none of the rest, and would raise errors that the game would find.
  EGLint version = 0;
  eglQueryContext(surface.display, eglGetCurrentContext(), EGL_CONTEXT_CLIENT_VERSION, &version);
  if (version > 1) {
    state.emplace_back(GL_READ_FRAMEBUFFER_BINDING, GL_READ_FRAMEBUFFER, 0, bind_framebuffer);
    state.emplace_back(GL_PIXEL_PACK_BUFFER_BINDING, GL_PIXEL_PACK_BUFFER, 0, bind_buffer);
    for (const GLenum name : {GL_PACK_ROW_LENGTH, GL_PACK_SKIP_ROWS, GL_PACK_SKIP_PIXELS}) {
      state.emplace_back(name, name, 0, glPixelStorei);
    }
  }
  GLint format = GL_RGBA;
  glGetIntegerv(GL_IMPLEMENTATION_COLOR_READ_FORMAT, &format);
  const bool blue_first = format == GL_BGRA_EXT;
  return present_frame(surface.window, "eglSwapBuffers", {size, blue_first, true},
                       surface.swap_interval > 0, [&](std::uint8_t* pixels) {
                         glReadPixels(0, 0, size.width, size.height,
                                      blue_first ? GL_BGRA_EXT : GL_RGBA, GL_UNSIGNED_BYTE, pixels);
                       });
}

}  // namespace

void reprise::sim::destroy_window_surfaces(EGLDisplay display) {
  std::unique_lock lock(surfaces().mutex);
  const auto all = surfaces().by_handle;
  lock.unlock();
  for (const auto& [handle, surface] : all) {
    if (surface->display == display) destroy(surface);
  }
}

extern "C" {

EGLSurface eglCreateWindowSurface(EGLDisplay display, EGLConfig config, EGLNativeWindowType window,
                                  const EGLint* attributes) {
  clear_egl_error();
  const Connection connection = connect_window(window, __func__);
  if (connection != Connection::Made) {
    const bool invalid = connection == Connection::InvalidWindow;
    if (!invalid) {
      log_line("libEGL", connection == Connection::InUse ? "the window already has a producer"
                                                         : "the window is abandoned");
    }
    fail_egl(invalid ? EGL_BAD_NATIVE_WINDOW : EGL_BAD_ALLOC);
    return EGL_NO_SURFACE;
  }
  const auto surface = std::make_shared<WindowSurface>(display, config, window);
  for (; attributes != nullptr && attributes[0] != EGL_NONE; attributes += 2) {
    if (attributes[0] == EGL_GL_COLORSPACE) surface->attributes.assign(attributes, attributes + 2);
  }
  if (!follow_window(surface)) {
    disconnect_window(window);
    return EGL_NO_SURFACE;
  }
  const std::lock_guard lock(surfaces().mutex);
  surfaces().by_handle[surface.get()] = surface;
  return surface.get();
}

EGLSurface eglCreatePlatformWindowSurface(EGLDisplay display, EGLConfig config, void* window,
                                          const EGLAttrib* attributes) {
  std::vector<EGLint> narrow;
  for (; attributes != nullptr && attributes[0] != EGL_NONE; attributes += 2) {
    narrow.insert(narrow.end(), attributes, attributes + 2);
  }
  narrow.push_back(EGL_NONE);
  return eglCreateWindowSurface(display, config, static_cast<ANativeWindow*>(window),
                                narrow.data());
}

EGLBoolean eglDestroySurface(EGLDisplay display, EGLSurface handle) {
  const SurfacePointer surface = find_surface(handle);
  return surface ? destroy(surface) : DRIVER(eglDestroySurface)(display, handle);
}

EGLBoolean eglMakeCurrent(EGLDisplay display, EGLSurface draw, EGLSurface read,
                          EGLContext context) {
  const SurfacePointer drawn = find_surface(draw);
  const SurfacePointer readable = find_surface(read);
  if (is_lost(context)) return fail_egl(EGL_CONTEXT_LOST);
  if (DRIVER(eglMakeCurrent)(display, drivers_handle(drawn, draw), drivers_handle(readable, read),
                             context) == EGL_FALSE) {
    return EGL_FALSE;
  }
  current_draw = drawn;
  current_read = readable;
  if (drawn) follow_window(drawn);
  return EGL_TRUE;
}

EGLBoolean eglReleaseThread() {
  clear_egl_error();
  current_draw = current_read = nullptr;
  return DRIVER(eglReleaseThread)();
}

EGLSurface eglGetCurrentSurface(EGLint which) {
  clear_egl_error();
  if (which == EGL_DRAW && current_draw) return current_draw.get();
  if (which == EGL_READ && current_read) return current_read.get();
  return DRIVER(eglGetCurrentSurface)(which);
}

EGLBoolean eglQuerySurface(EGLDisplay display, EGLSurface handle, EGLint attribute, EGLint* value) {
  const SurfacePointer surface = find_surface(handle);
  if (surface && value != nullptr && (attribute == EGL_WIDTH || attribute == EGL_HEIGHT)) {
    if (surface == current_draw) follow_window(surface);
    const Size size = buffer_size(surface->window);
    *value = attribute == EGL_WIDTH ? size.width : size.height;
    return EGL_TRUE;
  }
  return DRIVER(eglQuerySurface)(display, drivers_handle(surface, handle), attribute, value);
}

EGLBoolean eglSurfaceAttrib(EGLDisplay display, EGLSurface handle, EGLint attribute, EGLint value) {
  // A pbuffer keeps its pixels in any case.
  if (find_surface(handle)) return EGL_TRUE;
  return DRIVER(eglSurfaceAttrib)(display, handle, attribute, value);
}

EGLBoolean eglSwapInterval(EGLDisplay display, EGLint interval) {
  clear_egl_error();
  if (!current_draw) return DRIVER(eglSwapInterval)(display, interval);
  current_draw->swap_interval = interval;
  return EGL_TRUE;
}

EGLBoolean eglSwapBuffers(EGLDisplay display, EGLSurface handle) {
  const SurfacePointer surface = find_surface(handle);
  if (!surface) return DRIVER(eglSwapBuffers)(display, handle);
  if (surface != current_draw) {
    note_attempt_to_draw(surface->window, __func__);
    return fail_egl(EGL_BAD_SURFACE);
  }
  if (is_lost(eglGetCurrentContext()) && !is_abandoned(surface->window)) {
    return fail_egl(EGL_CONTEXT_LOST);
  }
  // Only this thread changes the size while the surface is current.
  if (!present(*surface, surface->size)) return fail_egl(EGL_BAD_SURFACE);
  follow_window(surface);
  return EGL_TRUE;
}

void glClear(GLbitfield mask) {
  static const auto drivers =
      reinterpret_cast<PFNGLCLEARPROC>(DRIVER(eglGetProcAddress)("glClear"));
  if (current_draw) begin_frame();
  drivers(mask);
}

EGLBoolean eglSwapBuffersWithDamageKHR(EGLDisplay display, EGLSurface handle, const EGLint*,
                                       EGLint) {
  return eglSwapBuffers(display, handle);
}

EGLBoolean eglPresentationTimeANDROID(EGLDisplay, EGLSurface handle, EGLnsecsANDROID time) {
  const SurfacePointer surface = find_surface(handle);
  if (!surface) return fail_egl(EGL_BAD_SURFACE);
  set_presentation_time(surface->window, std::chrono::nanoseconds(time));
  return EGL_TRUE;
}

}  // extern "C"
