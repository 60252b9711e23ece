#pragma once

#include <memory>
#include <string_view>

#include "reprise/scene.h"
#include "scene/material_table.h"

// What the viewer does with a scene, and games do not. Thread: the Game role.

namespace reprise {

// Has the default camera frame the models where they now stand.
void reframe(Scene& scene);
// Though nothing in it has changed.
void request_frame(Scene& scene);
// Whether it and all above it are visible.
bool is_shown(Scene& scene, Node node);
// Of the meshes at and below it, and of the skin that the joints there move.
Bounds part_bounds(Scene& scene, Node part);
// Of one copy's own nodes, with the names that clips match by.
Result<Node> find_part(const Scene& scene, Node copy, std::string_view name);
// `image` is as import_image makes it; null goes back to the material's own. The material must
// have a texture in that slot, whose coordinates and sampler stay.
Result<> replace_texture(Scene& scene, Node copy, std::string_view material, TextureSlot slot,
                         std::shared_ptr<const Model> image);

}  // namespace reprise
