#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "reprise/overlay.h"
#include "scene/overlay/glyph_page.h"
#include "scene/overlay/overlay_data.h"

namespace reprise {

using PremultipliedColor = std::array<std::uint8_t, 4>;  // sRGB.

PremultipliedColor premultiplied(const Color& color);

struct __attribute__((visibility("hidden"))) Overlay::State {
  struct Look {
    std::shared_ptr<const OverlayTexture> sprite;
    std::shared_ptr<GlyphPage> page;
    bool is_part = false;
    bool nearest = false;
    bool has_triangles = false;  // Otherwise quads.

    bool operator==(const Look&) const = default;
  };

  struct Batch {
    Look look;
    std::optional<Rect> clip;
    std::size_t count = 0;

    bool operator==(const Batch&) const = default;
  };

  struct Contents {
    std::vector<OverlayQuad> quads;
    std::vector<OverlayTriangle> triangles;
    std::vector<Batch> batches;

    bool operator==(const Contents&) const = default;
  };

  // How far the contents had come, so that a call can be undone.
  struct Mark {
    std::size_t quads, batches, last_count, pages;
  };

  enum class Refusal { None, Items, Pages, TextBytes, Indices };

  bool refuse(Refusal why);
  bool has_room(std::size_t items);
  // False if the look needs one page too many.
  bool count_in_batch(const Look& look);
  bool add_quad(const Look& look, const OverlayQuad& quad);
  template <class Index>
  bool add_triangles(std::span<const Vertex> vertices, std::span<const Index> indices,
                     const Look& look);
  Mark mark() const;
  void go_back(const Mark& to);

  Contents contents;
  Contents captured;
  std::vector<Rect> clips;              // Each lies inside the one before.
  std::vector<const GlyphPage*> pages;  // Of the contents.
  Refusal refusal = Refusal::None;
  // Only overlay_text.cpp knows the type, so a program that draws no text links none of it.
  std::shared_ptr<class Typesetter> typesetter;
};

}  // namespace reprise
