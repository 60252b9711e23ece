#include "viewer/shown_clips.h"

#include <algorithm>
#include <utility>

namespace reprise {

bool ShownClips::follow(DescribedView& view, const std::map<std::string, Playback>& wanted) {
  bool is_whole = true;
  for (const auto& [name, playback] : wanted) {
    const std::span<const LoadedModel> models = view.models();
    const auto found = std::ranges::find(models, playback.source == 0 ? model_ : playback.source,
                                         &LoadedModel::id);
    const LoadedModel* source = found == models.end() ? nullptr : &*found;
    if (source == nullptr && view.is_coming(playback.source)) {
      is_whole = false;
      continue;
    }
    const bool is_outside = playback.source != 0 && source != nullptr;
    if (is_outside && (source->loading || !source->model)) {
      is_whole &= !source->loading;
      continue;
    }
    const auto known = layers_.find(name);
    if (known == layers_.end() || known->second.playback.serial != playback.serial) {
      begin(view, name, playback, source);
    } else if (is_outside &&
               std::exchange(known->second.source_request, source->request) != source->request) {
      // If the new file lacks it, the old one's plays on until the host asks for another.
      if (play(view.scene(), name, playback, source)) catch_up(view.scene(), name, known->second);
    } else if (std::exchange(known->second.playback.seeks, playback.seeks) != playback.seeks) {
      view.scene().seek(copy_, playback.options.start_seconds, name);
      catch_up(view.scene(), name, known->second);
    }
  }
  return is_whole;
}

void ShownClips::begin(DescribedView& view, const std::string& name, Playback wanted,
                       const LoadedModel* source) {
  Scene& scene = view.scene();
  const auto known = layers_.find(name);
  const bool is_first = known == layers_.end();
  if (is_first && name.empty()) wanted.options.fade_seconds = 0;
  const Result<> played = play(scene, name, wanted, source);
  if (played) {
    if (wanted.seeks > 0) scene.seek(copy_, wanted.options.start_seconds, name);
    Layer& layer = layers_[name] = {std::move(wanted), source == nullptr ? 0 : source->request};
    return catch_up(scene, name, layer);
  }

  // What was refused is forgotten, or every reenter would report it again.
  refuse(view, model_, played.error(), wanted.name);
  const std::uint32_t serial = wanted.serial;
  Layer& layer = layers_[name];
  if (is_first) {
    layer.playback = {.clip = name.empty() ? Playback::Clip::First : Playback::Clip::None};
    (void)play(scene, name, layer.playback, nullptr);
  }
  layer.playback.serial = serial;
  view.amend(model_, [&](ViewDescription& description) {
    ModelDescription* kept = description.model.find(request_);
    if (kept != nullptr && kept->layers[name].serial == serial) kept->layers[name] = layer.playback;
  });
}

Result<> ShownClips::play(Scene& scene, const std::string& layer, const Playback& playback,
                          const LoadedModel* source) const {
  if (playback.source != 0 && source == nullptr) {
    return Error{ErrorCode::NotFound, "the model with the animation has been removed"};
  }
  const std::shared_ptr<const Model> clips =
      playback.source == 0 ? scene.model(copy_) : source->model;
  // A model of the view's own need have no animation, but a file that is there for one must.
  if (playback.clip == Playback::Clip::None ||
      (playback.clip == Playback::Clip::First && playback.source == 0 &&
       clips->animations().empty())) {
    scene.stop_layer(copy_, layer, playback.options.fade_seconds);
    return {};
  }
  AnimationOptions options = playback.options;
  options.layer = layer;
  const bool is_first = playback.clip == Playback::Clip::First && !clips->animations().empty();
  return scene.play(copy_, clips, is_first ? clips->animations().front() : playback.name, options);
}

// One that is held at its end has not just ended.
void ShownClips::catch_up(const Scene& scene, const std::string& name, Layer& layer) const {
  const std::optional<ClipState> state = scene.clip(copy_, name);
  layer.loops = state ? state->loops : 0;
  layer.ended = state && state->ended && layer.playback.options.speed == 0;
}

void ShownClips::advance(DescribedView& view) {
  for (auto& [name, layer] : layers_) {
    // Nobody asked for the clip that a model starts with, so it wakes nobody.
    if (layer.playback.serial == 0 || layer.playback.clip == Playback::Clip::None) continue;
    const std::optional<ClipState> state = view.scene().clip(copy_, name);
    if (!state) continue;
    const auto tell = [&](ViewEvent::Type type) {
      view.tell({type, model_, request_, state->source->animations()[state->index]});
    };
    if (std::exchange(layer.loops, state->loops) != state->loops) tell(ViewEvent::Type::ClipLooped);
    if (!std::exchange(layer.ended, state->ended) && state->ended) tell(ViewEvent::Type::ClipEnded);
  }
}

void ShownClips::describe(DescribedView& view, PlayStatus& status) const {
  const std::optional<ClipState> state = view.scene().clip(copy_);
  if (!state || layers_.empty()) return;
  const ViewId source = layers_.begin()->second.playback.source;
  for (const LoadedModel& model : view.models()) {
    if (model.id == (source == 0 ? model_ : source) && model.model == state->source) {
      status.clip_source = model.id;
    }
  }
  status.clip = state->index;
  status.clip_seconds = state->seconds;
  status.clip_length = state->length;
  status.clip_ended = state->ended;
}

void ShownClips::hold_last_poses(DescribedView& view) const {
  for (const auto& entry : layers_) {
    const std::optional<ClipState> state = view.scene().clip(copy_, entry.first);
    if (!state || !state->ended) continue;
    view.amend(model_, [&](ViewDescription& description) {
      ModelDescription* kept = description.model.find(request_);
      if (kept == nullptr) return;
      Playback& playback = kept->layers[entry.first];
      const Playback& played = entry.second.playback;
      if (playback.serial != played.serial || playback.seeks != played.seeks) return;
      playback.options = {.loop = false, .speed = 0, .start_seconds = state->seconds};
    });
  }
}

}  // namespace reprise
