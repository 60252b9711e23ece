#include "rhi/gles/framebuffer.h"

// Needs the types of the header above.
#include <GLES2/gl2ext.h>

#include <array>
#include <bit>
#include <string_view>

#include "rhi/gles/egl_context.h"
#include "rhi/gles/objects.h"

namespace reprise::rhi::gles {
namespace {

bool has_extension(std::string_view name) {
  return lists(reinterpret_cast<const char*>(glGetString(GL_EXTENSIONS)), name);
}

GLuint name_of(const GpuObject* texture) { return static_cast<const Texture*>(texture)->name; }

bool is_complete() { return glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE; }

void invalidate(GLenum target, GLenum attachment) {
  glInvalidateFramebuffer(target, 1, &attachment);
}

unsigned sample_counts(PixelFormat format) {
  std::array<GLint, 16> listed{};
  glGetInternalformativ(GL_RENDERBUFFER, internal_format(format), GL_SAMPLES, listed.size(),
                        listed.data());
  unsigned counts = 1;
  for (const GLint count : listed) {
    if (std::has_single_bit(static_cast<unsigned>(count))) counts |= count;
  }
  return counts;
}

}  // namespace

Capabilities find_capabilities(int major_version) {
  Capabilities offered;
  if (const GLubyte* name = glGetString(GL_RENDERER)) {
    offered.gpu = reinterpret_cast<const char*>(name);
  }
  if (major_version < 3) return offered;
  glGetIntegerv(GL_MAX_TEXTURE_SIZE, &offered.max_texture_size);
  glGetIntegerv(GL_MAX_CUBE_MAP_TEXTURE_SIZE, &offered.max_cube_size);
  offered.has_etc2 = true;  // OpenGL ES 3.0 requires it.
  offered.has_astc = has_extension("GL_KHR_texture_compression_astc_ldr");
  const bool half_floats =
      has_extension("GL_EXT_color_buffer_half_float") || has_extension("GL_EXT_color_buffer_float");
  for (std::size_t index = 0; index < kPixelFormatCount; ++index) {
    const auto format = static_cast<PixelFormat>(index);
    if (is_compressed(format)) continue;
    if (format == PixelFormat::Rgba32F || (format == PixelFormat::Rgba16F && !half_floats))
      continue;
    offered.sample_counts[index] = sample_counts(format);
  }
  return offered;
}

Result<std::unique_ptr<Framebuffer>> Framebuffer::make(const Attachments& attachments) {
  auto framebuffer = std::make_unique<Framebuffer>(attachments);
  glGetError();
  const bool complete = framebuffer->attach();
  if (const Result<> made = check_error("make a target", attachments.size); !made) {
    return made.error();
  }
  if (!complete) return Error{ErrorCode::Unsupported, "the driver refuses a pass's targets"};
  return framebuffer;
}

Framebuffer::~Framebuffer() {
  glDeleteFramebuffers(1, &drawn_);
  glDeleteFramebuffers(1, &resolved_);
  glDeleteRenderbuffers(1, &color_samples_);
  glDeleteRenderbuffers(1, &scratch_depth_);
}

bool Framebuffer::attach() {
  const PassLayout& layout = attachments_.layout;
  const GLsizei samples = layout.samples > 1 ? layout.samples : 0;
  // With this extension, a tiler resolves on its chip, and the samples never reach memory.
  const bool on_chip = samples > 0 && has_extension("GL_EXT_multisampled_render_to_texture");
  const auto store = on_chip ? reinterpret_cast<PFNGLRENDERBUFFERSTORAGEMULTISAMPLEEXTPROC>(
                                   eglGetProcAddress("glRenderbufferStorageMultisampleEXT"))
                             : glRenderbufferStorageMultisample;
  const auto attach_buffer = [&](GLenum attachment, PixelFormat format, GLuint& name) {
    glGenRenderbuffers(1, &name);
    glBindRenderbuffer(GL_RENDERBUFFER, name);
    store(GL_RENDERBUFFER, samples, internal_format(format), attachments_.size.width,
          attachments_.size.height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, name);
  };
  const auto attach_texture = [](GLenum attachment, const GpuObject* texture) {
    glFramebufferTexture2D(GL_FRAMEBUFFER, attachment, GL_TEXTURE_2D, name_of(texture), 0);
  };

  glGenFramebuffers(1, &drawn_);
  glBindFramebuffer(GL_FRAMEBUFFER, drawn_);
  if (attachments_.depth != nullptr) {
    attach_texture(GL_DEPTH_ATTACHMENT, attachments_.depth);
  } else if (layout.depth) {
    attach_buffer(GL_DEPTH_ATTACHMENT, *layout.depth, scratch_depth_);
  }
  if (!layout.color) {
    const GLenum none = GL_NONE;
    glDrawBuffers(1, &none);
    glReadBuffer(GL_NONE);
    return is_complete();
  }
  if (on_chip) {
    reinterpret_cast<PFNGLFRAMEBUFFERTEXTURE2DMULTISAMPLEEXTPROC>(
        eglGetProcAddress("glFramebufferTexture2DMultisampleEXT"))(
        GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, name_of(attachments_.color), 0,
        samples);
    return is_complete();
  }
  if (samples > 0) {
    attach_buffer(GL_COLOR_ATTACHMENT0, *layout.color, color_samples_);
    if (!is_complete()) return false;
    glGenFramebuffers(1, &resolved_);
    glBindFramebuffer(GL_FRAMEBUFFER, resolved_);
  }
  attach_texture(GL_COLOR_ATTACHMENT0, attachments_.color);
  return is_complete();
}

void Framebuffer::begin(const PassDesc& pass) const {
  const PassLayout& layout = attachments_.layout;
  glBindFramebuffer(GL_FRAMEBUFFER, drawn_);
  glViewport(0, 0, attachments_.size.width, attachments_.size.height);
  if (layout.color && pass.load == Load::Clear) {
    glClearBufferfv(GL_COLOR, 0, pass.clear_color.data());
  }
  if (layout.color && pass.load == Load::Discard) invalidate(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0);
  if (layout.depth && (pass.load != Load::Keep || scratch_depth_ != 0)) {
    constexpr GLfloat kFar = 1;
    glDepthMask(GL_TRUE);
    glClearBufferfv(GL_DEPTH, 0, &kFar);
  }
}

void Framebuffer::end(const PassDesc& pass) const {
  if (scratch_depth_ != 0) invalidate(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT);
  if (resolved_ != 0) {
    const auto [width, height] = attachments_.size;
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, resolved_);
    glBlitFramebuffer(0, 0, width, height, 0, 0, width, height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    invalidate(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0);
  }
  if (pass.make_mips && attachments_.color != nullptr) {
    glBindTexture(GL_TEXTURE_2D, name_of(attachments_.color));
    glGenerateMipmap(GL_TEXTURE_2D);
  }
}

}  // namespace reprise::rhi::gles
