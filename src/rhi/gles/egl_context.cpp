#include "rhi/gles/egl_context.h"

#include <EGL/eglext.h>
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <vector>

namespace reprise::rhi::gles {

bool lists(const char* extensions, std::string_view name) {
  return extensions != nullptr &&
         fmt::format(" {} ", extensions).find(fmt::format(" {} ", name)) != std::string::npos;
}

EglContext::EglContext(std::unique_ptr<EglConnection> connection, bool srgb)
    : connection_(std::move(connection)), display_(connection_->display()), srgb_(srgb) {}

Result<std::unique_ptr<EglContext>> EglContext::create(const DeviceDesc& desc,
                                                       const GlOptions& options) {
  auto connection = desc.platform->connect_egl();
  if (!connection) return connection.error();
  std::unique_ptr<EglContext> self(new EglContext(std::move(*connection), options.target.srgb));
  if (self->srgb_ && !self->has_extension("EGL_KHR_gl_colorspace")) {
    return Error{ErrorCode::Unsupported, "this EGL has no sRGB surfaces"};
  }
  if (Result<> chosen = self->choose_config(options, desc.settings.msaa); !chosen) {
    return chosen.error();
  }
  // Contexts that share must agree on resets, and a game may make more of its own.
  if (Result<> made = self->create_contexts(options, !desc.game_renderer); !made) {
    return made.error();
  }
  if (self->has_extension("EGL_ANDROID_presentation_time")) {
    self->set_present_time_ = reinterpret_cast<decltype(set_present_time_)>(
        eglGetProcAddress("eglPresentationTimeANDROID"));
  }
  return self;
}

EglContext::~EglContext() {
  release();
  for (EGLSurface surface : {home_, loader_home_}) {
    if (surface != EGL_NO_SURFACE) eglDestroySurface(display_, surface);
  }
  for (EGLContext context : {loader_context_, context_}) {
    if (context != EGL_NO_CONTEXT) eglDestroyContext(display_, context);
  }
  connection_.reset();
  if (eglGetCurrentContext() == EGL_NO_CONTEXT) eglReleaseThread();
}

EglContext::Helper::Helper(const EglContext& main) : display_(main.display_) {
  eglBindAPI(EGL_OPENGL_ES_API);
  context_ = eglCreateContext(display_, main.config_, main.context_, main.attributes_.data());
  if (context_ == EGL_NO_CONTEXT) return;
  constexpr std::array<EGLint, 5> kOnePixel = {EGL_WIDTH, 1, EGL_HEIGHT, 1, EGL_NONE};
  surface_ = eglCreatePbufferSurface(display_, main.config_, kOnePixel.data());
  is_current_ =
      surface_ != EGL_NO_SURFACE && eglMakeCurrent(display_, surface_, surface_, context_);
}

EglContext::Helper::~Helper() {
  if (is_current_) eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
  if (surface_ != EGL_NO_SURFACE) eglDestroySurface(display_, surface_);
  if (context_ != EGL_NO_CONTEXT) eglDestroyContext(display_, context_);
  eglReleaseThread();
}

bool EglContext::has_extension(std::string_view name) const {
  return lists(eglQueryString(display_, EGL_EXTENSIONS), name);
}

Result<> EglContext::choose_config(const GlOptions& options, int msaa) {
  const EGLint surfaces = EGL_PBUFFER_BIT | (connection_->has_windows() ? EGL_WINDOW_BIT : 0);
  const EGLint api = options.major_version >= 3 ? EGL_OPENGL_ES3_BIT_KHR : EGL_OPENGL_ES2_BIT;
  // clang-format off
  const std::array wanted = {
      EGL_SURFACE_TYPE, surfaces,
      EGL_RENDERABLE_TYPE, api,
      EGL_RED_SIZE, 8, EGL_GREEN_SIZE, 8, EGL_BLUE_SIZE, 8, EGL_ALPHA_SIZE, 8,
      EGL_DEPTH_SIZE, options.target.depth_bits,
      EGL_STENCIL_SIZE, options.target.stencil_bits,
      EGL_NONE};
  // clang-format on
  std::vector<EGLConfig> configs(256);
  EGLint count = 0;
  if (!eglChooseConfig(display_, wanted.data(), configs.data(), static_cast<EGLint>(configs.size()),
                       &count)) {
    return error("cannot list EGL's configs");
  }
  configs.resize(count);
  // EGL puts deeper colour first, then fewer samples, then less depth and stencil.
  samples_ = 0;
  for (EGLConfig config : configs) {
    const auto value = [&](EGLint name) {
      EGLint result = 0;
      eglGetConfigAttrib(display_, config, name, &result);
      return result;
    };
    const int samples = std::max(value(EGL_SAMPLES), 1);
    if (value(EGL_RED_SIZE) == 8 && value(EGL_ALPHA_SIZE) == 8 && samples > samples_ &&
        samples <= std::max(msaa, 1)) {
      config_ = config;
      samples_ = samples;
    }
  }
  if (samples_ > 0) return {};
  return Error{
      ErrorCode::Unsupported,
      fmt::format("no EGL config has OpenGL ES {}, RGBA 8888, {} bits of depth and {} of "
                  "stencil",
                  options.major_version, options.target.depth_bits, options.target.stencil_bits)};
}

Result<> EglContext::create_contexts(const GlOptions& options, bool notice_resets) {
  eglBindAPI(EGL_OPENGL_ES_API);
  std::vector<EGLint> attributes = {EGL_CONTEXT_CLIENT_VERSION, options.major_version};
  if (options.minor_version != 0) {
    attributes.insert(attributes.end(), {EGL_CONTEXT_MINOR_VERSION_KHR, options.minor_version});
  }
  if (notice_resets && has_extension("EGL_EXT_create_context_robustness")) {
    attributes_ = attributes;
    attributes_.insert(attributes_.end(), {EGL_CONTEXT_OPENGL_RESET_NOTIFICATION_STRATEGY_EXT,
                                           EGL_LOSE_CONTEXT_ON_RESET_EXT, EGL_NONE});
    context_ = eglCreateContext(display_, config_, EGL_NO_CONTEXT, attributes_.data());
  }
  const bool robust = context_ != EGL_NO_CONTEXT;
  attributes.push_back(EGL_NONE);
  if (!robust) {
    attributes_ = attributes;
    context_ = eglCreateContext(display_, config_, EGL_NO_CONTEXT, attributes_.data());
  }
  if (context_ == EGL_NO_CONTEXT) {
    return error(fmt::format("cannot make an OpenGL ES {}.{} context", options.major_version,
                             options.minor_version));
  }
  const Result<EGLSurface> home = create_surface(nullptr, kHomeSize);
  if (!home) return home.error();
  home_ = *home;
  if (!eglMakeCurrent(display_, home_, home_, context_)) return error("cannot bind a new context");
  if (robust &&
      lists(reinterpret_cast<const char*>(glGetString(GL_EXTENSIONS)), "GL_EXT_robustness")) {
    reset_status_ =
        reinterpret_cast<GLenum (*)()>(eglGetProcAddress("glGetGraphicsResetStatusEXT"));
  }
  if (!options.loader_context) return {};

  loader_context_ = eglCreateContext(display_, config_, context_, attributes.data());
  if (loader_context_ == EGL_NO_CONTEXT) return error("cannot make a loader context");
  const Result<EGLSurface> loader_home = create_surface(nullptr, kHomeSize);
  if (!loader_home) return loader_home.error();
  loader_home_ = *loader_home;
  return {};
}

Result<EGLSurface> EglContext::create_surface(void* native_window, Size size) {
  std::vector<EGLint> attributes;
  if (native_window == nullptr) attributes = {EGL_WIDTH, size.width, EGL_HEIGHT, size.height};
  if (srgb_) {
    attributes.insert(attributes.end(), {EGL_GL_COLORSPACE_KHR, EGL_GL_COLORSPACE_SRGB_KHR});
  }
  attributes.push_back(EGL_NONE);
  if (native_window != nullptr && !connection_->has_windows()) {
    return Error{ErrorCode::Unsupported, "this GPU platform draws off screen only"};
  }
  EGLSurface surface =
      native_window == nullptr
          ? eglCreatePbufferSurface(display_, config_, attributes.data())
          : connection_->create_window_surface(config_, native_window, attributes.data());
  if (surface != EGL_NO_SURFACE) return surface;
  return error(fmt::format("cannot make a {}x{} {}surface {}", size.width, size.height,
                           srgb_ ? "sRGB " : "",
                           native_window == nullptr ? "off screen" : "for the window"));
}

void EglContext::destroy_surface(EGLSurface surface) {
  // EGL keeps a surface, and so its window, for as long as it is current.
  if (current() && eglGetCurrentSurface(EGL_DRAW) == surface) bind_home();
  eglDestroySurface(display_, surface);
}

Status EglContext::bind(EGLSurface surface) {
  if (lost_) return Status::DeviceLost;
  if (current() && eglGetCurrentSurface(EGL_DRAW) == surface) return Status::Ok;
  return eglMakeCurrent(display_, surface, surface, context_) ? Status::Ok : failure();
}

void EglContext::bind_home() {
  if (bind(home_) == Status::Ok) return;
  lost_ = true;
  if (eglGetCurrentContext() != EGL_NO_CONTEXT) {
    eglMakeCurrent(eglGetCurrentDisplay(), EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
  }
}

void EglContext::release() {
  if (context_ != EGL_NO_CONTEXT && current()) {
    eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
  }
}

Status EglContext::swap(EGLSurface surface, PresentTime earliest) {
  // A surface keeps its time. For a later frame that has none, it has passed.
  if (earliest && times_presents()) {
    set_present_time_(display_, surface,
                      std::chrono::nanoseconds(earliest->time_since_epoch()).count());
  }
  return eglSwapBuffers(display_, surface) ? check_reset() : failure();
}

Status EglContext::check_reset() {
  if (!lost_ && reset_status_ != nullptr && reset_status_() != GL_NO_ERROR) lost_ = true;
  return lost_ ? Status::DeviceLost : Status::Ok;
}

Error EglContext::error(std::string_view what) {
  const EGLint code = eglGetError();
  if (code == EGL_CONTEXT_LOST) lost_ = true;
  if (code == EGL_SUCCESS) return {ErrorCode::Device, std::string(what)};
  return {ErrorCode::Device, fmt::format("{}: EGL error {:#x}", what, code)};
}

Status EglContext::failure() {
  switch (eglGetError()) {
    case EGL_CONTEXT_LOST:
    case EGL_BAD_CONTEXT:
    case EGL_BAD_DISPLAY:
    case EGL_NOT_INITIALIZED:  // Someone has terminated the display.
      lost_ = true;
      return Status::DeviceLost;
    default:
      return Status::SurfaceLost;
  }
}

}  // namespace reprise::rhi::gles
