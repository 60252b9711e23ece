#include "viewer/view_sound.h"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <utility>

namespace reprise {
namespace {

constexpr float kLoudSpeech = 0.2F;  // Its root mean square, at which a mouth is wide open.
constexpr float kOpenSeconds = 0.015F;
constexpr float kCloseSeconds = 0.06F;

}  // namespace

// Thread: the audio thread writes the level, and the Game role reads and resets it.
class MeteredBuses::Meter final : public AudioEffect {
 public:
  void process(std::span<float> left, std::span<float> right, int rate) noexcept override {
    if (left.empty()) return;
    float energy = 0;
    for (std::size_t i = 0; i < left.size(); ++i) energy += left[i] * left[i] + right[i] * right[i];
    const auto frames = static_cast<float>(left.size());
    const float now = std::min(std::sqrt(energy / frames) / kLoudSpeech, 1.0F);
    const float before = level.load(std::memory_order_relaxed);
    const float seconds = now > before ? kOpenSeconds : kCloseSeconds;
    const float next =
        std::lerp(now, before, std::exp(-frames / static_cast<float>(rate) / seconds));
    level.store(next < 1e-3F ? 0 : next, std::memory_order_relaxed);
  }

  std::atomic<float> level = 0;
};

Result<MeteredBuses::Entry> MeteredBuses::take() {
  if (free_.empty()) {
    const auto meter = std::make_shared<Meter>();
    const Result<Bus> bus = mixer().add_bus(kMasterBus, {.effect = meter});
    if (!bus) return Error{ErrorCode::Full, "at most 31 views play a sound at once"};
    return Entry{*bus, meter};
  }
  Entry entry = std::move(free_.back());
  free_.pop_back();
  entry.meter->level = 0;
  return entry;
}

void ViewSound::follow(DescribedView& view, const SoundDescription& wanted,
                       const ShownModel* model) {
  const bool awaits_mouth = !wanted.morph.empty() && view.models().front().loading;
  if (wanted.file.request != request_ && !awaits_mouth) {
    stop(view, model);
    request_ = wanted.file.request;
    if (wanted.file.source) {
      if (const Result<> started = start(view, *wanted.file.source, wanted); !started) {
        return end(view, started.error());
      }
      morph_ = wanted.morph;
      advance(view, model);
    }
  }
  if (voice_) view.is_shown() ? buses_.mixer().resume(voice_) : buses_.mixer().pause(voice_);
}

Result<> ViewSound::start(const DescribedView& view, const ModelSource& source,
                          const SoundDescription& wanted) {
  const Result<std::shared_ptr<File>> file = source.mount->open(source.path);
  const Result<Sound> sound = file ? Sound::stream(*file) : file.error();
  if (!sound) return sound.error();
  Result<MeteredBuses::Entry> bus = buses_.take();
  if (!bus) return bus.error();
  // The gain is the bus's, so that a quiet voice moves the mouth as far.
  Mixer& mixer = buses_.mixer();
  const Result<> set = mixer.set_bus_options(bus->bus, {.effect = bus->meter, .gain = wanted.gain});
  const Result<Voice> voice = set ? mixer.play(*sound, {.loop = wanted.loop,
                                                        .paused = !view.is_shown(),
                                                        .bus = bus->bus,
                                                        .from = wanted.start_seconds})
                                  : set.error();
  if (!voice) {
    buses_.give_back(*std::move(bus));
    return voice.error();
  }
  bus_ = *std::move(bus);
  voice_ = *voice;
  length_ = static_cast<float>(sound->seconds());
  return {};
}

void ViewSound::stop(DescribedView& view, const ShownModel* model) {
  if (!voice_) return;
  buses_.mixer().stop(std::exchange(voice_, {}));
  buses_.give_back(std::exchange(bus_, {}));
  const std::string morph = std::exchange(morph_, {});
  if (model != nullptr && !morph.empty()) {
    (void)view.scene().set_morph(model->copy(), morph, model->morph(morph));
  }
}

void ViewSound::advance(DescribedView& view, const ShownModel* model) {
  if (!voice_ || model == nullptr || morph_.empty()) return;
  const Result<> moved = view.scene().set_morph(model->copy(), morph_, bus_.meter->level);
  if (moved) return;
  morph_.clear();
  view.report(view.id(), moved.error());
  view.amend(view.id(), [&](ViewDescription& description) {
    if (description.sound.file.request == request_) description.sound.morph.clear();
  });
}

void ViewSound::finished(DescribedView& view, const VoiceFinished& news, const ShownModel* model) {
  if (news.voice != voice_) return;
  stop(view, model);
  end(view, news.error);
}

void ViewSound::keep_place(DescribedView& view) const {
  if (!voice_) return;
  const float seconds = status().sound_seconds;
  view.amend(view.id(), [&](ViewDescription& description) {
    if (description.sound.file.request == request_) {
      description.sound.start_seconds = seconds;
    }
  });
}

PlayStatus ViewSound::status() const {
  if (!voice_) return {};
  return {.sounding = true,
          .sound_seconds = static_cast<float>(buses_.mixer().position(voice_).value_or(length_)),
          .sound_length = length_,
          .sound_level = bus_.meter->level};
}

}  // namespace reprise
