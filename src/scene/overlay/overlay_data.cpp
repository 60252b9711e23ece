#include "scene/overlay/overlay_data.h"

#include <algorithm>
#include <cmath>

namespace reprise {
namespace {

// Lets the shader sample only texels that lie wholly inside the quad's part of the texture.
void confine(const OverlayQuad& quad, const OverlayBatch& batch, OverlayVertex& vertex) {
  const auto texels = [](float start, float length, int side) {
    const auto most = static_cast<float>(side);
    const float first = std::clamp(std::floor(std::min(start, start + length)), 0.0F, most - 1);
    const float end = std::clamp(std::ceil(std::max(start, start + length)), first + 1, most);
    return std::array{static_cast<std::uint16_t>(first), static_cast<std::uint16_t>(end)};
  };
  const auto across = texels(quad.source.x, quad.source.width, batch.texture->size.width);
  const auto down = texels(quad.source.y, quad.source.height, batch.texture->size.height);
  vertex.cell = {across[0], down[0], across[1], down[1]};

  const auto holds_a_texel = [](std::array<std::uint16_t, 2> range, int level) {
    return (range[0] + (1 << level) - 1) >> level < range[1] >> level;
  };
  int last = 0;
  while (!batch.nearest && holds_a_texel(across, last + 1) && holds_a_texel(down, last + 1)) ++last;
  const float shrink = std::max(std::abs(quad.source.width / quad.area.width),
                                std::abs(quad.source.height / quad.area.height));
  vertex.level = shrink > 1 ? std::min(std::log2(shrink), static_cast<float>(last)) : 0;
}

}  // namespace

void write_vertices(const OverlayQuad& quad, const OverlayBatch& batch, Size view,
                    std::span<OverlayVertex, kQuadVertices> into) {
  OverlayVertex vertex{.color = quad.color};
  if (batch.is_part) confine(quad, batch, vertex);
  const Size texture = batch.texture ? batch.texture->size : Size{1, 1};
  const Overlay::Rect& area = quad.area;
  const float sine = std::sin(quad.rotation);
  const float cosine = std::cos(quad.rotation);
  auto next = into.begin();
  for (const int corner : {0, 1, 2, 2, 1, 3}) {
    const float across = corner & 1;
    const float down = corner >> 1;
    const float x = (across - 0.5F) * area.width;
    const float y = (down - 0.5F) * area.height;
    vertex.x = 2 * (area.x + area.width / 2 + x * cosine - y * sine) / view.width - 1;
    vertex.y = 1 - 2 * (area.y + area.height / 2 + x * sine + y * cosine) / view.height;
    vertex.u = (quad.source.x + across * quad.source.width) / texture.width;
    vertex.v = (quad.source.y + down * quad.source.height) / texture.height;
    *next++ = vertex;
  }
}

}  // namespace reprise
