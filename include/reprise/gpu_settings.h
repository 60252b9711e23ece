#pragma once

namespace reprise {

enum class GpuBackend { Gles, Vulkan, Null };

struct GpuSettings {
  GpuBackend backend = GpuBackend::Gles;  // Vulkan falls back to OpenGL ES if it cannot start.
  int msaa = 1;                           // Samples for each pixel.
  bool keep_context_on_trim = false;
  bool shader_cache = true;  // Keeps compiled shaders in the cache folder.
};

}  // namespace reprise
