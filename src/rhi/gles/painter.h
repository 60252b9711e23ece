#pragma once

#include <GLES3/gl3.h>

#include <array>
#include <memory>
#include <span>

#include "reprise/game_renderer.h"
#include "rhi/game_call.h"
#include "rhi/gles/objects.h"
#include "rhi/work.h"

namespace reprise::rhi::gles {

// Turns draws into GL calls, leaving out those that would change nothing.
// The context is current in every call, also in the constructor and the destructor.
class Painter {
 public:
  // `hooks` may be null.
  Painter(GlHooks* hooks, GameCaller& call_game);
  ~Painter();
  Painter(const Painter&) = delete;
  Painter& operator=(const Painter&) = delete;

  // Runs the passes, and then draws over the bound surface. It trusts no earlier binding.
  // False if the driver has run out of memory.
  bool paint(Size size, const Work& work);

 private:
  void call_hook(decltype(&GlHooks::before_scene) hook, const TexturePass& pass,
                 const GlFrame& frame);
  void upload_frame_data(const CommandList& list);
  void draw_all(std::span<const Draw> draws, const PassLayout& layout, Size size, const Work& work);
  void draw(const Draw& draw, const Pipeline& pipeline, const Recipes& recipes);
  const Texture* stand_in(TextureKind kind);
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

  GlHooks* hooks_;
  GameCaller& call_game_;
  bool out_of_memory_ = false;  // Before a hook.
  GLuint frame_buffer_ = 0;
  std::array<std::unique_ptr<Texture>, kStandIns.size()> stand_ins_;
  bool lacks_stand_in_ = false;
  std::array<GLuint, kSamplerCount> samplers_{};

  const Pipeline* pipeline_ = nullptr;
  bool streams_bound_ = false;
  std::array<BufferSlice, kMaxStreams> streams_{};
  std::array<bool, kMaxAttributes> enabled_{};
  std::array<BoundBlock, kMaxUniformBlocks> blocks_{};
  std::array<BoundTexture, kMaxTextures> textures_{};
};

}  // namespace reprise::rhi::gles
