// Uses all of an overlay but its text.
#include <array>

#include "reprise/overlay.h"
#include "reprise/scene.h"

int main() {
  reprise::Scene scene;
  reprise::Overlay& overlay = scene.overlay();
  overlay.push_clip({0, 0, 8, 8});
  const std::array<reprise::Overlay::Vertex, 1> vertices{};
  const std::array<std::uint16_t, 3> indices{};
  return overlay.quad({0, 0, 9, 9}, {}) && overlay.nine_slice({}, {}, {}) &&
                 overlay.triangles(vertices, indices)
             ? 0
             : 1;
}
