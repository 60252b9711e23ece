#include "scene/morph_deltas.h"

#include <algorithm>
#include <bit>

namespace reprise {

std::optional<MorphSpan> pack_morph_target(std::span<const Vec3> deltas, std::uint32_t streams,
                                           std::size_t most, std::vector<MorphTexel>& texels) {
  const auto deltas_of = [&](std::uint32_t vertex) {
    return deltas.subspan(vertex * streams, streams);
  };
  std::vector<std::uint32_t> kept;
  for (std::uint32_t vertex = 0; vertex < deltas.size() / streams; ++vertex) {
    if (std::ranges::any_of(deltas_of(vertex), [](Vec3 it) { return it != Vec3{}; })) {
      kept.push_back(vertex);
    }
  }
  if (kept.empty()) return MorphSpan{};
  MorphSpan span{kept.front(), kept.back() - kept.front() + 1,
                 static_cast<std::uint32_t>(texels.size())};
  const auto add = [&](std::uint32_t vertex) {
    for (const Vec3 delta : deltas_of(vertex)) texels.push_back({delta.x, delta.y, delta.z, 0});
  };
  const std::size_t groups = (span.vertex_count + kMorphGroup - 1) / kMorphGroup;
  const std::size_t indexed = groups + kept.size() * streams;
  const std::size_t plain = std::size_t{span.vertex_count} * streams;
  // An index costs the shader a read, so it must save a quarter.
  span.is_indexed = 4 * indexed <= 3 * plain ? 1 : 0;
  if (texels.size() + (span.is_indexed != 0 ? indexed : plain) > most) return std::nullopt;
  if (span.is_indexed == 0) {
    for (std::uint32_t i = 0; i < span.vertex_count; ++i) add(span.first_vertex + i);
    return span;
  }
  texels.resize(texels.size() + groups);
  for (const std::uint32_t vertex : kept) {
    const std::uint32_t place = vertex - span.first_vertex;
    MorphTexel& group = texels[span.first_texel + place / kMorphGroup];
    if (group[1] == 0) group[0] = static_cast<float>(texels.size());
    group[1] += static_cast<float>(1U << place % kMorphGroup);
    add(vertex);
  }
  return span;
}

std::uint32_t find_morph_texel(const MorphSpan& span, std::uint32_t streams,
                               std::span<const MorphTexel> texels, std::uint32_t vertex) {
  if (vertex < span.first_vertex || vertex - span.first_vertex >= span.vertex_count) return kNone;
  const std::uint32_t place = vertex - span.first_vertex;
  if (span.is_indexed == 0) return span.first_texel + place * streams;
  const MorphTexel& group = texels[span.first_texel + place / kMorphGroup];
  const auto moved = static_cast<std::uint32_t>(group[1]);
  const std::uint32_t bit = 1U << place % kMorphGroup;
  if ((moved & bit) == 0) return kNone;
  return static_cast<std::uint32_t>(group[0]) + std::popcount(moved & (bit - 1)) * streams;
}

}  // namespace reprise
