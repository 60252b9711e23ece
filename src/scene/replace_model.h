#pragma once

#include <memory>

#include "reprise/scene.h"

namespace reprise {

// Turns each copy of `old` into one of `fresh`, or does that for the scene's environment. Nodes are
// matched by name and keep their handles, and what the game has set stays wherever its name does.
// Thread: the Game role.
void replace_model(Scene& scene, const Model& old, const std::shared_ptr<const Model>& fresh);

}  // namespace reprise
