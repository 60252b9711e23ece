#pragma once

#include <cstdint>
#include <map>
#include <memory>

#include "reprise/drawing.h"
#include "rhi/command_list.h"
#include "scene/vertex_streams.h"

namespace reprise::render {

// The last three write only depth, but for the ground's, whose colour tells the height.
enum class MeshShader : std::uint8_t { Plain, Layered, Shadow, Ground, SolidParts };
enum class Faces : std::uint8_t { Front, Back, Both };

struct MeshPipelineKey {
  std::uint64_t variant = 0;
  MeshShader shader = MeshShader::Plain;
  Topology topology = Topology::Triangles;
  Faces faces = Faces::Front;
  bool mirrored = false;
  AttributeLayout attributes;  // Empty if the shader reads none.
  const Shader* game_code = nullptr;

  auto operator<=>(const MeshPipelineKey&) const = default;
};

// Creates each pipeline when a draw first needs it, and keeps it. Thread: the Render role.
class Pipelines {
 public:
  rhi::PipelineHandle mesh(const MeshPipelineKey& key, rhi::CommandList& list);
  rhi::PipelineHandle screen(std::uint32_t variant, rhi::CommandList& list);
  rhi::PipelineHandle overlay(std::uint32_t variant, rhi::CommandList& list);
  rhi::PipelineHandle particles(rhi::CommandList& list);

 private:
  std::shared_ptr<const rhi::ShaderDesc> game_shader(const Shader& code, MeshShader use);

  rhi::HandlePool<rhi::PipelineTag> handles_;
  std::map<MeshPipelineKey, rhi::PipelineHandle> mesh_;
  std::map<std::uint32_t, rhi::PipelineHandle> screen_;
  std::map<std::uint32_t, rhi::PipelineHandle> overlay_;
  rhi::PipelineHandle particles_;
  std::map<const Shader::Code*, std::shared_ptr<const rhi::ShaderDesc>> game_shaders_;
};

}  // namespace reprise::render
