#include "script/stage.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "script/fault.h"

namespace reprise::script {
namespace {

constexpr std::uint64_t kNodeBytes = 1024;
constexpr std::uint64_t kOverlayItemBytes = 256;

void keep(std::vector<SharedAsset>& assets, const SharedAsset& asset) {
  if (asset && std::ranges::find(assets, asset) == assets.end()) assets.push_back(asset);
}

}  // namespace

Stage::Stage(Engine& engine, View& view, std::uint64_t limit_bytes, std::function<void()> collect)
    : scene(view.scene()),
      engine_(engine),
      limit_bytes_(limit_bytes),
      collect_(std::move(collect)) {}

Stage::~Stage() {
  for (const Playing& playing : voices_) engine_.mixer().stop(playing.voice);
  scene.remove(root_);
  scene.remove(camera_);
  if (overlay_) scene.overlay().clear();
  if (first_environment_) scene.set_environment(*first_environment_);
  if (first_orbit_) scene.set_orbit(*first_orbit_);
}

std::uint64_t Stage::room(std::uint64_t wanted) {
  if (wanted > limit_bytes_ - bytes_) {
    drop_finished_voices();
    collect_();
  }
  return limit_bytes_ - bytes_;
}

Charge Stage::charge(std::uint64_t bytes) {
  if (bytes > room(bytes)) past_limit();
  return {bytes_, bytes};
}

void Stage::past_limit() const {
  throw Fault{fmt::format("the package is past its limit of {} KiB of the engine's memory",
                          limit_bytes_ >> 10U),
              true};
}

Node Stage::root() {
  if (!scene.contains(root_)) {
    nodes_.clear();
    root_ = scene.add_node();
    if (!root_) throw Fault{"the scene is full", true};
  }
  return root_;
}

Node Stage::camera_node() {
  if (!scene.contains(camera_)) camera_ = scene.add_node();
  return camera_;
}

Node Stage::add(const SharedAsset& model, std::string_view name, Node parent) {
  if (!parent) parent = root();
  Held held{charge(kNodeBytes + name.size() + (model ? model->model->copy_bytes() : 0))};
  keep(held.assets, model);
  const Node node =
      model ? scene.spawn(model->model, parent) : scene.add_node(std::string(name), {}, parent);
  if (!node) throw Fault{"the scene is full", true};
  nodes_[node.slot] = std::move(held);
  return node;
}

void Stage::note_clip(Node node, std::string_view layer, const SharedAsset& source) {
  while (node && !nodes_.contains(node.slot)) node = scene.parent(node);
  if (!node) return;
  Held& held = nodes_[node.slot];
  keep(held.assets, source);
  if (layer.empty() || std::ranges::find(held.layers, layer) != held.layers.end()) return;
  held.charge.absorb(charge(scene.model(node)->copy_bytes()));
  held.layers.emplace_back(layer);
}

void Stage::remove(Node node) {
  for (std::vector<Node> left{node}; !left.empty();) {
    const Node next = left.back();
    left.pop_back();
    nodes_.erase(next.slot);
    for (const Node child : scene.children(next)) left.push_back(child);
  }
  scene.remove(node);
}

bool Stage::owns(Node node) const {
  while (node && node != root_) node = scene.parent(node);
  return static_cast<bool>(node);
}

void Stage::set_environment(const Environment& environment,
                            const std::optional<SharedAsset>& panorama) {
  if (!first_environment_) first_environment_ = scene.environment();
  scene.set_environment(environment);
  if (panorama) panorama_ = *panorama;
}

void Stage::set_orbit(const Orbit& orbit) {
  if (!first_orbit_) first_orbit_ = scene.orbit();
  scene.set_orbit(orbit);
}

Overlay& Stage::draw(std::size_t items, const SharedAsset& asset) {
  if (!overlay_) overlay_.emplace();
  overlay_->charge.absorb(charge(items * kOverlayItemBytes));
  keep(overlay_->assets, asset);
  return scene.overlay();
}

void Stage::clear_overlay() {
  scene.overlay().clear();
  overlay_.reset();
}

Voice Stage::play(const SharedAsset& sound, const PlayOptions& options, std::size_t most_voices) {
  Mixer& mixer = engine_.mixer();
  drop_finished_voices();
  // Stopped voices are free only after the next commit, so a loop of plays could take them all.
  if (++started_ > most_voices) return {};
  if (voices_.size() >= most_voices) {
    mixer.stop(voices_.front().voice);
    voices_.erase(voices_.begin());
  }
  PlayOptions held = options;
  held.paused = voices_held_;
  const Result<Voice> voice = mixer.play(sound->sound, held);
  if (!voice && voice.error().code == ErrorCode::Full) return {};
  voices_.push_back({value_of(voice), sound});
  return *voice;
}

bool Stage::sounding() const {
  return std::ranges::any_of(voices_,
                             [&](const Playing& it) { return engine_.mixer().playing(it.voice); });
}

void Stage::hold_voices(bool held) {
  voices_held_ = held;
  for (const Playing& playing : voices_) {
    held ? engine_.mixer().pause(playing.voice) : engine_.mixer().resume(playing.voice);
  }
}

void Stage::drop_finished_voices() {
  std::erase_if(voices_, [&](const Playing& it) { return !engine_.mixer().playing(it.voice); });
}

}  // namespace reprise::script
