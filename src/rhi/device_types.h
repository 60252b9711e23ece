#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "base/trace.h"
#include "reprise/gpu_settings.h"
#include "reprise/log.h"
#include "rhi/resources.h"

namespace reprise {
class GameRenderer;
}

// What a device and its back ends both speak of.
namespace reprise::rhi {

class Platform;

struct DeviceDesc {
  GpuSettings settings;
  std::shared_ptr<Platform> platform;           // Null selects the null back end.
  std::shared_ptr<GameRenderer> game_renderer;  // Unless it is hooks, it draws instead of the list.
  std::string cache_dir;
  Log log;
  TraceSink* trace = nullptr;
};

// On the monotonic clock, which is the display's too.
using PresentTime = std::optional<std::chrono::steady_clock::time_point>;

enum class Status {
  Ok,
  SurfaceLost,  // Destroy the surface; its window may be dead.
  DeviceLost,   // Destroy every surface. The next prepare rebuilds the rest from the recipes.
};

// Why a frame lacks something that its draws name.
struct Shortfall {
  Error error;
  // From then on, preparing such a frame tries again. None if only a new context could help.
  std::optional<std::chrono::steady_clock::time_point> retry_at;
};

struct DeviceMemory {
  std::uint64_t textures = 0;
  std::uint64_t buffers = 0;
  std::uint64_t targets = 0;
};

struct Capabilities {
  std::string gpu;  // As the driver names it, such as "Adreno (TM) 640".
  int max_texture_size = 0;
  int max_cube_size = 0;
  bool times_presents = false;  // Whether the display heeds a PresentTime.
  bool has_etc2 = false;
  bool has_astc = false;
  // By format: the sum of the counts of samples, all powers of two, that a pass may have.
  std::array<unsigned, kPixelFormatCount> sample_counts{};

  unsigned samples_of(PixelFormat format) const {
    return sample_counts[static_cast<std::size_t>(format)];
  }
  bool can_sample(PixelFormat format) const {
    return !is_compressed(format) || (is_astc(format) ? has_astc : has_etc2);
  }
  // The most, up to `wanted`, that a pass with these formats may have.
  int samples_for(int wanted, std::optional<PixelFormat> color,
                  std::optional<PixelFormat> depth) const {
    unsigned counts = 2 * std::bit_floor(static_cast<unsigned>(std::max(wanted, 1))) - 1;
    if (color) counts &= samples_of(*color);
    if (depth) counts &= samples_of(*depth);
    return static_cast<int>(std::bit_floor(counts | 1U));
  }
  bool can_draw_to(PixelFormat format) const { return samples_of(format) != 0; }
};

}  // namespace reprise::rhi
