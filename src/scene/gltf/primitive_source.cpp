#include "scene/gltf/primitive_source.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

namespace reprise::gltf {
namespace {

constexpr std::string_view kDraco = "KHR_draco_mesh_compression";

enum Mode : std::uint32_t { kPoints, kLines, kLineLoop, kLineStrip, kTriangles, kStrip, kFan };

constexpr std::uint32_t kRestart = UINT32_MAX;

std::vector<std::uint32_t> run_to_list(Job& job, std::uint32_t mode,
                                       std::vector<std::uint32_t> in) {
  const std::size_t count = in.size();
  if (mode == kLines) in.resize(count - count % 2);
  if (mode == kTriangles) in.resize(count - count % 3);
  if (mode == kPoints || mode == kLines || mode == kTriangles) return in;
  job.spend(std::uint64_t{count} * 8);
  std::vector<std::uint32_t> list;
  for (std::size_t i = 0; i + 1 < count; ++i) {
    if (mode == kLineLoop || mode == kLineStrip) {
      list.insert(list.end(), {in[i], in[i + 1]});
    } else if (i + 2 < count && mode == kStrip) {
      list.insert(list.end(), {in[i], in[i + 1 + i % 2], in[i + 2 - i % 2]});
    } else if (i + 2 < count) {
      list.insert(list.end(), {in[i + 1], in[i + 2], in[0]});
    }
  }
  if (mode == kLineLoop && count > 1) list.insert(list.end(), {in.back(), in.front()});
  return list;
}

// glTF forbids an index that restarts a strip, but WebGL always honours one.
std::vector<std::uint32_t> to_list(Job& job, std::uint32_t mode, std::vector<std::uint32_t> in) {
  if (std::ranges::find(in, kRestart) == in.end()) return run_to_list(job, mode, std::move(in));
  std::vector<std::uint32_t> list;
  for (auto first = in.begin(); first != in.end();) {
    const auto last = std::find(first, in.end(), kRestart);
    const std::vector<std::uint32_t> run = run_to_list(job, mode, {first, last});
    list.insert(list.end(), run.begin(), run.end());
    first = last == in.end() ? last : last + 1;
  }
  return list;
}

}  // namespace

PrimitiveSource::PrimitiveSource(Document& document, Accessors& accessors, const Json& primitive)
    : document_(document), accessors_(accessors), primitive_(primitive) {
  std::uint32_t mode = primitive["mode"].integer(kTriangles);
  if (mode > kFan) primitive["mode"].fail("must be from 0 to 6");
  if constexpr (kWithDraco) {
    if (const Json compressed = primitive.extension(kDraco)) {
      draco_ = decode_draco(document, compressed);
      mode = kTriangles;
    }
  }
  if (mode < kTriangles) topology_ = mode == kPoints ? Topology::Points : Topology::Lines;
  positions_ = *attribute("POSITION", 3, 4);
  indices_ = to_list(document.job(), mode, read_indices());
  keep_used_vertices();
}

std::vector<std::uint32_t> PrimitiveSource::read_indices() const {
  const Json index = primitive_["indices"];
  std::optional<Accessor> source;
  if constexpr (kWithDraco) {
    if (draco_) source = draco_indices(document_.job(), *draco_);
  }
  if (!source && index) {
    source = accessors_.get(index);
    if (source->width != 1 || !source->is_unsigned()) index.fail("must be unsigned integers");
  }
  const std::uint32_t count = source ? source->count : positions_.count;
  document_.job().spend(std::uint64_t{count} * 4);
  std::vector<std::uint32_t> indices(count);
  for (std::uint32_t i = 0; i < count; ++i) {
    indices[i] = source ? source->integer(i) : i;
    if (indices[i] < positions_.count) continue;
    if (source && indices[i] == source->largest_integer()) {
      indices[i] = kRestart;
    } else {
      primitive_.fail(
          fmt::format("has index {}, but only {} vertices", indices[i], positions_.count));
    }
  }
  return indices;
}

// Some exporters give all primitives one large array of vertices, of which each uses a few.
void PrimitiveSource::keep_used_vertices() {
  if (indices_.size() >= positions_.count) {
    kept_.resize(positions_.count);
    std::iota(kept_.begin(), kept_.end(), 0U);
    return;
  }
  kept_ = indices_;
  std::sort(kept_.begin(), kept_.end());
  kept_.erase(std::unique(kept_.begin(), kept_.end()), kept_.end());
  for (std::uint32_t& index : indices_) {
    index = std::lower_bound(kept_.begin(), kept_.end(), index) - kept_.begin();
  }
}

void PrimitiveSource::require_count(const Accessor& accessor, const Json& user) const {
  if (accessor.count < positions_.count) {
    user.fail(fmt::format("has {} elements for {} vertices", accessor.count, positions_.count));
  }
}

std::optional<Accessor> PrimitiveSource::attribute(const std::string& name,
                                                   std::uint32_t least_width,
                                                   std::uint32_t most_width) const {
  const Json index = primitive_["attributes"][name];
  if (!index) return std::nullopt;
  std::optional<Accessor> accessor;
  if constexpr (kWithDraco) {
    if (const Json id = primitive_.extension(kDraco)["attributes"][name]) {
      accessor = draco_attribute(document_.job(), *draco_, id,
                                 describe_accessor(document_.follow(index, "accessors")));
    }
  }
  if (!accessor) accessor = accessors_.get(index);
  require_width(*accessor, index, least_width, most_width);
  require_count(*accessor, index);
  return accessor;
}

std::optional<Accessor> PrimitiveSource::target_attribute(const Json& index) const {
  if (!index) return std::nullopt;
  const Accessor& accessor = accessors_.get(index);
  require_width(accessor, index, 3, 4);  // Some exporters keep a tangent's fourth component.
  require_count(accessor, index);
  return accessor;
}

}  // namespace reprise::gltf
