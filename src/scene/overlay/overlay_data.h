#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "reprise/bytes.h"
#include "reprise/overlay.h"
#include "reprise/size.h"

namespace reprise {

// Marks the textures that are copies of one page of glyphs, each made after more had been added.
struct PageState {
  std::shared_ptr<const void> page;
  int glyphs = 0;
  int settled_rows = 0;  // No later copy differs in these.
  int used_rows = 0;
};

// Never changes, so the renderer keeps a GPU copy for as long as anyone holds it.
struct OverlayTexture {
  Size size;
  bool coverage = false;  // One byte a pixel; otherwise premultiplied sRGB with alpha.
  int levels = 1;
  Bytes pixels;     // All levels, largest first.
  PageState state;  // Of a page of glyphs only.
};

struct OverlayQuad {
  Overlay::Rect area;                   // In pixels from the top left.
  Overlay::Rect source;                 // In texels.
  std::array<std::uint8_t, 4> color{};  // Premultiplied sRGB.
  float rotation = 0;

  bool operator==(const OverlayQuad&) const = default;
};

struct OverlayCorner {
  float x = 0;  // In pixels from the top left.
  float y = 0;
  float u = 0;
  float v = 0;
  std::array<std::uint8_t, 4> color{};  // Premultiplied sRGB.

  bool operator==(const OverlayCorner&) const = default;
};

using OverlayTriangle = std::array<OverlayCorner, 3>;

// Consecutive quads, or triangles, that are drawn alike.
struct OverlayBatch {
  std::shared_ptr<const OverlayTexture> texture;  // Null for plain quads.
  bool is_part = false;                           // Nothing outside a quad's source may show.
  bool nearest = false;
  bool has_triangles = false;
  std::uint32_t count = 0;
  std::optional<Overlay::Rect> clip;

  bool operator==(const OverlayBatch&) const = default;
};

// What lies in view.
struct OverlayData {
  std::vector<OverlayQuad> quads;
  std::vector<OverlayTriangle> triangles;
  std::vector<OverlayBatch> batches;

  void clear() {
    quads.clear();
    triangles.clear();
    batches.clear();
  }
};

struct OverlayVertex {
  float x = 0;  // In clip space.
  float y = 0;
  float u = 0;
  float v = 0;
  std::array<std::uint8_t, 4> color{};
  // For part of a sprite: its left, top, right and bottom in texels, and the mip level to sample.
  std::array<std::uint16_t, 4> cell{};
  float level = 0;
};

// Turns an overlay's batches into triangles, cut to their clips. Thread: the Render role.
class OverlayMesher {
 public:
  void start(const OverlayData& data, Size view);
  // For each batch in turn. Valid until the next call.
  std::span<const OverlayVertex> next(const OverlayBatch& batch);

 private:
  void add_quad(const OverlayQuad& quad, const OverlayBatch& batch);
  void add_triangle(const OverlayTriangle& triangle, OverlayVertex vertex,
                    const OverlayBatch& batch);

  std::span<const OverlayQuad> quads_;  // Those that are left.
  std::span<const OverlayTriangle> triangles_;
  Size view_;
  std::vector<OverlayVertex> vertices_;
};

// What a scene does with its overlay, and games do not. Thread: the Game role.
struct OverlayAccess {
  static void capture(Overlay& overlay, Size view, OverlayData& data);
  // Since the last capture.
  static bool changed(const Overlay& overlay);
};

}  // namespace reprise
