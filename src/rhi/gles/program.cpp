#include <fmt/core.h>

#include <cstring>
#include <string>

#include "rhi/gles/objects.h"

namespace reprise::rhi::gles {
namespace {

using GetLog = void (*)(GLuint, GLsizei, GLsizei*, GLchar*);

Error failure(const char* what, GetLog get_log, GLuint name) {
  std::array<GLchar, 1024> log{};
  get_log(name, log.size(), nullptr, log.data());
  return {glGetError() == GL_OUT_OF_MEMORY ? ErrorCode::Device : ErrorCode::Unsupported,
          fmt::format("cannot {}: {}", what, log.data())};
}

bool linked(GLuint program) {
  GLint status = GL_FALSE;
  glGetProgramiv(program, GL_LINK_STATUS, &status);
  return status == GL_TRUE;
}

Result<> attach(GLuint program, GLenum stage, std::string_view glsl, std::uint64_t variant) {
  // The macros are SPIRV-Cross's names for the constants, and must follow the #version line.
  const std::size_t body = glsl.find('\n', glsl.find("#version")) + 1;
  const std::string source = fmt::format(
      "{}#define SPIRV_CROSS_CONSTANT_ID_0 {}u\n#define SPIRV_CROSS_CONSTANT_ID_1 {}u\n{}",
      glsl.substr(0, body), variant & 0xffffffffU, variant >> 32U, glsl.substr(body));
  const GLuint shader = glCreateShader(stage);
  const GLchar* text = source.c_str();
  glShaderSource(shader, 1, &text, nullptr);
  glCompileShader(shader);
  glAttachShader(program, shader);
  glDeleteShader(shader);  // It lives on until the program goes.
  GLint compiled = GL_FALSE;
  glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
  if (compiled != GL_TRUE) return failure("compile a shader", glGetShaderInfoLog, shader);
  return {};
}

Result<> link(GLuint program, const ShaderDesc& shader, std::uint64_t variant) {
  glGetError();
  Result<> attached = attach(program, GL_VERTEX_SHADER, shader.vertex_glsl, variant);
  if (attached) attached = attach(program, GL_FRAGMENT_SHADER, shader.fragment_glsl, variant);
  if (!attached) return attached;
  glLinkProgram(program);
  if (!linked(program)) return failure("link a program", glGetProgramInfoLog, program);
  return {};
}

std::uint64_t cache_key(const ShaderDesc& shader, std::uint64_t variant) {
  std::uint64_t key = hash_bytes(shader.fragment_glsl, hash_bytes(shader.vertex_glsl, variant));
  for (const GLenum name : {GL_VENDOR, GL_RENDERER, GL_VERSION}) {
    const auto* text = reinterpret_cast<const char*>(glGetString(name));
    if (text != nullptr) key = hash_bytes(text, key);
  }
  return key;
}

// What is cached is the binary's format and then the binary.
bool load_binary(GLuint program, const std::string& bytes) {
  GLenum format = 0;
  if (bytes.size() <= sizeof format) return false;
  std::memcpy(&format, bytes.data(), sizeof format);
  glProgramBinary(program, format, bytes.data() + sizeof format,
                  static_cast<GLsizei>(bytes.size() - sizeof format));
  return linked(program);
}

void store_binary(GLuint program, const DriverCache& cache, std::uint64_t key) {
  GLint length = 0;
  glGetProgramiv(program, GL_PROGRAM_BINARY_LENGTH, &length);
  if (length <= 0) return;
  GLenum format = 0;
  std::string bytes(sizeof format + length, '\0');
  GLsizei written = 0;
  glGetProgramBinary(program, length, &written, &format, bytes.data() + sizeof format);
  std::memcpy(bytes.data(), &format, sizeof format);
  if (written == length) cache.store(key, bytes);
}

void tie_bindings(Program& program) {
  const GLuint name = program.name;
  glUseProgram(name);
  for (GLuint binding = 0; binding < kMaxUniformBlocks; ++binding) {
    const char* block_name = program.shader->uniform_blocks[binding];
    const GLuint block = block_name ? glGetUniformBlockIndex(name, block_name) : GL_INVALID_INDEX;
    if (block == GL_INVALID_INDEX) continue;
    glUniformBlockBinding(name, block, binding);
    glGetActiveUniformBlockiv(name, block, GL_UNIFORM_BLOCK_DATA_SIZE,
                              &program.block_bytes[binding]);
  }
  for (std::size_t unit = 0; unit < kMaxTextures; ++unit) {
    const char* sampler_name = program.shader->textures[unit];
    const GLint location = sampler_name ? glGetUniformLocation(name, sampler_name) : -1;
    program.samples[unit] = location >= 0;
    glUniform1i(location, static_cast<GLint>(unit));
  }
  // Shaders already write OpenGL's clip space.
  glUniform4f(glGetUniformLocation(name, "rhi_target.xy"), 1, 0, 0, 1);
  glUniform2f(glGetUniformLocation(name, "rhi_target.z"), 1, 0);
}

}  // namespace

Result<std::shared_ptr<const Program>> make_program(const ShaderDesc& shader, std::uint64_t variant,
                                                    const DriverCache& cache) {
  auto program = std::make_shared<Program>();
  program->name = glCreateProgram();
  program->shader = &shader;
  program->variant = variant;
  const std::uint64_t key = cache_key(shader, variant);
  if (!load_binary(program->name, cache.load(key))) {
    glProgramParameteri(program->name, GL_PROGRAM_BINARY_RETRIEVABLE_HINT, cache.enabled());
    if (Result<> built = link(program->name, shader, variant); !built) return built.error();
    if (cache.enabled()) store_binary(program->name, cache, key);
  }
  tie_bindings(*program);
  return std::shared_ptr<const Program>(std::move(program));
}

}  // namespace reprise::rhi::gles
