#pragma once

#include <EGL/egl.h>
#include <GLES3/gl3.h>

#include <cstdint>
#include <memory>
#include <string_view>
#include <vector>

#include "reprise/game_renderer.h"
#include "rhi/device_types.h"
#include "rhi/platform.h"

namespace reprise::rhi::gles {

// Whether `name` is a word of `extensions`, which may be null.
bool lists(const char* extensions, std::string_view name);

// A context, and the one config that all of its surfaces share. With no other surface it is bound
// to a small pbuffer, its home, where a draw compiles just what it would for a window.
// What is current is always asked of EGL, since a host's code may run on the same thread.
class EglContext {
 public:
  static Result<std::unique_ptr<EglContext>> create(const DeviceDesc& desc,
                                                    const GlOptions& options);
  ~EglContext();
  EglContext(const EglContext&) = delete;
  EglContext& operator=(const EglContext&) = delete;

  // While it lives, the calling thread has a context that shares its objects with the main one.
  // Thread: any that has no context.
  class Helper {
   public:
    explicit Helper(const EglContext& main);
    ~Helper();
    Helper(const Helper&) = delete;
    Helper& operator=(const Helper&) = delete;

    bool is_current() const { return is_current_; }

   private:
    EGLDisplay display_;
    EGLContext context_ = EGL_NO_CONTEXT;
    EGLSurface surface_ = EGL_NO_SURFACE;
    bool is_current_ = false;
  };

  static constexpr Size kHomeSize{4, 4};

  bool lost() const { return lost_; }
  int samples() const { return samples_; }
  bool times_presents() const { return set_present_time_ != nullptr; }
  bool current() const { return eglGetCurrentContext() == context_; }
  GlDevice handles() const { return {display_, config_, context_, loader_context_, loader_home_}; }

  // A null `native_window` makes a pbuffer.
  Result<EGLSurface> create_surface(void* native_window, Size size);
  void destroy_surface(EGLSurface surface);

  Status bind(EGLSurface surface);
  // If that fails the context counts as lost, and none is left current: GL calls then do nothing.
  void bind_home();
  void release();
  // For the bound surface.
  void set_swap_interval(int interval) { eglSwapInterval(display_, interval); }
  Status swap(EGLSurface surface, PresentTime earliest);
  // Asks the driver, where it can tell, whether the GPU has been reset. The context is current.
  Status check_reset();

 private:
  EglContext(std::unique_ptr<EglConnection> connection, bool srgb);
  Result<> choose_config(const GlOptions& options, int msaa);
  Result<> create_contexts(const GlOptions& options, bool notice_resets);
  bool has_extension(std::string_view name) const;
  // These two read, and so clear, EGL's error.
  Error error(std::string_view what);
  Status failure();

  std::unique_ptr<EglConnection> connection_;
  EGLDisplay display_;
  bool srgb_;
  EGLConfig config_ = nullptr;
  EGLContext context_ = EGL_NO_CONTEXT;
  std::vector<EGLint> attributes_;  // That made it.
  EGLSurface home_ = EGL_NO_SURFACE;
  EGLContext loader_context_ = EGL_NO_CONTEXT;
  EGLSurface loader_home_ = EGL_NO_SURFACE;
  GLenum (*reset_status_)() = nullptr;
  EGLBoolean (*set_present_time_)(EGLDisplay, EGLSurface, std::int64_t) = nullptr;
  int samples_ = 1;
  bool lost_ = false;
};

}  // namespace reprise::rhi::gles
