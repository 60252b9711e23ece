#pragma once

#include "reprise/scene.h"

namespace reprise {

// Makes the scene a progress bar on that background.
void draw_loading_screen(Scene& scene, Color background, Size size, float progress);

}  // namespace reprise
