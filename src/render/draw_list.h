#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "render/frustum.h"
#include "render/resources.h"
#include "rhi/command_list.h"
#include "scene/snapshot.h"

namespace reprise::render {

// Copies of a primitive that one draw can show.
struct Batch {
  bool is_blended() const { return style.alpha_mode == AlphaMode::Blend; }
  bool is_glass() const { return (style.layers & kGlass) != 0; }
  const Shader* game_code() const { return overrides != nullptr ? overrides->shader : nullptr; }
  // A quad cannot, and particles are made of those.
  bool may_hide_itself() const {
    return primitive->data->topology == Topology::Triangles && primitive->data->index_count > 6;
  }
  // Its far side is drawn first, and its near side over that.
  bool has_two_layers() const { return is_blended() && style.double_sided && may_hide_itself(); }

  GpuPrimitive* primitive = nullptr;
  const GpuMaterial* material = nullptr;
  const Material* factors = nullptr;  // Of the first copy; the others may differ in base colour.
  const DrawItem* item = nullptr;     // The first copy.
  bool deformed = false;              // Posed by joints or morphs, and so alone in its batch.
  Style style;
  std::uint32_t count = 0;
  std::uint32_t instances = 0;     // Their offset in the frame data.
  const Bounds* bounds = nullptr;  // Of all copies, but only among more than kFewLights.
  const MaterialOverride* overrides = nullptr;
};

struct Batches {
  std::span<const Batch> solid;        // Opaque ones from near to far, then masked ones.
  std::span<const Batch> see_through;  // Glass and blended ones, from far to near.
};

// Culls a snapshot's items, gathers them into batches and puts those in order.
// Thread: the Render role.
class DrawList {
 public:
  explicit DrawList(Resources& resources) : resources_(resources) {}

  // `models` matches the snapshot's. Writes the instances into the list's frame data.
  // With a staging, only styles that are ready in it are drawn.
  Batches build(const Snapshot& snapshot, std::span<GpuModel* const> models, const Frustum& frustum,
                rhi::CommandList& list, std::optional<std::uint32_t> staging = {});

 private:
  struct Group {
    Batch batch;
    std::uint32_t older = kNone;  // Of the same primitive.
    float nearest = 0;
    std::uint32_t next_instance = 0;
  };
  struct Member {
    const DrawItem* item;
    const Material* factors;
    std::uint32_t group;
  };

  void add_solid(const Batch& copy, float depth);
  void order_solids();
  void add_blended();
  void find_bounds();
  void write_instances(rhi::CommandList& list);

  Resources& resources_;
  // Members only so that they keep their capacity.
  std::vector<Group> groups_;
  std::vector<Member> members_;
  std::vector<Batch> blended_;
  std::vector<std::uint64_t> blended_order_;  // A sort key above an index.
  std::vector<std::uint64_t> group_order_;
  std::vector<Batch> batches_;
  std::vector<Bounds> bounds_;  // By group.
};

}  // namespace reprise::render
