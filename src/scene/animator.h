#pragma once

#include <memory>
#include <span>
#include <vector>

#include "scene/model_data.h"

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

  // Another model's clip is matched by node name. If no name matches, it returns false, changes
  // nothing and leaves `source` with the caller.
  bool play(std::shared_ptr<const Model>&& source, const Clip& clip,
            const AnimationOptions& options);
  void stop(float fade_seconds);
  void set_speed(float speed);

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
    std::vector<std::uint32_t> nodes;  // For each channel; may be kNone.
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

  std::vector<std::uint32_t> match_nodes(const ModelData& source, const Clip& clip) const;
  void add(const Channel& channel, std::uint32_t node, const Track& track,
           std::span<float> weights);
  void settle(std::uint32_t node, std::span<float> weights);

  void settle_values();

  const ModelData& model_;
  std::vector<Track> tracks_;
  std::vector<Pose> poses_;
  std::vector<Value> values_;
};

}  // namespace reprise
