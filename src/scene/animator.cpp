#include "scene/animator.h"

#include "scene/deform.h"
#include "scene/glm_bridge.h"
#include "scene/model_limits.h"
#include "scene/packing.h"

namespace reprise {
namespace {

constexpr int kMaxFadingOut = 16;

Quat quat_at(std::span<const float> values) {
  return normalize(Quat{values[0], values[1], values[2], values[3]});
}

// q and -q are one rotation, so the nearer of them is added.
Quat add_rotation(Quat sum, Quat q, float weight) {
  if (dot(sum, q) < 0) weight = -weight;
  return {sum.x + q.x * weight, sum.y + q.y * weight, sum.z + q.z * weight, sum.w + q.w * weight};
}

}  // namespace

void sample(const Channel& channel, float seconds, std::span<float> value) {
  const auto times = view_as<float>(channel.times);
  const bool spline = channel.interpolation == Interpolation::CubicSpline;
  // A spline's tangents lie either side of the key's value.
  const auto key = [&](std::size_t index, int side = 0) {
    return view_as<float>(channel.values)
        .subspan((spline ? index * 3 + 1 + side : index) * channel.width, channel.width);
  };
  const std::size_t next = std::upper_bound(times.begin(), times.end(), seconds) - times.begin();
  const auto from = key(next == 0 ? 0 : next - 1);
  if (next == 0 || next == times.size() || channel.interpolation == Interpolation::Step) {
    std::copy(from.begin(), from.end(), value.begin());
    return;
  }
  const auto to = key(next);
  const float span = times[next] - times[next - 1];
  const float t = (seconds - times[next - 1]) / span;
  if (spline) {
    const float blend = t * t * (3 - 2 * t);
    for (std::size_t i = 0; i < channel.width; ++i) {
      value[i] = from[i] * (1 - blend) + to[i] * blend +
                 span * t * (1 - t) * ((1 - t) * key(next - 1, 1)[i] - t * key(next, -1)[i]);
    }
  } else if (channel.property == Property::Rotation) {
    const glm::quat q = glm::slerp(to_glm(quat_at(from)), to_glm(quat_at(to)), t);
    std::copy_n(std::array{q.x, q.y, q.z, q.w}.begin(), 4, value.begin());
  } else {
    for (std::size_t i = 0; i < channel.width; ++i) value[i] = from[i] + (to[i] - from[i]) * t;
  }
}

void Animator::Track::fade_out(float fade_seconds) {
  leaving = true;
  if (!(fade_seconds > 0)) weight = 0;
  fade_rate = weight > 0 ? -weight / fade_seconds : 0;
}

void Animator::Track::advance(float step) {
  if (step > 0) weight = std::clamp(weight + fade_rate * step, 0.0F, 1.0F);
  if (weight == 1 && !leaving) fade_rate = 0;
  const double length = clip->seconds;
  const double before = std::exchange(seconds, seconds + double{step} * speed);
  if (loop && length > 0) {
    const double rounds = std::floor(seconds / length);
    seconds -= rounds * length;
    // A clip that is placed at its end, to play backwards, has not come round by leaving there.
    if (rounds != 0 && step > 0 && !(speed < 0 && before == 0)) ++loops;
  }
  seconds = std::clamp(seconds, 0.0, length);
}

void Animator::keep_to_layer(const Clip& clip, std::uint32_t layer, Retargeting& plan) const {
  std::vector<bool> within(model_.nodes.size());
  for (std::uint32_t i = layer; i < within.size(); ++i) {
    within[i] = i == layer || within[model_.nodes[i].parent];
  }
  for (std::size_t i = 0; i < plan.nodes.size(); ++i) {
    std::uint32_t& node = plan.nodes[i];
    if (node == kNone || clip.channels[i].property == Property::Pointer || !within[node]) {
      node = kNone;
    }
  }
  std::erase_if(plan.held, [&](const Retargeting::Held& held) { return !within[held.node]; });
}

Animator::Track* Animator::latest(std::uint32_t layer) {
  const auto found = std::find_if(tracks_.rbegin(), tracks_.rend(), [&](const Track& track) {
    return track.layer == layer && !track.leaving;
  });
  return found == tracks_.rend() ? nullptr : &*found;
}

bool Animator::play(std::shared_ptr<const Model>&& source, const Clip& clip,
                    const AnimationOptions& options, std::uint32_t layer) {
  Track* const current = latest(layer);
  if (!options.restart && current != nullptr && current->clip == &clip && !current->at_end()) {
    current->speed = options.speed;
    current->loop = options.loop;
    return true;
  }
  Retargeting plan = retarget(ModelData::of(*source), clip, model_);
  if (layer != 0) keep_to_layer(clip, layer, plan);
  if ((&ModelData::of(*source) != &model_ || layer != 0) &&
      std::ranges::all_of(plan.nodes, [](auto node) { return node == kNone; })) {
    return false;
  }
  for (Track& track : tracks_) {
    if (track.layer == layer && (!options.keep_others || track.clip == &clip)) {
      track.fade_out(options.fade_seconds);
    }
  }
  // A game that begins a fade in every tick would otherwise pile them up. A clip that stays is
  // there only once.
  if (std::ranges::count(tracks_, true, &Track::leaving) >= kMaxFadingOut) {
    std::ranges::min_element(tracks_, {}, [](const Track& track) {
      return track.leaving ? track.weight : 2;
    })->fade_out(0);
  }
  const bool fades = options.fade_seconds > 0;
  const bool from_end = options.speed < 0 && options.start_seconds == 0;
  const auto place =
      std::ranges::find_if(tracks_, [&](const Track& it) { return it.layer < layer; });
  tracks_.insert(place, {.source = std::move(source),
                         .clip = &clip,
                         .plan = std::move(plan),
                         .layer = layer,
                         .seconds = from_end ? clip.seconds : options.start_seconds,
                         .speed = options.speed,
                         .loop = options.loop,
                         .weight = fades ? 0.0F : 1.0F,
                         .fade_rate = fades ? 1 / options.fade_seconds : 0});
  return true;
}

void Animator::stop(float fade_seconds, std::uint32_t layer) {
  for (Track& track : tracks_) {
    if (layer == kNone || track.layer == layer) track.fade_out(fade_seconds);
  }
}

bool Animator::seek(float seconds, std::uint32_t layer) {
  Track* const track = latest(layer);
  if (track != nullptr) track->seconds = seconds;
  return track != nullptr;
}

std::optional<ClipState> Animator::state(std::uint32_t layer) const {
  const Track* const track = const_cast<Animator*>(this)->latest(layer);
  if (track == nullptr) return std::nullopt;
  const Clip* const first = ModelData::of(*track->source).clips.data();
  return ClipState{track->source,
                   static_cast<std::size_t>(track->clip - first),
                   static_cast<float>(track->seconds),
                   track->clip->seconds,
                   track->loops,
                   track->at_end()};
}

void Animator::set_speed(float speed) {
  for (Track& track : tracks_) track.speed = speed;
}

std::vector<Animator::Playing> Animator::clips() const {
  std::vector<Playing> all;
  for (const Track& track : tracks_) {
    if (track.leaving) continue;
    const AnimationOptions options = {.loop = track.loop,
                                      .speed = track.speed,
                                      .start_seconds = static_cast<float>(track.seconds),
                                      .keep_others = true};
    all.push_back({track.source, track.clip, track.layer, options});
  }
  return all;
}

bool Animator::playing() const {
  return std::any_of(tracks_.begin(), tracks_.end(),
                     [](const Track& track) { return !track.leaving && !track.at_end(); });
}

bool Animator::moving() const {
  return std::any_of(tracks_.begin(), tracks_.end(), [](const Track& track) {
    return track.fade_rate != 0 || (track.speed != 0 && track.clip->seconds > 0 && !track.at_end());
  });
}

std::span<const Animator::Pose> Animator::advance(float seconds, std::span<float> weights) {
  std::fill(poses_.begin(), poses_.end(), Pose{.transform = {{}, {0, 0, 0, 0}, {}}});
  std::fill(values_.begin(), values_.end(), Value{});
  std::uint32_t layer = tracks_.empty() ? 0 : tracks_.front().layer;
  for (Track& track : tracks_) {
    if (std::exchange(layer, track.layer) != track.layer) {
      for (Pose& pose : poses_) pose.taken = pose.share;
    }
    track.advance(seconds);
    add(track, weights);
  }
  for (std::uint32_t node = 0; node < poses_.size(); ++node) settle(node, weights);
  settle_values();
  // Only now, so that a clip's last act is to hand its nodes back to the rest pose.
  std::erase_if(tracks_, [](const Track& track) { return track.leaving && track.weight == 0; });
  return poses_;
}

void Animator::add(const Track& track, std::span<float> weights) {
  const Retargeting& plan = track.plan;
  std::array<float, limits::kMorphTargets> room;
  for (std::size_t i = 0; i < plan.nodes.size(); ++i) {
    if (plan.nodes[i] == kNone) continue;
    const Channel& channel = track.clip->channels[i];
    const std::span value = std::span(room).first(channel.width);
    sample(channel, static_cast<float>(track.seconds), value);
    if (!plan.joints.empty()) plan.joints[i].apply(channel.property, value);
    add(channel.property, plan.nodes[i], value, track.weight, weights);
  }
  for (const auto& [node, turn] : plan.held) {
    add(Property::Rotation, node, std::array{turn.x, turn.y, turn.z, turn.w}, track.weight,
        weights);
  }
}

void Animator::add(Property property, std::uint32_t node, std::span<const float> value,
                   float weight, std::span<float> weights) {
  if (property == Property::Pointer) {
    Value& total = values_[node];
    for (std::size_t i = 0; i < value.size(); ++i) total.floats[i] += value[i] * weight;
    total.share += weight;
    total.driven = true;
    return;
  }
  Pose& pose = poses_[node];
  Transform& sum = pose.transform;
  weight *= std::max(1 - pose.taken[static_cast<int>(property)], 0.0F);
  switch (property) {
    case Property::Pointer:
      break;
    case Property::Position:
      sum.position = sum.position + Vec3{value[0], value[1], value[2]} * weight;
      break;
    case Property::Rotation:
      sum.rotation = add_rotation(sum.rotation, quat_at(value), weight);
      break;
    case Property::Scale:
      sum.scale = sum.scale + Vec3{value[0], value[1], value[2]} * weight;
      break;
    case Property::Weights:
      const std::span own = weights_of(model_, model_.nodes[node], weights);
      for (std::size_t i = 0; i < own.size(); ++i) {
        own[i] = (pose.drives(Property::Weights) ? own[i] : 0) + value[i] * weight;
      }
      break;
  }
  pose.driven[static_cast<int>(property)] = true;
  pose.share[static_cast<int>(property)] += weight;
}

void Animator::settle_values() {
  for (std::size_t i = 0; i < values_.size(); ++i) {
    Value& value = values_[i];
    for (std::size_t part = 0; part < 4; ++part) {
      // A property at rest may be infinite, and must then not be multiplied by zero.
      if (value.share < 1)
        value.floats[part] += model_.properties[i].rest[part] * (1 - value.share);
      if (value.share > 1) value.floats[part] /= value.share;
    }
  }
}

// Turns sums into means. The rest pose makes up what the clips' weights lack of 1.
void Animator::settle(std::uint32_t node, std::span<float> weights) {
  Pose& pose = poses_[node];
  const auto lack = [&](Property property) {
    return std::max(1 - pose.share[static_cast<int>(property)], 0.0F);
  };
  const auto mean = [&](Property property, auto sum, auto rest) {
    return (sum + rest * lack(property)) *
           (1 / std::max(pose.share[static_cast<int>(property)], 1.0F));
  };
  const Transform& rest = model_.nodes[node].transform;
  Transform& sum = pose.transform;
  if (pose.drives(Property::Position))
    sum.position = mean(Property::Position, sum.position, rest.position);
  if (pose.drives(Property::Scale)) sum.scale = mean(Property::Scale, sum.scale, rest.scale);
  if (pose.drives(Property::Rotation)) {
    sum.rotation = normalize(add_rotation(sum.rotation, rest.rotation, lack(Property::Rotation)));
  }
  if (pose.drives(Property::Weights)) {
    const std::span own = weights_of(model_, model_.nodes[node], weights);
    const std::span rest_weights = weights_of(model_, model_.nodes[node], model_.weights);
    for (std::size_t i = 0; i < own.size(); ++i)
      own[i] = mean(Property::Weights, own[i], rest_weights[i]);
  }
}

}  // namespace reprise
