// The C API's calls on the animations of the viewer's models.

#include "c_api/description.h"

using namespace reprise;
using namespace reprise::c_api;

namespace {

constexpr std::size_t kMostLayers = 32;

Result<Playback> playback_of(const char* name, const reprise_animation& given) {
  if (!finite({given.speed, given.fade_seconds, given.start_seconds}) || given.fade_seconds < 0 ||
      given.start_seconds < 0) {
    return invalid("options: every number must be finite, and times zero or more");
  }
  if (given.flags >= 2 * REPRISE_PLAY_RESTART) return unknown_flag("options");
  if (Result<> checked = check_name(name == nullptr ? "" : name); !checked) return checked.error();
  const bool still = (given.flags & REPRISE_PLAY_STILL) != 0;
  return Playback{.clip = name == nullptr ? Playback::Clip::First : Playback::Clip::Named,
                  .name = name == nullptr ? "" : name,
                  .options = {.loop = (given.flags & REPRISE_PLAY_ONCE) == 0,
                              .speed = still ? 0 : or_default(given.speed, 1),
                              .fade_seconds = given.fade_seconds,
                              .start_seconds = given.start_seconds,
                              .restart = still || given.start_seconds > 0 ||
                                         (given.flags & REPRISE_PLAY_RESTART) != 0},
                  .source = given.source};
}

Result<> set_playback(Embedding& embedding, ViewId id, const char* node, Playback playback) {
  if (Result<> checked = check_name(node); !checked) return checked;
  return edit(embedding, id, [&](ViewDescription& description) -> Result<> {
    const Result<Playback*> layer =
        entry_for(description.model.current().layers, node, kMostLayers);
    if (!layer) return layer.error();
    playback.serial = (*layer)->serial + 1;
    **layer = std::move(playback);
    return {};
  });
}

}  // namespace

reprise_result reprise_play_animation(reprise_engine engine, reprise_view view, const char* name,
                                      const reprise_animation* options) {
  return reprise_play_layer(engine, view, "", name, options);
}

reprise_result reprise_stop_animation(reprise_engine engine, reprise_view view,
                                      float fade_seconds) {
  return reprise_stop_layer(engine, view, "", fade_seconds);
}

reprise_result reprise_play_layer(reprise_engine engine, reprise_view view, const char* node,
                                  const char* name, const reprise_animation* options) {
  return call(engine, [&](Embedding& embedding) -> Result<> {
    const Result<reprise_animation> given = read_optional(options, "options");
    Result<Playback> playback = given ? playback_of(name, *given) : given.error();
    if (!playback) return playback.error();
    if (playback->source == view) playback->source = 0;
    if (playback->source != 0) {
      const Result<ViewId> theirs = embedding.runtime->views().view_of(playback->source);
      if (!theirs) return theirs.error();
      const Result<ViewId> ours = embedding.runtime->views().view_of(view);
      if (ours && *ours != *theirs) return invalid("options: the source is in another view");
    }
    return set_playback(embedding, view, node, *std::move(playback));
  });
}

reprise_result reprise_stop_layer(reprise_engine engine, reprise_view view, const char* node,
                                  float fade_seconds) {
  return call(engine, [&](Embedding& embedding) -> Result<> {
    if (!finite({fade_seconds}) || fade_seconds < 0) return invalid("fade must be zero or more");
    return set_playback(embedding, view, node,
                        {.clip = Playback::Clip::None, .options = {.fade_seconds = fade_seconds}});
  });
}

reprise_result reprise_seek_animation(reprise_engine engine, reprise_view view, float seconds) {
  return change_model(engine, view, [&](ModelDescription& model) -> Result<> {
    if (!finite({seconds}) || seconds < 0) return invalid("seconds must be zero or more");
    Playback& playback = model.layers.at("");
    playback.options.start_seconds = seconds;
    ++playback.seeks;
    return {};
  });
}

reprise_result reprise_get_status(reprise_engine engine, reprise_view view,
                                  reprise_status* status) {
  return call(engine, [&](Embedding& embedding) -> Result<> {
    if (!embedding.game->is_viewer()) return not_the_viewer();
    const Result<PlayStatus> now = embedding.runtime->views().status(view);
    if (!now) return now.error();
    return write_struct(status, "status",
                        {.animation_source = now->clip_source,
                         .animation = now->clip,
                         .animation_ended = now->clip_ended ? 1U : 0U,
                         .animation_seconds = now->clip_seconds,
                         .animation_duration = now->clip_length,
                         .sounding = now->sounding ? 1U : 0U,
                         .sound_seconds = now->sound_seconds,
                         .sound_duration = now->sound_length,
                         .sound_level = now->sound_level});
  });
}
