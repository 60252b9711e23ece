#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "base/blob.h"
#include "reprise/handle.h"
#include "reprise/result.h"
#include "reprise/size.h"

// Recipes. The device keeps each one, and builds from it whenever a draw needs what the GPU lacks.
namespace reprise::rhi {

using BufferHandle = Handle<struct BufferTag>;
using TextureHandle = Handle<struct TextureTag>;
using PipelineHandle = Handle<struct PipelineTag>;

// All within what every OpenGL ES 3.0 and Vulkan 1.1 device offers.
inline constexpr std::size_t kMaxAttributes = 16;
inline constexpr std::size_t kMaxStreams = 8;
inline constexpr std::size_t kMaxTextures = 16;
inline constexpr std::size_t kMaxUniformBlocks = 4;
inline constexpr std::size_t kMaxUniformBlockBytes = 16384;

enum class BufferKind : std::uint8_t { Vertex, Index };

struct BufferDesc {
  BufferKind kind = BufferKind::Vertex;
  Blob data;
};

// Rgba32F cannot be filtered: read it with texelFetch, through a Nearest sampler. Nor can a depth,
// but as a TextureKind::Shadow. Depth24 is for targets only.
enum class PixelFormat : std::uint8_t {
  R8,
  Rgba8,
  Srgb8Alpha8,
  Rgba16F,
  Rgba32F,
  Depth16,
  Depth24,
  // Blocks of 4x4 pixels, which a GPU may lack. They are for 2D textures, and no targets.
  Etc2Rgb,
  Etc2Srgb,
  Etc2Rgba,
  Etc2SrgbAlpha,
  Astc,
  AstcSrgb,
};
inline constexpr std::size_t kPixelFormatCount = 13;

constexpr bool is_compressed(PixelFormat format) { return format >= PixelFormat::Etc2Rgb; }
constexpr bool is_astc(PixelFormat format) { return format >= PixelFormat::Astc; }
constexpr int block_side(PixelFormat format) { return is_compressed(format) ? 4 : 1; }

constexpr bool is_depth(PixelFormat format) {
  return format == PixelFormat::Depth16 || format == PixelFormat::Depth24;
}

// A texture's levels in another format. Reading them may transcode, which is slow.
struct TextureFallback {
  PixelFormat format = PixelFormat::Rgba8;
  std::vector<Blob> levels;
};

struct TextureDesc {
  Size size;
  PixelFormat format = PixelFormat::Rgba8;
  bool cube = false;
  // Largest first; each halves the one before, rounding down. Rows have no padding, and the first
  // is at v = 0. A cube's level holds +X, -X, +Y, -Y, +Z, -Z. Levels past the GPU's limit of size
  // are left out.
  std::vector<Blob> levels;
  // Above zero, it is a 2D target with so many levels and no data. Only fragment shaders read it.
  // An Rgba16F target is Srgb8Alpha8 on a GPU that cannot draw to half floats.
  int target_levels = 0;
  // On a GPU that lacks `format`, the first of these that it has is taken.
  std::vector<TextureFallback> fallbacks;
  // Reading a level may take long. While its bytes are kept, it and the smaller ones are quick.
  bool streamed = false;
};

// What a shader declares: a sampler2D, a samplerCube, or a sampler2DShadow, which gives 1 where the
// given depth is at most the stored one.
enum class TextureKind : std::uint8_t { Flat, Cube, Shadow };

// One vertex and one fragment shader, in both languages. The data is static, and outlives devices.
// The vertex shader ends in rhi_to_target of shaders/target.glsl. For a surface, the fragment
// shader writes sRGB-encoded colour with premultiplied alpha, which is stored as it is.
struct ShaderDesc {
  std::string_view vertex_glsl;  // GLSL ES 3.00.
  std::string_view fragment_glsl;
  std::span<const std::uint32_t> vertex_spirv;
  std::span<const std::uint32_t> fragment_spirv;
  // GLSL ES 3.00 has no binding numbers, so it goes by name. A name may be null or unused.
  std::array<const char*, kMaxUniformBlocks> uniform_blocks{};  // Set 0, by binding; std140.
  std::array<const char*, kMaxTextures> textures{};             // Set 1, by binding.
  std::array<TextureKind, kMaxTextures> texture_kinds{};
};

enum class VertexFormat : std::uint8_t {
  None,
  Float1,
  Float2,
  Float3,
  Float4,
  Unorm8x4,
  Snorm8x4,
  Unorm16x2,
  Unorm16x4,
  Snorm16x4,
  Uint8x4,  // These two are uvec4 in a shader.
  Uint16x4,
};

struct VertexAttribute {
  VertexFormat format = VertexFormat::None;
  std::uint8_t stream = 0;
  std::uint16_t offset = 0;

  bool operator==(const VertexAttribute&) const = default;
};

// A Constant stream has one element, which stands in for data that a mesh lacks.
enum class Step : std::uint8_t { Vertex, Instance, Constant };

struct StreamLayout {
  std::uint16_t stride = 0;
  Step step = Step::Vertex;

  bool operator==(const StreamLayout&) const = default;
};

// A shader that draws points sets gl_PointSize.
enum class Topology : std::uint8_t { Triangles, TriangleStrip, Lines, LineStrip, Points };
enum class Winding : std::uint8_t { CounterClockwise, Clockwise };  // Of a front face, with y up.
enum class Blend : std::uint8_t { Opaque, Premultiplied };
enum class Depth : std::uint8_t { TestAndWrite, Test, Off };  // Less or equal; cleared to far.

// It names no target: the device builds it for each kind of pass that uses it.
struct PipelineDesc {
  const ShaderDesc* shader = nullptr;  // Static, or else held by `shader_owner`.
  std::uint64_t variant = 0;           // Specialisation constant 0, and above it constant 1.
  // By location. A float input that has none reads some constant.
  std::array<VertexAttribute, kMaxAttributes> attributes{};
  std::array<StreamLayout, kMaxStreams> streams{};
  Topology topology = Topology::Triangles;
  Winding front = Winding::CounterClockwise;
  bool cull_back = true;
  bool cull_front = false;
  Blend blend = Blend::Opaque;
  Depth depth = Depth::TestAndWrite;
  float depth_bias = 0;  // In the depth buffer's least steps.
  float slope_bias = 0;  // Times the depth's change across a pixel.
  std::shared_ptr<const ShaderDesc> shader_owner;

  bool operator==(const PipelineDesc&) const = default;
};

enum class Filter : std::uint8_t { Linear, Nearest };
enum class MipFilter : std::uint8_t { Linear, Nearest, None };
enum class Wrap : std::uint8_t { Repeat, Clamp, Mirror };

struct Sampler {
  Filter magnify = Filter::Linear;
  Filter minify = Filter::Linear;
  MipFilter mip = MipFilter::Linear;
  Wrap wrap_u = Wrap::Repeat;
  Wrap wrap_v = Wrap::Repeat;

  bool operator==(const Sampler&) const = default;
};

// Blocks at the edges count whole.
std::uint64_t bytes_of(Size size, PixelFormat format);
Size level_size(Size size, std::size_t level);
// Bit n is set if the pipeline reads stream n.
unsigned used_streams(const PipelineDesc& desc);

// For tables of sampler objects.
inline constexpr std::size_t kSamplerCount = 2 * 2 * 3 * 3 * 3 * 2;
std::size_t sampler_index(const Sampler& sampler, bool compares);

Result<> check(const BufferDesc& desc);
Result<> check(const TextureDesc& desc);
Result<> check(const PipelineDesc& desc);

}  // namespace reprise::rhi
