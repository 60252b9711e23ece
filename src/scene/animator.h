#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "scene/model_data.h"
#include "scene/retarget.h"

namespace reprise {

// Writes the channel's `width` floats at that time. Outside its keys, the nearest one holds.
void sample(const Channel& channel, float seconds, std::span<float> value);

// Plays and blends clips for one copy of a model, which must outlive it.
class Animator {
 public:
  // What the clips make of one node. A property that no clip names is not `driven`.
  struct Pose {
    Transform transform;
    std::array<float, 4> share{};  // By Property: the sum of the clips' weights.
    std::array<float, 4> taken{};  // The part of that which deeper layers have.
    std::array<bool, 4> driven{};

    bool drives(Property property) const { return driven[static_cast<int>(property)]; }
  };

  // What the clips make of one of the model's properties.
  struct Value {
    std::array<float, 4> floats{};
    float share = 0;
    bool driven = false;
  };

  explicit Animator(const ModelData& model)
      : model_(model), poses_(model.nodes.size()), values_(model.properties.size()) {}

  // A layer is named by its node; the root's is the whole model. Another model's clip is matched by
  // node name. If none matches, it returns false, changes nothing and leaves `source` alone.
  bool play(std::shared_ptr<const Model>&& source, const Clip& clip,
            const AnimationOptions& options, std::uint32_t layer = 0);
  // kNone stops all.
  void stop(float fade_seconds, std::uint32_t layer);
  bool seek(float seconds, std::uint32_t layer);
  std::optional<ClipState> state(std::uint32_t layer) const;
  void set_speed(float speed);

  struct Playing {
    std::shared_ptr<const Model> source;
    const Clip* clip;
    std::uint32_t layer;
    AnimationOptions options;  // That go on from where it is; without the layer.
  };
  // Those that are not fading out.
  std::vector<Playing> clips() const;

  bool playing() const;
  // Whether time would change the pose.
  bool moving() const;
  // Moves time on, and writes the morph weights that the clips drive. Returns a pose for each node.
  std::span<const Pose> advance(float seconds, std::span<float> weights);
  // As of the last advance.
  std::span<const Value> values() const { return values_; }

 private:
  struct Track {
    std::shared_ptr<const Model> source;
    const Clip* clip = nullptr;
    Retargeting plan;
    std::uint32_t layer = 0;
    std::uint32_t loops = 0;
    double seconds = 0;
    float speed = 1;
    bool loop = true;
    float weight = 1;
    float fade_rate = 0;  // Of the weight, in a second.
    bool leaving = false;

    bool at_end() const { return !loop && (speed < 0 ? seconds <= 0 : seconds >= clip->seconds); }
    void fade_out(float fade_seconds);
    void advance(float step);
  };

  void keep_to_layer(const Clip& clip, std::uint32_t layer, Retargeting& plan) const;
  Track* latest(std::uint32_t layer);
  void add(const Track& track, std::span<float> weights);
  void add(Property property, std::uint32_t node, std::span<const float> value, float weight,
           std::span<float> weights);
  void settle(std::uint32_t node, std::span<float> weights);

  void settle_values();

  const ModelData& model_;
  std::vector<Track> tracks_;  // Deeper layers first, and then oldest first.
  std::vector<Pose> poses_;
  std::vector<Value> values_;
};

}  // namespace reprise
