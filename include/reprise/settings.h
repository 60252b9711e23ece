#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "reprise/audio_settings.h"
#include "reprise/gpu_settings.h"
#include "reprise/role.h"
#include "reprise/size.h"

namespace reprise {

struct ThreadSettings {
  std::vector<int> cores;       // Empty leaves the choice to the system.
  std::optional<int> priority;  // A nice value: lower runs sooner.
};

// Read anew at each start and reenter. Later sources win: these defaults, App::configure,
// reprise.toml, launch arguments.
struct Settings {
  std::string title = "Reprise";   // Of a desktop window.
  Size window_size = {1280, 720};  // Of a desktop window.

  ThreadLayout threads = ThreadLayout::Pipelined;  // Only a host can choose Manual.
  std::array<ThreadSettings, 4> roles;             // Indexed by Role.

  int frame_rate = 0;           // The most frames a second; 0 follows the display.
  bool draw_on_demand = false;  // A still scene then costs no frame and no tick.
  float fixed_step = 0;  // Above zero, every tick gets so many seconds, as tests and replays need.
  bool loading_screen = true;      // A progress bar, while a model loads into an empty scene.
  bool run_without_focus = false;  // Also when resumed behind the lock screen.

  GpuSettings gpu;
  AudioSettings audio;

  std::string data_dir;                // For save slots.
  std::string cache_dir;               // For decoded models; empty keeps none.
  std::uint32_t cache_limit_mb = 256;  // In MiB.

  std::map<std::string, std::string, std::less<>> game;  // The game's own keys.
};

}  // namespace reprise
