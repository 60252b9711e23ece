#pragma once

#include <SDL_events.h>

#include <optional>

#include "reprise/input.h"

namespace reprise::desktop {

// The left mouse button is touch 0, and keys get Android's codes.
std::optional<Input> translate_input(const SDL_Event& event);

}  // namespace reprise::desktop
