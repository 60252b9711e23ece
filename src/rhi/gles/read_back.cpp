#include "rhi/gles/read_back.h"

#include <GLES3/gl3.h>

#include <algorithm>

namespace reprise::rhi::gles {
namespace {

// Sets a piece of GL state while it lives.
class StateOverride {
 public:
  using Setter = void (*)(GLenum, GLint);

  StateOverride(GLenum name, GLint value, Setter set = glPixelStorei) : name_(name), set_(set) {
    glGetIntegerv(name, &before_);
    set(name, value);
  }
  ~StateOverride() { set_(name_, before_); }
  StateOverride(const StateOverride&) = delete;
  StateOverride& operator=(const StateOverride&) = delete;

 private:
  GLenum name_;
  Setter set_;
  GLint before_ = 0;
};

void read_pixels(Image& image) {
  const StateOverride alignment(GL_PACK_ALIGNMENT, 4);
  const auto [width, height] = image.size;
  glReadPixels(0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE, image.rgba.data());
}

// Asked for several samples' pixels directly, llvmpipe gives the first sample of each.
void resolve_and_read_pixels(Image& image, bool srgb) {
  const auto [width, height] = image.size;
  GLuint color = 0;
  GLuint resolved = 0;
  glGenRenderbuffers(1, &color);
  glGenFramebuffers(1, &resolved);
  const StateOverride binding(
      GL_RENDERBUFFER_BINDING, static_cast<GLint>(color),
      [](GLenum, GLint name) { glBindRenderbuffer(GL_RENDERBUFFER, name); });
  const StateOverride scissor(GL_SCISSOR_TEST, GL_FALSE, [](GLenum test, GLint enabled) {
    enabled ? glEnable(test) : glDisable(test);
  });
  glRenderbufferStorage(GL_RENDERBUFFER, srgb ? GL_SRGB8_ALPHA8 : GL_RGBA8, width, height);
  glBindFramebuffer(GL_DRAW_FRAMEBUFFER, resolved);
  glFramebufferRenderbuffer(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, color);
  glBlitFramebuffer(0, 0, width, height, 0, 0, width, height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
  glBindFramebuffer(GL_READ_FRAMEBUFFER, resolved);
  read_pixels(image);
  glDeleteFramebuffers(1, &resolved);
  glDeleteRenderbuffers(1, &color);
}

}  // namespace

void read_back(Image& image, const GlOptions& options, int samples) {
  glBindFramebuffer(GL_FRAMEBUFFER, 0);
  if (options.major_version < 3) {
    read_pixels(image);
  } else {
    const StateOverride buffer(GL_PIXEL_PACK_BUFFER_BINDING, 0, [](GLenum, GLint name) {
      glBindBuffer(GL_PIXEL_PACK_BUFFER, name);
    });
    const StateOverride row_length(GL_PACK_ROW_LENGTH, 0);
    const StateOverride skip_rows(GL_PACK_SKIP_ROWS, 0);
    const StateOverride skip_pixels(GL_PACK_SKIP_PIXELS, 0);
    samples > 1 ? resolve_and_read_pixels(image, options.target.srgb) : read_pixels(image);
  }
  const int height = image.size.height;
  const auto row = [&](std::ptrdiff_t y) { return image.rgba.begin() + y * image.size.width * 4; };
  for (int y = 0; y < height / 2; ++y) std::swap_ranges(row(y), row(y + 1), row(height - 1 - y));
}

}  // namespace reprise::rhi::gles
