#include "rhi/gles/objects.h"

// Needs the types of the header above.
#include <GLES2/gl2ext.h>
#include <fmt/core.h>

#include <string>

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
    case PixelFormat::Depth16:
      return {GL_DEPTH_COMPONENT16, GL_DEPTH_COMPONENT, GL_UNSIGNED_SHORT};
    case PixelFormat::Depth24:
      return {GL_DEPTH_COMPONENT24, GL_DEPTH_COMPONENT, GL_UNSIGNED_INT};
    case PixelFormat::Etc2Rgb:
      return {GL_COMPRESSED_RGB8_ETC2};
    case PixelFormat::Etc2Srgb:
      return {GL_COMPRESSED_SRGB8_ETC2};
    case PixelFormat::Etc2Rgba:
      return {GL_COMPRESSED_RGBA8_ETC2_EAC};
    case PixelFormat::Etc2SrgbAlpha:
      return {GL_COMPRESSED_SRGB8_ALPHA8_ETC2_EAC};
    case PixelFormat::Astc:
      return {GL_COMPRESSED_RGBA_ASTC_4x4_KHR};
    case PixelFormat::AstcSrgb:
      return {GL_COMPRESSED_SRGB8_ALPHA8_ASTC_4x4_KHR};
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

std::string cause(GLenum error) {
  return error == GL_OUT_OF_MEMORY ? "memory is short" : fmt::format("GL error {:#x}", error);
}

}  // namespace

GLenum internal_format(PixelFormat format) { return gl_format(format).internal; }

Result<> check_error(const char* doing, Size size) {
  const GLenum error = glGetError();
  if (error == GL_NO_ERROR) return {};
  return Error{ErrorCode::Device,
               fmt::format("cannot {} of {}x{}: {}", doing, size.width, size.height, cause(error))};
}

Result<std::unique_ptr<Buffer>> make_buffer(const BufferDesc& desc) {
  const GLenum target = desc.kind == BufferKind::Index ? GL_ELEMENT_ARRAY_BUFFER : GL_ARRAY_BUFFER;
  auto buffer = std::make_unique<Buffer>();
  glGetError();
  glGenBuffers(1, &buffer->name);
  glBindBuffer(target, buffer->name);
  glBufferData(target, static_cast<GLsizeiptr>(desc.data.size()), desc.data.bytes().data(),
               GL_STATIC_DRAW);
  if (const GLenum error = glGetError(); error != GL_NO_ERROR) {
    return Error{ErrorCode::Device, fmt::format("cannot make a buffer of {} bytes: {}",
                                                desc.data.size(), cause(error))};
  }
  return buffer;
}

Result<std::unique_ptr<Texture>> make_texture(const TextureShape& shape) {
  auto texture = std::make_unique<Texture>();
  texture->target = shape.cube ? GL_TEXTURE_CUBE_MAP : GL_TEXTURE_2D;
  texture->shape = shape;
  glGetError();
  glGenTextures(1, &texture->name);
  glBindTexture(texture->target, texture->name);
  glTexStorage2D(texture->target, shape.levels, internal_format(shape.format), shape.size.width,
                 shape.size.height);
  if (const Result<> made = check_error("make a texture", shape.size); !made) return made.error();
  return texture;
}

Result<> write_texture(const Texture& texture, const TextureRows& rows) {
  const Format format = gl_format(texture.shape.format);
  glGetError();
  // From a buffer, the copy takes its turn on the GPU. From our memory, it would have to wait there
  // for the frames that read the texture.
  Buffer staging;
  if (rows.in_use) {
    glGenBuffers(1, &staging.name);
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, staging.name);
    glBufferData(GL_PIXEL_UNPACK_BUFFER, static_cast<GLsizeiptr>(rows.pixels.size()),
                 rows.pixels.data(), GL_STREAM_DRAW);
  }
  glBindTexture(texture.target, texture.name);
  glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
  const void* pixels = rows.in_use ? nullptr : rows.pixels.data();
  if (is_compressed(texture.shape.format)) {
    glCompressedTexSubImage2D(GL_TEXTURE_2D, rows.level, 0, rows.first, rows.size.width,
                              rows.size.height, format.internal,
                              static_cast<GLsizei>(rows.pixels.size()), pixels);
  } else {
    glTexSubImage2D(texture.shape.cube ? GL_TEXTURE_CUBE_MAP_POSITIVE_X + rows.face : GL_TEXTURE_2D,
                    rows.level, 0, rows.first, rows.size.width, rows.size.height, format.channels,
                    format.type, pixels);
  }
  if (rows.in_use) glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
  return check_error("fill a texture", texture.shape.size);
}

GLuint make_sampler(const Sampler& sampler, bool compares) {
  GLuint name = 0;
  glGenSamplers(1, &name);
  if (compares) glSamplerParameteri(name, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
  glSamplerParameteri(name, GL_TEXTURE_MAG_FILTER, gl_filter(sampler.magnify, MipFilter::None));
  glSamplerParameteri(name, GL_TEXTURE_MIN_FILTER, gl_filter(sampler.minify, sampler.mip));
  glSamplerParameteri(name, GL_TEXTURE_WRAP_S, gl_wrap(sampler.wrap_u));
  glSamplerParameteri(name, GL_TEXTURE_WRAP_T, gl_wrap(sampler.wrap_v));
  return name;
}

}  // namespace reprise::rhi::gles
