#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <vector>

#include "render/resources.h"
#include "scene/snapshot.h"

namespace reprise::render {

// A staging is all of a scene that decides which pipelines its models need: a Lighting's variant,
// and these.
inline constexpr std::uint32_t kHasSky = 1U << 28U;
inline constexpr std::uint32_t kMayBeLinear = 1U << 29U;
inline constexpr std::uint32_t kMayHaveGlass = 1U << 30U;
inline constexpr std::uint32_t kHasGround = 1U << 31U;

// What a view was last drawn with.
struct Look {
  std::uint32_t staging = 0;
  Environment environment;
  float ground_height = 0;
  std::size_t light_count = 0;
  PlacedLight first_light;
};

// Lets a view in play go on as it looked while the pipelines and textures of a change are on their
// way. If it judges wrongly, the device builds what is missing in the frame.
// Thread: the Render role. The calls for one list come in the order below.
class Continuity {
 public:
  // Before a frame that will not lag, so that a map which the scene has let go of can be freed.
  void drop_map(std::uint32_t view);
  void forget(std::uint32_t view) { looks_.erase(view); }
  void forget(const std::function<bool(std::uint32_t view)>& is_gone);

  // Finds the copies that a variant or other factors give a style of their own, and tells their
  // models which passes those need. `models` matches the snapshot's.
  void begin(const Snapshot& snapshot, std::span<GpuModel* const> models,
             const rhi::CommandList& list);
  // The items whose styles are new to the staging. From now on, they count as rehearsed.
  std::vector<DrawItem> take_new_items(std::uint32_t staging, rhi::CommandList& list);
  // After the rehearsals: the look to go on with, or null if the frame is to be as it is asked for.
  // `map` holds the snapshot's environment map, if it has one.
  const Look* look_to_keep(const Snapshot& snapshot, std::span<GpuModel* const> models,
                           std::uint32_t staging, const GpuModel* map) const;
  void remember(std::uint32_t view, const Snapshot& shown, std::uint32_t staging);

 private:
  struct Styled {
    const DrawItem* item;
    GpuPrimitive* primitive;
    Style style;
  };

  std::map<std::uint32_t, Look> looks_;
  const Look* last_ = nullptr;  // Of this list's view, if the list may keep to it.
  std::vector<Styled> styled_;
  bool styles_are_ready_ = true;
};

// Null unless the staging has had a rehearsal.
const Rehearsal* find_rehearsal(const GpuModel& model, std::uint32_t staging);
// `wanted` if it is ready in the staging, and otherwise the style in which to go on.
Style style_in_hand(const Snapshot& snapshot, const DrawItem& item, const GpuModel& model,
                    const GpuPrimitive& primitive, const Style& wanted, std::uint32_t staging);
// The snapshot in the look's surroundings. None if those need no other pipeline or map.
std::optional<Snapshot> with_look(const Snapshot& snapshot, std::uint32_t staging,
                                  const Look& look);

}  // namespace reprise::render
