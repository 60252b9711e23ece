#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <string_view>

#include "reprise/export.h"
#include "reprise/image.h"
#include "reprise/math.h"
#include "reprise/result.h"
#include "reprise/size.h"

// What a game adds to a Scene's drawing: particles, textures that change, and shader code.

namespace reprise {

struct TextureOptions {
  bool smooth = true;   // False shows its pixels as squares.
  bool repeat = false;  // Otherwise its edges go on.
  // For one that is often shown small and seldom updated: each update then uploads all of it.
  bool mipmaps = false;
  bool is_color = true;  // False gives a shader the bytes as they are, over 255.
};

// A texture whose pixels the game may replace. Copies share it. Thread: the Game role.
class REPRISE_API DynamicTexture {
 public:
  static constexpr int kMaxSide = 4096;

  // No texture.
  DynamicTexture() = default;
  // The pixels are copied.
  static Result<DynamicTexture> make(const Image& image, const TextureOptions& options = {});

  // Every scene that shows it draws a new frame, unless the pixels are the same. The size may
  // differ. After an error, the old pixels stay.
  Result<> update(const Image& image);
  Size size() const;

  explicit operator bool() const { return state_ != nullptr; }
  bool operator==(const DynamicTexture&) const = default;

 private:
  friend struct TextureState;
  std::shared_ptr<struct TextureState> state_;
};

// An unlit quad, in its node's space.
struct Particle {
  Vec3 position;
  float size = 1;  // Its width.
  Color color;
  float rotation = 0;      // Radians, counter-clockwise.
  std::uint32_t cell = 0;  // Of the style's sheet, row by row. It wraps round.
};

enum class ParticleBlend {
  Alpha,     // Covers what is behind. Sorted from far to near in each frame.
  Additive,  // Adds its colour times its alpha, and needs no sorting.
};

enum class ParticleFacing {
  Camera,
  Upright,  // Turns to the camera only about the node's +Y.
  Node,     // Lies in the node's XY plane.
};

struct ParticleStyle {
  ParticleBlend blend = ParticleBlend::Alpha;
  DynamicTexture texture;  // Without one, a particle is a disc that fades towards its edge.
  int columns = 1;         // Of the texture, as a sheet of cells: each from 1 to 256.
  int rows = 1;
  float aspect = 1;  // A particle's height over its width.
  ParticleFacing facing = ParticleFacing::Camera;

  bool operator==(const ParticleStyle&) const = default;
};

// What the CMake function reprise_add_shader makes. Its fields are the engine's business.
struct Shader {
  struct Code {
    std::string_view glsl;
    std::span<const std::uint32_t> spirv;
  };
  Code vertex, fragment, depth, shadow;
};

// A game's shader code and its inputs.
struct ShaderMaterial {
  const Shader* shader = nullptr;  // Null goes back to the engine's. It must outlive the engine.
  std::array<std::array<float, 4>, 8> parameters{};  // PARAMETER(0) to PARAMETER(7).
  std::array<DynamicTexture, 4> textures;            // TEXTURE_0 to TEXTURE_3. None is white.
  float reach = 0;  // The most that the vertex code moves a point, in metres.

  bool operator==(const ShaderMaterial&) const = default;
};

}  // namespace reprise
