#include "scene/gltf/clips.h"

#include <fmt/core.h>

#include <set>

#include "scene/gltf/pointers.h"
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
Channel read_target(Document& document, const Json& target, std::span<const std::uint32_t> places,
                    Pointers& pointers, const ModelData& model) {
  if (const Json pointer = target.extension("KHR_animation_pointer")) {
    return pointers.resolve(pointer["pointer"].text());
  }
  const std::uint32_t node =
      target["node"] ? places[target["node"].index_in(document["nodes"])] : kNone;
  if (node == kNone) return {};
  const std::string_view path = target["path"].text();
  const std::optional<Channel> channel = node_channel(path, node, model);
  if (!channel) document.warn(fmt::format("the animation of a node's {:.100} is ignored", path));
  return channel.value_or(Channel{});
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
  Pointers pointers(document, places, model);
  for (std::uint32_t i = 0; i < animations.size(); ++i) {
    const Json channels = animations.at(i)["channels"];
    const Json samplers = animations.at(i)["samplers"];
    Clip& clip = model.clips.emplace_back();
    for (std::uint32_t j = 0; j < channels.size(); ++j) {
      document.job().check_cancelled();
      Channel channel = read_target(document, channels.at(j)["target"], places, pointers, model);
      if (channel.width == 0) continue;
      const Json sampler = samplers.at(channels.at(j)["sampler"].index_in(samplers));
      // Assimp writes such times for a 3DS file's keys.
      if (!accessors.has_finite_numbers(sampler["input"]) ||
          !accessors.has_finite_numbers(sampler["output"])) {
        document.warn("an animation's keys are empty or not finite, and are left out");
        continue;
      }
      read_keys(accessors, sampler, checked_times, channel);
      clip.seconds = std::max(clip.seconds, view_as<float>(channel.times).back());
      clip.channels.push_back(std::move(channel));
    }
  }
}

}  // namespace reprise::gltf
