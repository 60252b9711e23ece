#include "hud.h"

#include <reprise/overlay.h>
#include <reprise/scene.h>

#include <algorithm>
#include <string>

namespace gem_run {
namespace {

using reprise::Overlay;
using reprise::srgb;

constexpr std::uint32_t kInk = 0x241C48;
constexpr std::uint32_t kWhite = 0xFFFFFF;

// Sizes are in units, hundredths of the shorter side; the notch and the system's bars are avoided.
struct Layout {
  explicit Layout(const reprise::View& view)
      : width(static_cast<float>(view.size().width)),
        height(static_cast<float>(view.size().height)),
        unit(std::min(width, height) / 100),
        left(static_cast<float>(view.display().safe_area.left) + 4 * unit),
        top(static_cast<float>(view.display().safe_area.top) + 4 * unit),
        right(width - static_cast<float>(view.display().safe_area.right) - 4 * unit) {}

  Overlay::Rect pause_button() const { return {right - 10 * unit, top, 10 * unit, 10 * unit}; }
  Overlay::Rect menu_button(float row) const {
    return {width / 2 - 22 * unit, height / 2 + (row * 15 - 2) * unit, 44 * unit, 12 * unit};
  }

  float width, height, unit, left, top, right;
};

bool contains(const Overlay::Rect& area, float x, float y) {
  return x >= area.x && x < area.x + area.width && y >= area.y && y < area.y + area.height;
}

}  // namespace

void draw_hud(reprise::View& view, Screen screen, const Run& run, int best) {
  const Layout at(view);
  const float unit = at.unit;
  Overlay& overlay = view.scene().overlay();
  const auto centred = [&](const std::string& text, float y, float size, std::uint32_t rgb) {
    overlay.text(text, at.width / 2, y, {size * unit, srgb(rgb), Overlay::Align::Center});
  };
  const auto button = [&](float row, const char* label) {
    const Overlay::Rect area = at.menu_button(row);
    overlay.quad(area, srgb(0xFFB060));
    centred(label, area.y + 2.5F * unit, 6, kInk);
  };

  overlay.clear();
  if (screen == Screen::Title) {
    centred("GEM RUN", at.top + 2 * unit, 15, kInk);
    centred(best > 0 ? "Best " + std::to_string(best) : "Tap or drag", at.height - 20 * unit, 4.5F,
            kWhite);
    centred("Tap to play", at.height - 13 * unit, 6, kWhite);
    return;
  }
  overlay.text(std::to_string(run.score), at.left, at.top - unit, {11 * unit, srgb(kInk)});
  for (int life = 0; life < run.lives; ++life) {
    overlay.quad(
        {at.left + static_cast<float>(life) * 4.5F * unit, at.top + 13 * unit, 3 * unit, 3 * unit},
        srgb(kInk));
  }
  if (screen == Screen::Playing) {
    const Overlay::Rect pause = at.pause_button();
    for (const float x : {2.0F, 6.0F})
      overlay.quad({pause.x + x * unit, pause.y + unit, 2.2F * unit, 8 * unit}, srgb(kInk));
    return;
  }
  overlay.quad({0, 0, at.width, at.height}, srgb(kInk, 0.7F));
  centred(screen == Screen::Paused ? "Paused" : "Game over", at.height / 2 - 30 * unit, 12, kWhite);
  centred("Score " + std::to_string(run.score) + "   Best " + std::to_string(best),
          at.height / 2 - 13 * unit, 5, kWhite);
  button(0, screen == Screen::Paused ? "Resume" : "Play again");
  if (screen == Screen::Paused) button(1, "Restart");
}

Button button_at(const reprise::View& view, Screen screen, float x, float y) {
  const Layout at(view);
  if (screen == Screen::Title) return Button::Play;
  if (screen == Screen::Playing)
    return contains(at.pause_button(), x, y) ? Button::Pause : Button::None;
  if (contains(at.menu_button(0), x, y))
    return screen == Screen::Paused ? Button::Resume : Button::Play;
  return screen == Screen::Paused && contains(at.menu_button(1), x, y) ? Button::Restart
                                                                       : Button::None;
}

}  // namespace gem_run
