#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "host/reconciler.h"
#include "reprise/mixer.h"
#include "viewer/shown_model.h"

namespace reprise {

// A mixer's buses cannot be removed, so views take turns with those that measure a level.
class MeteredBuses {
 public:
  class Meter;
  struct Entry {
    Bus bus;
    std::shared_ptr<Meter> meter;
  };

  // The mixer is asked for only once a sound plays.
  explicit MeteredBuses(std::function<Mixer&()> mixer) : mixer_(std::move(mixer)) {}

  Mixer& mixer() const { return mixer_(); }
  Result<Entry> take();
  void give_back(Entry entry) { free_.push_back(std::move(entry)); }
  // With the session's mixer.
  void clear() { free_ = std::vector<Entry>(); }

 private:
  std::function<Mixer&()> mixer_;
  std::vector<Entry> free_;
};

// Plays the sound that a view's description names while the view is shown, and moves a morph by
// its level. Thread: the Game role.
class ViewSound {
 public:
  explicit ViewSound(MeteredBuses& buses) : buses_(buses) {}

  // `model` is the view's own, or null.
  void follow(DescribedView& view, const SoundDescription& wanted, const ShownModel* model);
  void advance(DescribedView& view, const ShownModel* model);
  void finished(DescribedView& view, const VoiceFinished& news, const ShownModel* model);
  void stop(DescribedView& view, const ShownModel* model);
  // So that it goes on from there after a reenter.
  void keep_place(DescribedView& view) const;
  bool is_playing() const { return static_cast<bool>(voice_); }
  PlayStatus status() const;

 private:
  Result<> start(const DescribedView& view, const ModelSource& source,
                 const SoundDescription& wanted);
  void end(DescribedView& view, const std::optional<Error>& error) const {
    view.amend(view.id(), [&](ViewDescription& description) {
      if (description.sound.file.request == request_) description.sound = {};
    });
    if (error) view.report(view.id(), *error);
    view.tell({ViewEvent::Type::SoundEnded, view.id(), request_});
  }

  MeteredBuses& buses_;
  RequestId request_ = 0;
  std::string morph_;
  MeteredBuses::Entry bus_;
  Voice voice_;
  float length_ = 0;
};

}  // namespace reprise
