#include "hud.h"

#include <reprise/overlay.h>
#include <reprise/scene.h>

#include <algorithm>
#include <cmath>

#include "palette.h"

namespace gem_run {
namespace {

using namespace reprise;
using Rect = Overlay::Rect;

// Sizes are in units, hundredths of the shorter side. The notch, the system's bars and the keyboard
// are avoided.
struct Layout {
  Layout(const View& view, const Words& words)
      : width(static_cast<float>(view.size().width)),
        height(static_cast<float>(view.size().height)),
        unit(std::min(width, height) / 100),
        left(static_cast<float>(view.display().safe_area.left) + 4 * unit),
        top(static_cast<float>(view.display().safe_area.top) + 4 * unit),
        right(width - static_cast<float>(view.display().safe_area.right) - 4 * unit),
        bottom(height - static_cast<float>(view.display().safe_area.bottom) - 4 * unit),
        middle((height - static_cast<float>(view.display().keyboard.bottom)) / 2),
        mirrored(words.right_to_left) {}

  // From the top corner where reading starts, or with a negative x from the other.
  Rect corner(float x, float y, float w, float h) const {
    const float in = std::max(x, -x - w) * unit;
    return {(x < 0) == mirrored ? left + in : right - in - w * unit, top + y * unit, w * unit,
            h * unit};
  }
  // From a point on the centre line.
  Rect around(float line, float x, float y, float w, float h) const {
    return {width / 2 + (mirrored ? -x - w : x) * unit, line + y * unit, w * unit, h * unit};
  }

  Rect pause_button() const { return corner(-10, 0, 10, 10); }
  Rect menu_button(float row) const { return around(middle, -24, row * 15 - 2, 48, 12); }
  Rect name_field() const { return around(middle, -42, 1, 60, 12); }
  Rect done_button() const { return around(middle, 20, 1, 22, 12); }

  float width, height, unit, left, top, right, bottom, middle;
  bool mirrored;
};

struct Painter {
  Overlay::TextStyle style(float size, Color color) const {
    return {.size = size * at.unit,
            .color = color,
            .align = Overlay::Align::Center,
            .direction =
                at.mirrored ? Overlay::Direction::RightToLeft : Overlay::Direction::LeftToRight,
            .language = std::string(hud.words->language)};
  }
  // An outline in the letters' own colour makes them bold.
  void label(const Rect& area, std::string_view text, float size, Color color,
             float bold = 0) const {
    Overlay::TextStyle look = style(size, color);
    look.outline = bold * at.unit;
    look.outline_color = color;
    overlay.text(text, area.x + area.width / 2, area.y + area.height / 2 - 0.6F * look.size, look);
  }
  void line(float y, std::string_view text, float size, std::uint32_t rgb, float bold = 0) const {
    label({0, y, at.width, 0}, text, size, srgb(rgb), bold);
  }
  void pill(const Rect& area, Color color) const {
    constexpr float kBorder = Pictures::kSide / 2.0F - 1;
    const float scale = std::min(area.width, area.height) / Pictures::kSide;
    overlay.nine_slice(hud.pictures.disc, area,
                       {kBorder, kBorder, kBorder, kBorder, scale, {}, color});
  }
  void button(const Rect& area, std::string_view text, std::uint32_t rgb = kGold) const {
    pill(area, srgb(rgb));
    label(area, text, 5.5F, srgb(kInk), 0.06F);
  }

  void score(const Run& run) const {
    pill(at.corner(0, 0, 24, 10), srgb(kInk, 0.8F));
    overlay.image(hud.pictures.gem, at.corner(3, 2, 6, 6), {.tint = srgb(kMint)});
    label(at.corner(9, 0, 13, 10), hud.words->number(run.score), 6.5F, srgb(kCream), 0.1F);
    pill(at.corner(26, 0, 24, 10), srgb(kInk, 0.8F));
    for (int life = 0; life < 3; ++life) {
      overlay.image(hud.pictures.heart, at.corner(29.5F + 6 * static_cast<float>(life), 2.6F, 5, 5),
                    {.tint = life < run.lives ? srgb(kRed) : srgb(kViolet, 0.5F)});
    }
  }

  // The host edits the name, and the game draws it.
  void field(const std::string& name) const {
    const Rect area = at.name_field();
    pill(area, srgb(kCream));
    if (name.empty()) label(area, hud.words->your_name, 5.5F, srgb(kViolet, 0.7F));
    const Overlay::TextStyle look = style(5.5F, srgb(kInk));
    const auto mark = [&](TextRange range, float y, float height, Color color) {
      const float from = overlay.caret(name, range.begin, look).x;
      const float to = overlay.caret(name, range.end, look).x;
      overlay.quad({area.x + area.width / 2 + std::min(from, to), area.y + y * at.unit,
                    std::max({std::abs(to - from), 0.4F * at.unit, 1.0F}), height * at.unit},
                   color);
    };
    overlay.push_clip(area);
    if (!name.empty()) mark(hud.selection, 2.5F, 7, srgb(kRose));
    if (!hud.composing.empty()) mark(hud.composing, 9.5F, 0.4F, srgb(kInk));
    label(area, name, 5.5F, look.color);
    overlay.pop_clip();
  }

  const Hud& hud;
  Layout at;
  Overlay& overlay;
};

}  // namespace

void Hud::draw(View& view, Screen screen, const Run& run, const Best& best) const {
  const Layout at(view, *words);
  const float unit = at.unit;
  Overlay& overlay = view.scene().overlay();
  const Painter paint = {*this, at, overlay};
  const std::string record = std::string(words->best) + " " + words->number(best.score) +
                             (best.name.empty() ? "" : " · " + best.name);
  overlay.clear();
  if (screen == Screen::Title) {
    paint.line(at.top + 9.7F * unit, words->title, 14, kInk, 0.4F);
    paint.line(at.top + 9 * unit, words->title, 14, kCream, 0.4F);
    paint.button(at.around(at.bottom, -21, -13, 42, 9.5F), words->tap_to_play);
    paint.line(at.bottom, best.score > 0 ? record : words->how_to_steer, 4, kCream);
    return;
  }
  if (screen == Screen::Playing) {
    paint.pill(at.pause_button(), srgb(kInk, 0.8F));
    for (const float x : {-4.3F, -7.0F}) paint.pill(at.corner(x, 2.8F, 1.3F, 4.4F), srgb(kCream));
  } else {
    overlay.quad({0, 0, at.width, at.height}, srgb(kInk, 0.75F));
  }
  paint.score(run);
  if (screen == Screen::Naming) {
    paint.line(at.middle - 8 * unit, words->new_best, 9, kMint, 0.2F);
    paint.field(best.name);
    paint.button(at.done_button(), words->done);
  } else if (screen != Screen::Playing) {
    const bool paused = screen == Screen::Paused;
    paint.line(at.middle - 23 * unit, paused ? words->paused : words->game_over, 11, kCream, 0.25F);
    paint.line(at.middle - 10 * unit, record, 5, kMint);
    paint.button(at.menu_button(0), paused ? words->resume : words->play_again);
    if (paused) paint.button(at.menu_button(1), words->restart, kCream);
  }
}

Button Hud::button_at(const View& view, Screen screen, float x, float y) const {
  const Layout at(view, *words);
  const auto on = [&](Screen shown, const Rect& area) {
    return screen == shown && x >= area.x && x < area.x + area.width && y >= area.y &&
           y < area.y + area.height;
  };
  if (screen == Screen::Title || on(Screen::Over, at.menu_button(0))) return Button::Play;
  if (on(Screen::Playing, at.pause_button())) return Button::Pause;
  if (on(Screen::Paused, at.menu_button(0))) return Button::Resume;
  if (on(Screen::Paused, at.menu_button(1))) return Button::Restart;
  if (on(Screen::Naming, at.name_field())) return Button::Name;
  return on(Screen::Naming, at.done_button()) ? Button::Done : Button::None;
}

TextField Hud::name_field(const View& view, const Best& best) const {
  const Rect area = Layout(view, *words).name_field();
  return {.text = best.name,
          .type = TextType::Name,
          .max_characters = 10,
          .x = area.x,
          .y = area.y + area.height};
}

}  // namespace gem_run
