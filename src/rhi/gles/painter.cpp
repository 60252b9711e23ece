#include "rhi/gles/painter.h"

#include <utility>

#include "rhi/gles/default_state.h"
#include "rhi/gles/framebuffer.h"

namespace reprise::rhi::gles {
namespace {

struct AttributeFormat {
  GLint count;
  GLenum type;
  bool integer = false;
};

AttributeFormat gl_format(VertexFormat format) {
  switch (format) {
    case VertexFormat::None:
    case VertexFormat::Float1:
      return {1, GL_FLOAT};
    case VertexFormat::Float2:
      return {2, GL_FLOAT};
    case VertexFormat::Float3:
      return {3, GL_FLOAT};
    case VertexFormat::Float4:
      return {4, GL_FLOAT};
    case VertexFormat::Unorm8x4:
      return {4, GL_UNSIGNED_BYTE};
    case VertexFormat::Snorm8x4:
      return {4, GL_BYTE};
    case VertexFormat::Unorm16x2:
      return {2, GL_UNSIGNED_SHORT};
    case VertexFormat::Unorm16x4:
      return {4, GL_UNSIGNED_SHORT};
    case VertexFormat::Snorm16x4:
      return {4, GL_SHORT};
    case VertexFormat::Uint8x4:
      return {4, GL_UNSIGNED_BYTE, true};
    case VertexFormat::Uint16x4:
      return {4, GL_UNSIGNED_SHORT, true};
  }
  return {};
}

GLenum gl_mode(Topology topology) {
  switch (topology) {
    case Topology::Triangles:
      return GL_TRIANGLES;
    case Topology::TriangleStrip:
      return GL_TRIANGLE_STRIP;
    case Topology::Lines:
      return GL_LINES;
    case Topology::LineStrip:
      return GL_LINE_STRIP;
    case Topology::Points:
      return GL_POINTS;
  }
  return GL_TRIANGLES;
}

// GL has no stride of zero, but a divisor that no draw reaches does the same.
GLuint gl_divisor(Step step) {
  if (step == Step::Vertex) return 0;
  return step == Step::Instance ? 1 : 1U << 24U;
}

void set_enabled(GLenum capability, bool enabled) {
  if (enabled) {
    glEnable(capability);
  } else {
    glDisable(capability);
  }
}

const void* as_pointer(std::uintptr_t offset) { return reinterpret_cast<const void*>(offset); }

// That no pipeline changes.
void set_lasting_state() {
  glDisable(GL_DITHER);
  glDepthFunc(GL_LEQUAL);
  glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
}

}  // namespace

Painter::Painter(GlHooks* hooks, GameCaller& call_game) : hooks_(hooks), call_game_(call_game) {
  glGenBuffers(1, &frame_buffer_);
  set_lasting_state();
}

Painter::~Painter() {
  glDeleteSamplers(static_cast<GLsizei>(samplers_.size()), samplers_.data());
  glDeleteBuffers(1, &frame_buffer_);
}

bool Painter::paint(Size size, const Work& work) {
  glGetError();
  lacks_stand_in_ = out_of_memory_ = false;
  if (!work.draws.empty() || !work.passes.empty()) upload_frame_data(work.list);
  for (const TexturePass& pass : work.passes) {
    const FramebufferEntry* entry = work.recipes.built(pass.desc);
    if (entry == nullptr) continue;
    const auto& framebuffer = static_cast<const Framebuffer&>(*entry->build.object);
    framebuffer.begin(pass.desc);
    const GlFrame frame{work.list.view(), entry->attachments.size};
    call_hook(&GlHooks::before_scene, pass, frame);
    draw_all(pass.draws, entry->attachments.layout, entry->attachments.size, work);
    call_hook(&GlHooks::after_scene, pass, frame);
    framebuffer.end(pass.desc);
  }

  const auto& [red, green, blue, alpha] = work.list.clear_color();
  glBindFramebuffer(GL_FRAMEBUFFER, 0);
  glViewport(0, 0, size.width, size.height);
  glDepthMask(GL_TRUE);
  glClearColor(red, green, blue, alpha);
  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
  draw_all(work.draws, {}, size, work);
  // Spares a tiled GPU from writing them to memory.
  constexpr std::array<GLenum, 2> kUnneeded = {GL_DEPTH, GL_STENCIL};
  glInvalidateFramebuffer(GL_FRAMEBUFFER, kUnneeded.size(), kUnneeded.data());
  return glGetError() != GL_OUT_OF_MEMORY && !lacks_stand_in_ && !out_of_memory_;
}

void Painter::call_hook(decltype(&GlHooks::before_scene) hook, const TexturePass& pass,
                        const GlFrame& frame) {
  if (hooks_ == nullptr || !pass.hooks) return;
  GLint target = 0;
  glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &target);
  out_of_memory_ |= glGetError() == GL_OUT_OF_MEMORY;
  set_default_state();
  call_game_([&] { (hooks_->*hook)(frame, *pass.hooks); });
  glGetError();  // The game's own.
  set_default_state();
  set_lasting_state();
  enabled_ = {};
  glBindFramebuffer(GL_FRAMEBUFFER, target);
  glViewport(0, 0, frame.size.width, frame.size.height);
}

void Painter::draw_all(std::span<const Draw> draws, const PassLayout& layout, Size size,
                       const Work& work) {
  pipeline_ = nullptr;
  blocks_ = {};
  textures_ = {};
  Viewport viewport;
  for (const Draw& one : draws) {
    if (std::exchange(viewport, one.viewport) != one.viewport) {
      const Size part = viewport.width > 0 ? Size{viewport.width, viewport.height} : size;
      glViewport(viewport.x, viewport.y, part.width, part.height);
    }
    const GpuObject* pipeline = work.recipes.pipeline_for(one, layout, work.list);
    if (pipeline != nullptr) draw(one, static_cast<const Pipeline&>(*pipeline), work.recipes);
  }
}

// Null if it cannot be made. It may leave one bound to the active unit.
const Texture* Painter::stand_in(TextureKind kind) {
  std::unique_ptr<Texture>& texture = stand_ins_[static_cast<std::size_t>(kind)];
  if (texture) return texture.get();
  const TextureShape& shape = kStandIns[static_cast<std::size_t>(kind)];
  auto made = make_texture(shape);
  if (!made) return nullptr;
  for (int face = 0; face < shape.faces(); ++face) {
    if (!write_texture(**made, stand_in_rows(shape, face))) return nullptr;
  }
  texture = std::move(*made);
  return texture.get();
}

void Painter::upload_frame_data(const CommandList& list) {
  // New storage, so as not to wait for the frame before. The last block may reach past the data.
  const std::span<const std::byte> data = list.frame_data();
  glBindBuffer(GL_ARRAY_BUFFER, frame_buffer_);
  glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(data.size() + kMaxUniformBlockBytes),
               nullptr, GL_STREAM_DRAW);
  glBufferSubData(GL_ARRAY_BUFFER, 0, static_cast<GLsizeiptr>(data.size()), data.data());
}

void Painter::draw(const Draw& draw, const Pipeline& pipeline, const Recipes& recipes) {
  if (&pipeline != pipeline_) bind_pipeline(pipeline);
  bind_streams(draw, recipes);
  bind_uniforms(draw);
  bind_textures(draw, recipes);

  const GLenum mode = gl_mode(pipeline.desc.topology);
  const auto count = static_cast<GLsizei>(draw.count);
  const auto instances = static_cast<GLsizei>(draw.instances);
  if (draw.index_type == IndexType::None) {
    glDrawArraysInstanced(mode, 0, count, instances);
    return;
  }
  glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, recipes.built<Buffer>(draw.indices.buffer)->name);
  const GLenum type = draw.index_type == IndexType::Uint16 ? GL_UNSIGNED_SHORT : GL_UNSIGNED_INT;
  glDrawElementsInstanced(mode, count, type, as_pointer(draw.indices.offset), instances);
}

void Painter::bind_pipeline(const Pipeline& pipeline) {
  const PipelineDesc& desc = pipeline.desc;
  if (pipeline_ == nullptr || pipeline_->program != pipeline.program) {
    glUseProgram(pipeline.program->name);
  }
  set_enabled(GL_CULL_FACE, desc.cull_back || desc.cull_front);
  if (desc.cull_front) {
    glCullFace(desc.cull_back ? GL_FRONT_AND_BACK : GL_FRONT);
  } else {
    glCullFace(GL_BACK);
  }
  set_enabled(GL_POLYGON_OFFSET_FILL, desc.depth_bias != 0 || desc.slope_bias != 0);
  glPolygonOffset(desc.slope_bias, desc.depth_bias);
  glFrontFace(desc.front == Winding::Clockwise ? GL_CW : GL_CCW);
  set_enabled(GL_BLEND, desc.blend == Blend::Premultiplied);
  set_enabled(GL_DEPTH_TEST, desc.depth != Depth::Off);
  glDepthMask(desc.depth == Depth::TestAndWrite);
  for (GLuint location = 0; location < kMaxAttributes; ++location) {
    const VertexAttribute& attribute = desc.attributes[location];
    const bool used = attribute.format != VertexFormat::None;
    if (used) glVertexAttribDivisor(location, gl_divisor(desc.streams[attribute.stream].step));
    if (used == std::exchange(enabled_[location], used)) continue;
    if (used) {
      glEnableVertexAttribArray(location);
    } else {
      glDisableVertexAttribArray(location);
    }
  }
  pipeline_ = &pipeline;
  streams_bound_ = false;
}

void Painter::bind_streams(const Draw& draw, const Recipes& recipes) {
  GLuint bound = 0;
  for (GLuint location = 0; location < kMaxAttributes; ++location) {
    const VertexAttribute& attribute = pipeline_->desc.attributes[location];
    const BufferSlice& slice = draw.streams[attribute.stream];
    if (!enabled_[location] || (streams_bound_ && slice == streams_[attribute.stream])) continue;
    const GLuint buffer = slice.buffer ? recipes.built<Buffer>(slice.buffer)->name : frame_buffer_;
    if (buffer != std::exchange(bound, buffer)) glBindBuffer(GL_ARRAY_BUFFER, buffer);
    const AttributeFormat format = gl_format(attribute.format);
    const GLsizei stride = pipeline_->desc.streams[attribute.stream].stride;
    const void* offset = as_pointer(slice.offset + attribute.offset);
    if (format.integer) {
      glVertexAttribIPointer(location, format.count, format.type, stride, offset);
    } else {
      glVertexAttribPointer(location, format.count, format.type, format.type != GL_FLOAT, stride,
                            offset);
    }
  }
  streams_ = draw.streams;
  streams_bound_ = true;
}

void Painter::bind_uniforms(const Draw& draw) {
  for (GLuint binding = 0; binding < kMaxUniformBlocks; ++binding) {
    const BoundBlock block{draw.uniforms[binding], pipeline_->program->block_bytes[binding]};
    if (block.bytes == 0 || block == std::exchange(blocks_[binding], block)) continue;
    glBindBufferRange(GL_UNIFORM_BUFFER, binding, frame_buffer_, block.offset, block.bytes);
  }
}

void Painter::bind_textures(const Draw& draw, const Recipes& recipes) {
  for (GLuint unit = 0; unit < kMaxTextures; ++unit) {
    if (!pipeline_->program->samples[unit]) continue;
    const TextureBinding& binding = draw.textures[unit];
    const Texture* texture = recipes.built<Texture>(binding.texture);
    const TextureKind kind = pipeline_->desc.shader->texture_kinds[unit];
    if (texture == nullptr) {
      glActiveTexture(GL_TEXTURE0 + unit);
      texture = stand_in(kind);
      lacks_stand_in_ |= texture == nullptr;
    }
    if (texture != nullptr && texture != std::exchange(textures_[unit].texture, texture)) {
      glActiveTexture(GL_TEXTURE0 + unit);
      glBindTexture(texture->target, texture->name);
    }
    const bool compares = kind == TextureKind::Shadow;
    GLuint& sampler = samplers_[sampler_index(binding.sampler, compares)];
    if (sampler == 0) sampler = make_sampler(binding.sampler, compares);
    if (sampler != std::exchange(textures_[unit].sampler, sampler)) glBindSampler(unit, sampler);
  }
}

}  // namespace reprise::rhi::gles
