#pragma once

#include <GLES3/gl3.h>

#include <array>
#include <memory>

#include "rhi/gles/objects.h"
#include "rhi/recipes.h"

namespace reprise::rhi::gles {

// Turns draws into GL calls, leaving out those that would change nothing.
// The context is current in every call, also in the constructor and the destructor.
class Painter {
 public:
  Painter();
  ~Painter();
  Painter(const Painter&) = delete;
  Painter& operator=(const Painter&) = delete;

  // Clears the bound surface and uploads the list's frame data. It trusts no earlier binding.
  void begin(Size size, const CommandList& list);
  // `recipes` can draw it.
  void draw(const Draw& draw, const Recipes& recipes);

 private:
  void bind_pipeline(const Pipeline& pipeline);
  void bind_streams(const Draw& draw, const Recipes& recipes);
  void bind_uniforms(const Draw& draw);
  void bind_textures(const Draw& draw, const Recipes& recipes);

  struct BoundTexture {
    const Texture* texture = nullptr;
    GLuint sampler = 0;
  };
  struct BoundBlock {
    std::uint32_t offset = 0;
    GLint bytes = 0;

    bool operator==(const BoundBlock&) const = default;
  };

  GLuint frame_buffer_ = 0;
  std::unique_ptr<Texture> white_;
  std::array<GLuint, kSamplerCount> samplers_{};

  const Pipeline* pipeline_ = nullptr;
  bool streams_bound_ = false;
  std::array<BufferSlice, kMaxStreams> streams_{};
  std::array<bool, kMaxAttributes> enabled_{};
  std::array<BoundBlock, kMaxUniformBlocks> blocks_{};
  std::array<BoundTexture, kMaxTextures> textures_{};
};

}  // namespace reprise::rhi::gles
