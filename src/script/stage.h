#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "reprise/engine.h"
#include "script/objects.h"

namespace reprise::script {

// All that a package has put into the engine. It counts what that holds, and takes it all out
// again at its end. Its functions throw a Fault.
class Stage {
 public:
  // `collect` is to drop the assets that the script no longer refers to.
  Stage(Engine& engine, View& view, std::uint64_t limit_bytes, std::function<void()> collect);
  ~Stage();
  Stage(const Stage&) = delete;
  Stage& operator=(const Stage&) = delete;

  std::uint64_t limit_bytes() const { return limit_bytes_; }
  // What is left, after freeing what can be if that is less than `wanted`.
  std::uint64_t room(std::uint64_t wanted);
  Charge charge(std::uint64_t bytes);
  [[noreturn]] void past_limit() const;

  // The script's nodes are all under this one, which it never sees.
  Node root();
  // A copy of the model, or without one an empty node.
  Node add(const SharedAsset& model, std::string_view name, Node parent);
  // Counts a layer that the node's copy has not played before, and keeps the clip's source.
  void note_clip(Node node, std::string_view layer, const SharedAsset& source);
  void remove(Node node);
  bool owns(Node node) const;
  Node camera_node();

  void set_environment(const Environment& environment, const std::optional<SharedAsset>& panorama);
  void set_orbit(const Orbit& orbit);

  // For so many more quads, which use that asset, if any.
  Overlay& draw(std::size_t items, const SharedAsset& asset);
  void clear_overlay();

  // Null if there is no voice to be had.
  Voice play(const SharedAsset& sound, const PlayOptions& options, std::size_t most_voices);
  bool sounding() const;
  void hold_voices(bool held);
  void begin_callback() { started_ = 0; }
  void drop_finished_voices();

  Scene& scene;

 private:
  struct Held {
    Charge charge;
    std::vector<SharedAsset> assets;
    std::vector<std::string> layers;
  };
  struct Playing {
    Voice voice;
    SharedAsset sound;
  };

  Engine& engine_;
  const std::uint64_t limit_bytes_;
  std::function<void()> collect_;
  std::uint64_t bytes_ = 0;

  Node root_;
  Node camera_;
  std::map<std::uint32_t, Held> nodes_;  // By the slot of each that `add` returned.
  std::optional<Environment> first_environment_;
  SharedAsset panorama_;
  std::optional<Orbit> first_orbit_;
  std::optional<Held> overlay_;
  std::vector<Playing> voices_;  // Oldest first.
  std::size_t started_ = 0;      // Voices, in this callback.
  bool voices_held_ = true;      // Until the first resume, which a hidden view never gets.
};

// Ends a binding that has tried to add to the overlay.
int drawn(const Overlay& overlay, bool added);

}  // namespace reprise::script
