#pragma once

#include <cstdint>

namespace reprise {

// Android's levels, from API 30. Elsewhere it is always None.
enum class ThermalStatus { None, Light, Moderate, Severe, Critical, Emergency, Shutdown };

// How the frames are going. Times are in seconds.
struct FrameTiming {
  float refresh_rate = 60;  // The display's, as measured lately.
  float frame_rate = 60;    // What frames are paced at: that, over a whole number.
  // Of the last frame that was shown: from the refresh before its tick until it was presented, and
  // the parts of that which each role took. The RHI role's includes any wait for the GPU.
  float latency = 0;
  float game = 0;
  float render = 0;
  float rhi = 0;
  // Since the start or the last reenter. A late frame began after the refresh that was its own.
  std::uint64_t frames = 0;
  std::uint64_t late_frames = 0;
  float render_scale = 1;
};

}  // namespace reprise
