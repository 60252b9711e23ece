#pragma once

#include <reprise/view.h>

#include "run.h"

namespace gem_run {

enum class Screen { Title, Playing, Paused, Over };
enum class Button { None, Play, Pause, Resume, Restart };

void draw_hud(reprise::View& view, Screen screen, const Run& run, int best);
Button button_at(const reprise::View& view, Screen screen, float x, float y);

}  // namespace gem_run
