#include <optional>
#include <utility>

#include "rhi/backend.h"
#include "rhi/driver_faults.h"
#include "rhi/game_call.h"
#include "rhi/gles/default_state.h"
#include "rhi/gles/egl_context.h"
#include "rhi/gles/framebuffer.h"
#include "rhi/gles/painter.h"
#include "rhi/gles/programs.h"
#include "rhi/gles/read_back.h"

namespace reprise::rhi {
namespace gles {
namespace {

class GlesBackend final : public Backend {
 public:
  GlesBackend(const DeviceDesc& desc, std::unique_ptr<EglContext> context, const GlOptions& options)
      : context_(std::move(context)),
        call_game_(desc.log),
        options_(options),
        capabilities_(find_capabilities(options.major_version)),
        cache_(faults_of(capabilities_.gpu).breaks_program_binaries ? "" : desc.cache_dir) {
    capabilities_.times_presents = context_->times_presents();
  }

  ~GlesBackend() override {
    context_->bind_home();
    if (hooks_ != nullptr && !lost()) set_default_state();
    if (game_ != nullptr) call_game_([&] { game_->device_ending(lost()); });
    painter_.reset();
  }

  Result<> start(GlRenderer& game) {
    Result<> started = call_game([&] { return game.device_created(context_->handles()); });
    if (started) game_ = &game;
    if (started && game.is_hooks()) {
      hooks_ = static_cast<GlHooks*>(&game);
      set_default_state();
    }
    return started;
  }

  bool lost() const override { return context_->lost(); }
  int samples() const override { return context_->samples(); }

  Capabilities capabilities() const override { return capabilities_; }

  Built build(const BufferDesc& desc) override {
    begin_change();
    return checked(make_buffer(desc));
  }
  Built build(const TextureShape& shape) override {
    begin_change();
    return checked(make_texture(shape));
  }
  Built build(const Attachments& attachments) override {
    begin_change();
    return checked(Framebuffer::make(attachments));
  }
  Result<> write(const GpuObject& texture, const TextureRows& rows) override {
    begin_change();
    const Result<> written = write_texture(static_cast<const Texture&>(texture), rows);
    return written ? written : failed(written.error());
  }
  // GL itself keeps what the frames in flight use.
  void retire(std::unique_ptr<GpuObject> object) override {
    begin_change();
    object.reset();
  }

  Built build(const PipelineDesc& desc, const PassLayout& /*layout*/) override {
    begin_change();
    auto pipeline = std::make_unique<Pipeline>();
    pipeline->desc = desc;
    pipeline->program = programs_.find(desc);
    if (pipeline->program) return pipeline;
    auto program = make_program(*desc.shader, desc.variant, cache_);
    if (!program) return failed(program.error());
    pipeline->program = *program;
    programs_.add(*program);
    new_programs_ = true;
    return pipeline;
  }

  std::unique_ptr<PipelineBatch> make_batch(std::span<const PipelineOrder> orders) override {
    return make_link_batch(orders, programs_, *context_, cache_);
  }

  void warm(const Work& cold) override {
    context_->bind_home();
    if (lost()) return;
    changed_ = true;
    painter().paint(EglContext::kHomeSize, cold);
    // A driver may put off compiling, which would then fall inside a window's lease.
    if (std::exchange(new_programs_, false)) glFinish();
  }

  void flush() override {
    if (!std::exchange(changed_, false) || lost() || !context_->current()) return;
    glFlush();
    context_->check_reset();
  }

  void trim() override {
    context_->bind_home();
    painter_.reset();
    if (draws_lists() && !lost()) glUseProgram(0);  // The one in use outlives its deletion.
  }

  Result<std::unique_ptr<Surface>> create_surface(void* native_window, Size size) override;

  void make_current() override {
    if (!context_->current()) context_->bind_home();
  }
  void release_current() override { context_->release(); }

  EglContext& context() { return *context_; }

  // To the bound surface. False if the driver has run out of memory.
  bool paint(Size size, const Work& work) {
    if (draws_lists()) return painter().paint(size, work);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glViewport(0, 0, size.width, size.height);
    call_game_([&] { game_->draw({.view = work.list.view(), .size = size}); });
    return true;
  }

  void read(Image& image) const { read_back(image, options_, samples()); }

 private:
  // A window may stay bound, since only a draw reaches it. Binding another would cost a flush.
  void begin_change() {
    if (lost() || !context_->current()) context_->bind_home();
    changed_ = true;
  }

  bool draws_lists() const { return game_ == nullptr || hooks_ != nullptr; }
  Painter& painter() { return painter_ ? *painter_ : painter_.emplace(hooks_, call_game_); }

  Error failed(const Error& error) {
    context_->check_reset();
    return error;
  }

  template <class Object>
  Built checked(Result<std::unique_ptr<Object>> object) {
    if (!object) return failed(object.error());
    return std::move(*object);
  }

  std::unique_ptr<EglContext> context_;
  GameCaller call_game_;
  GlOptions options_;
  Capabilities capabilities_;
  DriverCache cache_;
  GlRenderer* game_ = nullptr;
  GlHooks* hooks_ = nullptr;  // The same, if that is what it is.
  bool changed_ = false;
  bool new_programs_ = false;
  std::optional<Painter> painter_;
  Programs programs_;
};

class GlesSurface final : public Surface {
 public:
  GlesSurface(GlesBackend& backend, void* window, EGLSurface surface, Size size)
      : backend_(backend),
        context_(backend.context()),
        window_(window),
        surface_(surface),
        size_(size) {}
  ~GlesSurface() override { destroy(); }

  void set_vsync(bool vsync) override { wanted_interval_ = vsync ? 1 : 0; }

  Status draw(Size size, const Work& work, Image* read_back) override {
    if (size != size_) replace(size);
    if (const Status bound = bind(); bound != Status::Ok) return bound;
    if (window_ != nullptr && std::exchange(interval_, wanted_interval_) != wanted_interval_) {
      context_.set_swap_interval(interval_);
    }
    if (!backend_.paint(size, work)) return Status::SurfaceLost;
    if (read_back == nullptr) return Status::Ok;
    backend_.read(*read_back);
    return context_.check_reset();
  }

  Status present(PresentTime earliest) override {
    if (const Status bound = bind(); bound != Status::Ok) return bound;
    if (window_ != nullptr) return context_.swap(surface_, earliest);
    glFinish();  // Nothing else would keep frames from piling up.
    return context_.check_reset();
  }

 private:
  Status bind() {
    if (surface_ != EGL_NO_SURFACE) return context_.bind(surface_);
    return context_.lost() ? Status::DeviceLost : Status::SurfaceLost;
  }

  // A window's surface would follow by itself, but only after a frame or two of the old size.
  void replace(Size size) {
    destroy();
    if (const auto surface = context_.create_surface(window_, size)) surface_ = *surface;
    size_ = size;
    interval_ = 1;
  }

  void destroy() {
    if (surface_ != EGL_NO_SURFACE) context_.destroy_surface(surface_);
    surface_ = EGL_NO_SURFACE;
  }

  GlesBackend& backend_;
  EglContext& context_;
  void* window_;
  EGLSurface surface_;
  Size size_;
  int interval_ = 1;  // As for every new surface.
  int wanted_interval_ = 1;
};

Result<std::unique_ptr<Surface>> GlesBackend::create_surface(void* native_window, Size size) {
  const Result<EGLSurface> surface = context_->create_surface(native_window, size);
  if (!surface) return surface.error();
  try {
    return std::make_unique<GlesSurface>(*this, native_window, *surface, size);
  } catch (...) {
    context_->destroy_surface(*surface);
    throw;
  }
}

}  // namespace
}  // namespace gles

Result<std::unique_ptr<Backend>> create_gles_backend(const DeviceDesc& desc) {
  auto* game = static_cast<GlRenderer*>(desc.game_renderer.get());
  GlOptions options;
  const Result<> asked = call_game([&]() -> Result<> {
    if (game != nullptr) options = game->options();
    return {};
  });
  if (!asked) return asked.error();
  if (game != nullptr && game->is_hooks()) {
    options.target = {};
    if (options.major_version < 3) options = {.loader_context = options.loader_context};
  }
  auto context = gles::EglContext::create(desc, options);
  if (!context) return context.error();
  auto backend = std::make_unique<gles::GlesBackend>(desc, std::move(*context), options);
  if (game != nullptr) {
    if (Result<> started = backend->start(*game); !started) return started.error();
  }
  return backend;
}

}  // namespace reprise::rhi
