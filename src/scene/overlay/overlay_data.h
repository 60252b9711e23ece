#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <vector>

#include "reprise/bytes.h"
#include "reprise/size.h"

namespace reprise {

class Overlay;

// Never changes, so the renderer keeps a GPU copy for as long as anyone holds it.
struct OverlayTexture {
  Size size;
  bool coverage = false;  // One byte a pixel; otherwise premultiplied sRGB with alpha.
  int levels = 1;
  Bytes pixels;  // All levels, largest first.
};

struct OverlayVertex {
  float x = 0;  // Pixels from the top left.
  float y = 0;
  float u = 0;
  float v = 0;
  std::array<std::uint8_t, 4> color{};  // Premultiplied sRGB.

  bool operator==(const OverlayVertex&) const = default;
};

// Consecutive triangles with one texture.
struct OverlayBatch {
  std::shared_ptr<const OverlayTexture> texture;  // Null for plain quads.
  std::uint32_t vertex_count = 0;

  bool operator==(const OverlayBatch&) const = default;
};

struct OverlayData {
  std::vector<OverlayVertex> vertices;
  std::vector<OverlayBatch> batches;

  void clear() {
    vertices.clear();
    batches.clear();
  }
};

// What a scene does with its overlay, and games do not. Thread: the Game role.
struct OverlayAccess {
  static void capture(Overlay& overlay, OverlayData& data);
  // Since the last capture.
  static bool changed(const Overlay& overlay);
};

}  // namespace reprise
