#pragma once

#include <SDL_events.h>

#include <optional>

#include "reprise/input.h"

namespace reprise::desktop {

// The left mouse button is touch 0, and keys get Android's codes.
std::optional<Input> translate_input(const SDL_Event& event);
// Some of SDL's events have no place, and take that of the last.
std::optional<Mouse> translate_mouse(const SDL_Event& event, const Mouse& last);

}  // namespace reprise::desktop
