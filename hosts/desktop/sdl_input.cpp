#include "desktop/sdl_input.h"

#include <chrono>

namespace reprise::desktop {
namespace {

KeyCode offset(KeyCode first, int steps) {
  return static_cast<KeyCode>(static_cast<int>(first) + steps);
}

KeyCode key_code(SDL_Keycode key) {
  if (key >= SDLK_a && key <= SDLK_z) return offset(KeyCode::A, key - SDLK_a);
  if (key >= SDLK_0 && key <= SDLK_9) return offset(KeyCode::Digit0, key - SDLK_0);
  switch (key) {
    case SDLK_ESCAPE:
    case SDLK_AC_BACK:
      return KeyCode::Back;
    case SDLK_UP:
      return KeyCode::Up;
    case SDLK_DOWN:
      return KeyCode::Down;
    case SDLK_LEFT:
      return KeyCode::Left;
    case SDLK_RIGHT:
      return KeyCode::Right;
    case SDLK_LSHIFT:
      return KeyCode::ShiftLeft;
    case SDLK_RSHIFT:
      return KeyCode::ShiftRight;
    case SDLK_TAB:
      return KeyCode::Tab;
    case SDLK_SPACE:
      return KeyCode::Space;
    case SDLK_RETURN:
    case SDLK_KP_ENTER:
      return KeyCode::Enter;
    case SDLK_BACKSPACE:
      return KeyCode::Backspace;
    case SDLK_APPLICATION:
      return KeyCode::Menu;
    default:
      return KeyCode::Unknown;
  }
}

Touch touch(TouchPhase phase, int x, int y) {
  const std::chrono::nanoseconds now = std::chrono::steady_clock::now().time_since_epoch();
  return {phase, 0, static_cast<float>(x), static_cast<float>(y), now.count()};
}

}  // namespace

std::optional<Input> translate_input(const SDL_Event& event) {
  if (event.type == SDL_MOUSEBUTTONDOWN || event.type == SDL_MOUSEBUTTONUP) {
    if (event.button.button != SDL_BUTTON_LEFT) return std::nullopt;
    return touch(event.type == SDL_MOUSEBUTTONDOWN ? TouchPhase::Down : TouchPhase::Up,
                 event.button.x, event.button.y);
  }
  if (event.type == SDL_MOUSEMOTION && (event.motion.state & SDL_BUTTON_LMASK) != 0) {
    return touch(TouchPhase::Move, event.motion.x, event.motion.y);
  }
  if (event.type != SDL_KEYDOWN && event.type != SDL_KEYUP) return std::nullopt;
  const KeyCode code = key_code(event.key.keysym.sym);
  if (code == KeyCode::Unknown) return std::nullopt;
  if (event.type == SDL_KEYUP) return Key{KeyPhase::Up, code};
  return Key{event.key.repeat != 0 ? KeyPhase::Repeat : KeyPhase::Down, code};
}

}  // namespace reprise::desktop
