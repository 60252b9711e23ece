#pragma once

#include <cstdint>

#include "rhi/device.h"
#include "scene/load_model.h"

namespace reprise {

// In bytes.
struct MemoryFigures {
  rhi::DeviceMemory gpu;
  ModelMemory models;
  std::uint64_t sounds = 0;
};

}  // namespace reprise
