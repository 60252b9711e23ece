#include "scene/gltf/clips.h"

#include <fmt/core.h>

#include <set>

#include "scene/deform.h"
#include "scene/packing.h"

namespace reprise::gltf {
namespace {

Interpolation read_interpolation(const Json& json) {
  const std::string_view name = json.text("LINEAR");
  if (name == "LINEAR") return Interpolation::Linear;
  if (name == "STEP") return Interpolation::Step;
  if (name == "CUBICSPLINE") return Interpolation::CubicSpline;
  json.fail("must be LINEAR, STEP or CUBICSPLINE");
}

// A width of zero means that there is nothing to animate.
Channel read_target(const Json& path, std::uint32_t node, const ModelData& model) {
  const std::string_view name = path.text();
  if (name == "translation") return {.node = node, .property = Property::Position, .width = 3};
  if (name == "rotation") return {.node = node, .property = Property::Rotation, .width = 4};
  if (name == "scale") return {.node = node, .property = Property::Scale, .width = 3};
  if (name != "weights") return {};
  const std::uint32_t width = weights_of(model, model.nodes[node], model.weights).size();
  return {.node = node, .property = Property::Weights, .width = width};
}

void read_keys(Accessors& accessors, const Json& sampler, std::set<std::uint32_t>& checked_times,
               Channel& channel) {
  channel.interpolation = read_interpolation(sampler["interpolation"]);
  channel.times = accessors.floats(sampler["input"], 1);
  const auto times = view_as<float>(channel.times);
  if (checked_times.insert(sampler["input"].integer()).second &&
      (times.empty() || !std::is_sorted(times.begin(), times.end()))) {
    sampler["input"].fail("must hold times, in order");
  }
  channel.values = accessors.floats(sampler["output"],
                                    channel.property == Property::Weights ? 1 : channel.width);
  const std::uint64_t per_key = channel.interpolation == Interpolation::CubicSpline ? 3 : 1;
  if (view_as<float>(channel.values).size() < per_key * times.size() * channel.width) {
    sampler["output"].fail(fmt::format("has too few values for {} times", times.size()));
  }
}

}  // namespace

void import_clips(Document& document, Accessors& accessors, std::span<const std::uint32_t> places,
                  ModelData& model) {
  const Json animations = document["animations"];
  model.clip_names = distinct_names(animations);
  std::set<std::uint32_t> checked_times;
  for (std::uint32_t i = 0; i < animations.size(); ++i) {
    const Json channels = animations.at(i)["channels"];
    const Json samplers = animations.at(i)["samplers"];
    Clip& clip = model.clips.emplace_back();
    for (std::uint32_t j = 0; j < channels.size(); ++j) {
      document.job().check_cancelled();
      const Json target = channels.at(j)["target"];
      const std::uint32_t node =
          target["node"] ? places[target["node"].index_in(document["nodes"])] : kNone;
      if (node == kNone) continue;
      Channel channel = read_target(target["path"], node, model);
      if (channel.width == 0) continue;
      read_keys(accessors, samplers.at(channels.at(j)["sampler"].index_in(samplers)), checked_times,
                channel);
      clip.seconds = std::max(clip.seconds, view_as<float>(channel.times).back());
      clip.channels.push_back(std::move(channel));
    }
  }
}

}  // namespace reprise::gltf
