#pragma once

namespace reprise {

enum class GpuBackend { Gles, Vulkan, Null };

struct GpuSettings {
  GpuBackend backend = GpuBackend::Gles;  // Vulkan falls back to OpenGL ES if it cannot start.
  // Samples for each pixel. Zero is 4 on a phone, and 1 elsewhere or for a game's own renderer.
  int msaa = 0;
  bool keep_context_on_trim = false;
  bool shader_cache = true;  // Keeps compiled shaders in the cache folder.
  // Of each side of the scene in a window, from 0.25 to 1. The overlay and captures are not scaled.
  float render_scale = 1;
  // Below render_scale, the scale moves between the two, to hold the frame rate and cool the phone.
  float min_render_scale = 1;
  // For the models' textures, in MiB. Zero is a sixteenth of the device's memory.
  int texture_budget_mb = 0;
};

}  // namespace reprise
