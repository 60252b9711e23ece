#include "session/loading_screen.h"

#include <algorithm>

#include "reprise/overlay.h"

namespace reprise {

void draw_loading_screen(Scene& scene, Color background, Size size, float progress) {
  const auto width = static_cast<float>(size.width);
  const auto height = static_cast<float>(size.height);
  const float length = std::min(width, height) / 2;
  const float thickness = std::max(2.0F, length / 40);
  const Overlay::Rect track = {(width - length) / 2, (height - thickness) / 2, length, thickness};
  // Grey shows on any background, and on whatever is behind a transparent one.
  constexpr std::uint32_t kGrey = 0x999999;

  scene.set_background(background);
  Overlay& overlay = scene.overlay();
  overlay.clear();
  overlay.quad(track, srgb(kGrey, 0.3F));
  overlay.quad({track.x, track.y, length * progress, thickness}, srgb(kGrey));
}

}  // namespace reprise
