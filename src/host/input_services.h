#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "reprise/input_devices.h"

namespace reprise {

struct TextRequest {
  std::uint32_t id = 0;  // For Text::field.
  TextField field;
  TextRange selection;
};

// A host's keyboard and gamepads. The defaults have neither.
// Thread: the Game role. No call may wait for another thread.
class InputServices {
 public:
  virtual ~InputServices() = default;

  virtual bool edits_text() { return false; }
  // Nothing hides the keyboard. A request with the id of the last one corrects its text.
  virtual void edit_text(const std::optional<TextRequest>& /*request*/) {}

  virtual bool hears_gamepad_connections() { return false; }
  // Asked again after Runtime::gamepads_changed.
  virtual std::vector<Gamepad> gamepads() { return {}; }
  virtual void rumble(int /*device*/, const Rumble& /*rumble*/) {}
};

inline constexpr Rumble kNoRumble = {0, 0, 0};

// Whether an open field takes this key, which then does not reach the game.
constexpr bool is_editing_key(KeyCode code) {
  using enum KeyCode;
  const auto within = [code](KeyCode first, KeyCode last) { return code >= first && code <= last; };
  return within(Digit0, Pound) || within(Left, Right) || within(A, Period) || code == Space ||
         within(Enter, At) || code == Plus || code == Delete || within(Home, End) ||
         within(Numpad0, NumpadEquals);
}

}  // namespace reprise
