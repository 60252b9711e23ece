#pragma once

#include <GLES3/gl3.h>

#include <array>
#include <memory>

#include "rhi/backend.h"
#include "rhi/driver_cache.h"

namespace reprise::rhi::gles {

struct Buffer final : GpuObject {
  ~Buffer() override { glDeleteBuffers(1, &name); }

  GLuint name = 0;
};

struct Texture final : GpuObject {
  ~Texture() override { glDeleteTextures(1, &name); }

  GLuint name = 0;
  GLenum target = GL_TEXTURE_2D;
  TextureShape shape;
};

// One variant of a shader, linked, with its blocks and samplers tied to their bindings.
struct Program {
  ~Program() { glDeleteProgram(name); }

  GLuint name = 0;
  const ShaderDesc* shader = nullptr;
  std::uint64_t variant = 0;
  std::array<GLint, kMaxUniformBlocks> block_bytes{};  // 0 if unused.
  std::array<bool, kMaxTextures> samples{};
};

struct Pipeline final : GpuObject {
  PipelineDesc desc;
  std::shared_ptr<const Program> program;
};

GLenum internal_format(PixelFormat format);
// Reads, and so clears, GL's error.
Result<> check_error(const char* doing, Size size);

// These leave what they make bound.
Result<std::unique_ptr<Buffer>> make_buffer(const BufferDesc& desc);
Result<std::unique_ptr<Texture>> make_texture(const TextureShape& shape);
Result<> write_texture(const Texture& texture, const TextureRows& rows);
GLuint make_sampler(const Sampler& sampler, bool compares);
Result<std::shared_ptr<const Program>> make_program(const ShaderDesc& shader, std::uint64_t variant,
                                                    const DriverCache& cache);

}  // namespace reprise::rhi::gles
