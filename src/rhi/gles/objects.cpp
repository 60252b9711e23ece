#include "rhi/gles/objects.h"

#include <fmt/core.h>

#include "rhi/recipes.h"

namespace reprise::rhi::gles {
namespace {

struct Format {
  GLenum internal;
  GLenum channels;
  GLenum type;
};

Format gl_format(PixelFormat format) {
  switch (format) {
    case PixelFormat::R8:
      return {GL_R8, GL_RED, GL_UNSIGNED_BYTE};
    case PixelFormat::Rgba8:
      return {GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE};
    case PixelFormat::Srgb8Alpha8:
      return {GL_SRGB8_ALPHA8, GL_RGBA, GL_UNSIGNED_BYTE};
    case PixelFormat::Rgba16F:
      return {GL_RGBA16F, GL_RGBA, GL_HALF_FLOAT};
    case PixelFormat::Rgba32F:
      return {GL_RGBA32F, GL_RGBA, GL_FLOAT};
  }
  return {};
}

GLint gl_wrap(Wrap wrap) {
  if (wrap == Wrap::Repeat) return GL_REPEAT;
  return wrap == Wrap::Clamp ? GL_CLAMP_TO_EDGE : GL_MIRRORED_REPEAT;
}

GLint gl_filter(Filter filter, MipFilter mip) {
  const bool linear = filter == Filter::Linear;
  if (mip == MipFilter::None) return linear ? GL_LINEAR : GL_NEAREST;
  if (mip == MipFilter::Linear) return linear ? GL_LINEAR_MIPMAP_LINEAR : GL_NEAREST_MIPMAP_LINEAR;
  return linear ? GL_LINEAR_MIPMAP_NEAREST : GL_NEAREST_MIPMAP_NEAREST;
}

}  // namespace

Result<std::unique_ptr<Buffer>> make_buffer(const BufferDesc& desc) {
  const GLenum target = desc.kind == BufferKind::Index ? GL_ELEMENT_ARRAY_BUFFER : GL_ARRAY_BUFFER;
  auto buffer = std::make_unique<Buffer>();
  glGetError();
  glGenBuffers(1, &buffer->name);
  glBindBuffer(target, buffer->name);
  glBufferData(target, static_cast<GLsizeiptr>(desc.data.size()), desc.data.bytes().data(),
               GL_STATIC_DRAW);
  if (const GLenum error = glGetError(); error != GL_NO_ERROR) {
    return Error{ErrorCode::Device, fmt::format("cannot make a buffer of {} bytes: GL error {:#x}",
                                                desc.data.size(), error)};
  }
  return buffer;
}

Result<std::unique_ptr<Texture>> make_texture(const TextureDesc& desc) {
  GLint limit = 0;
  glGetIntegerv(desc.cube ? GL_MAX_CUBE_MAP_TEXTURE_SIZE : GL_MAX_TEXTURE_SIZE, &limit);
  const Result<std::size_t> fitting = first_level_within(desc, limit);
  if (!fitting) return fitting.error();
  const std::size_t first = *fitting;
  const Format format = gl_format(desc.format);
  auto texture = std::make_unique<Texture>();
  texture->target = desc.cube ? GL_TEXTURE_CUBE_MAP : GL_TEXTURE_2D;
  glGetError();
  glGenTextures(1, &texture->name);
  glBindTexture(texture->target, texture->name);
  glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
  const Size top = level_size(desc.size, first);
  glTexStorage2D(texture->target, static_cast<GLsizei>(desc.levels.size() - first), format.internal,
                 top.width, top.height);
  const unsigned faces = desc.cube ? 6 : 1;
  for (std::size_t level = first; level < desc.levels.size(); ++level) {
    const Size size = level_size(desc.size, level);
    const Bytes& pixels = desc.levels[level].bytes();
    for (unsigned face = 0; face < faces; ++face) {
      glTexSubImage2D(desc.cube ? GL_TEXTURE_CUBE_MAP_POSITIVE_X + face : GL_TEXTURE_2D,
                      static_cast<GLint>(level - first), 0, 0, size.width, size.height,
                      format.channels, format.type, pixels.data() + pixels.size() / faces * face);
    }
  }
  if (const GLenum error = glGetError(); error != GL_NO_ERROR) {
    return Error{ErrorCode::Device, fmt::format("cannot make a {}x{} texture: GL error {:#x}",
                                                top.width, top.height, error)};
  }
  return texture;
}

GLuint make_sampler(const Sampler& sampler) {
  GLuint name = 0;
  glGenSamplers(1, &name);
  glSamplerParameteri(name, GL_TEXTURE_MAG_FILTER, gl_filter(sampler.magnify, MipFilter::None));
  glSamplerParameteri(name, GL_TEXTURE_MIN_FILTER, gl_filter(sampler.minify, sampler.mip));
  glSamplerParameteri(name, GL_TEXTURE_WRAP_S, gl_wrap(sampler.wrap_u));
  glSamplerParameteri(name, GL_TEXTURE_WRAP_T, gl_wrap(sampler.wrap_v));
  return name;
}

}  // namespace reprise::rhi::gles
