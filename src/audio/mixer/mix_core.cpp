#include "audio/mixer/mix_core.h"

#include <algorithm>
#include <tuple>

#include "audio/mixer/sound_data.h"

namespace reprise {
namespace {

constexpr double kSilenceFadeSeconds = 0.01;
constexpr std::size_t kPrefetchVoices = 3;  // Far enough ahead to cover a trip to main memory.
// A voice must be this much louder than one that is heard to take its place.
constexpr float kStealMargin = 1.25F;

}  // namespace

MixCore::MixCore(const MixerSettings& settings, MixSignals& signals)
    : signals_(signals), max_heard_(settings.max_voices), players_(settings.max_playing) {
  context_.resampler = settings.resampler;
  if (settings.resampler == Resampler::Sinc) context_.sinc_table.emplace();
  playing_.reserve(players_.size());
  candidates_.reserve(players_.size());
}

std::size_t MixCore::memory_bytes() const {
  return players_.size() * (sizeof(VoicePlayer) + sizeof(void*) + sizeof(Candidate)) +
         (context_.sinc_table ? context_.sinc_table->memory_bytes() : 0);
}

void MixCore::set_output(AudioFormat format) {
  channels_ = format.channels;
  if (format.rate == context_.rate) return;
  const double factor = static_cast<double>(format.rate) / context_.rate;
  clock_start_ = time();
  clock_ = 0;
  context_.rate = format.rate;
  context_.ramp_frames = static_cast<int>(to_frames(kRampSeconds, format.rate));
  for (VoicePlayer* player : playing_) player->change_rate(factor, context_);
  for (BusProcessor& bus : buses_) bus.change_rate(factor, context_);
}

void MixCore::render(float* interleaved, std::size_t frames, MixMode mode) {
  context_.mode = mode;
  aim_output_gain();
  if (take_commands(is_quiet() || output_gain_.value() == 0)) choose_heard();
  while (frames > 0 && !output_gain_.rests_at(0)) {
    if (clock_ % kTickFrames == 0) tick();
    std::int64_t count = static_cast<std::int64_t>(std::min<std::size_t>(frames, frames_to_tick()));
    if (output_gain_.target() == 0) count = std::min(count, output_gain_.remaining());
    mix(static_cast<int>(count));
    if (mode != MixMode::Unheard) {
      write_output(interleaved, static_cast<int>(count));
      interleaved += count * channels_;
    }
    output_gain_.advance(count);
    clock_ += count;
    frames -= static_cast<std::size_t>(count);
  }
  const bool faded_out = output_gain_.rests_at(0);
  if (faded_out) {
    if (mode != MixMode::Unheard) std::fill_n(interleaved, frames * channels_, 0.0F);
    for (VoicePlayer* player : playing_) player->finish_if_stopped();
    remove_finished();
  }
  signals_.time.store(time(), std::memory_order_relaxed);
  signals_.faded_out = faded_out;
}

void MixCore::idle() {
  output_gain_ = Ramp(0);
  signals_.faded_out = true;
  if (!take_commands(true) && playing_.empty()) return;
  for (VoicePlayer* player : playing_) player->finish_if_stopped();
  remove_finished();
  choose_heard();
}

bool MixCore::take_commands(bool output_is_silent) {
  const CommandBatch* batch = signals_.commands.take();
  if (batch == nullptr) return false;
  if (batch->shared) apply(*batch->shared, output_is_silent);
  for (const VoiceCommand& command : batch->voices) apply(command);
  remove_finished();
  return true;
}

void MixCore::apply(const SharedCommand& shared, bool output_is_silent) {
  const bool listener_moved = shared.ears != context_.ears;
  context_.ears = shared.ears;
  for (std::uint32_t index = 0; index < shared.bus_count; ++index) {
    const BusCommand& command = shared.buses[index];
    buses_[index].update(command, output_is_silent || index >= bus_count_, context_);
    bus_is_held_[index] = !command.plays_while_paused &&
                          (index == 0 ? shared.game_paused : bus_is_held_[command.parent]);
  }
  bus_count_ = shared.bus_count;
  for (VoicePlayer* player : playing_) {
    player->set_held_by_bus(bus_is_held_[player->bus()]);
    if (listener_moved) player->follow_listener(context_);
  }
}

void MixCore::apply(const VoiceCommand& command) {
  VoicePlayer& player = players_[command.voice.slot];
  if (player.command().voice == command.voice) {
    // If it has finished, the game may already have freed what the command points to.
    if (!player.finished()) player.update(command, context_);
    return;
  }
  const std::int64_t start = to_frames(command.at - clock_start_, context_.rate);
  player.start(command, std::max<std::int64_t>(start - clock_, 0), context_);
  player.set_held_by_bus(bus_is_held_[command.bus]);
  playing_.push_back(&player);
}

void MixCore::aim_output_gain() {
  const float target = signals_.holds_time() ? 0 : 1;
  if (target == output_gain_.target()) return;
  // With no sound under way there is nothing to fade, and the next one starts at its full level.
  const bool at_once = output_gain_.value() == 0 ? !has_mixed_voices_ : is_quiet();
  output_gain_.glide(target, at_once ? 0 : to_frames(kSilenceFadeSeconds, context_.rate));
}

void MixCore::tick() {
  for (std::uint32_t index = 0; index < bus_count_; ++index) {
    const std::optional<Ducking>& ducking = buses_[index].command().ducking;
    buses_[index].tick(ducking ? buses_[ducking->by.slot].peak() : 0, context_);
  }
  for (std::uint32_t index = 0; index < bus_count_; ++index) buses_[index].reset_peak();
  if (!all_are_heard_) choose_heard();
}

void MixCore::choose_heard() {
  all_are_heard_ = playing_.size() <= max_heard_;
  if (all_are_heard_) {
    for (VoicePlayer* player : playing_) player->set_heard(true);
    return;
  }
  std::array<float, Mixer::kMaxBuses> bus_gains{};
  for (std::uint32_t index = 0; index < bus_count_; ++index) {
    const float above = index == 0 ? 1 : bus_gains[buses_[index].command().parent];
    bus_gains[index] = above * buses_[index].highest_gain();
  }
  candidates_.clear();
  for (std::uint32_t order = 0; order < playing_.size(); ++order) {
    VoicePlayer& player = *playing_[order];
    const float loudness = player.loudness() * bus_gains[player.bus()];
    if (loudness > 0 && player.sounds_within(frames_to_tick())) {
      candidates_.push_back(
          {player.command().priority, player.heard() ? loudness * kStealMargin : loudness, order});
    } else {
      player.set_heard(false);
    }
  }
  const std::size_t winners = std::min(candidates_.size(), max_heard_);
  std::nth_element(candidates_.begin(), candidates_.begin() + static_cast<std::ptrdiff_t>(winners),
                   candidates_.end(), [](const Candidate& a, const Candidate& b) {
                     return std::tie(a.priority, a.loudness, b.age_order) >
                            std::tie(b.priority, b.loudness, a.age_order);
                   });
  for (std::size_t rank = 0; rank < candidates_.size(); ++rank) {
    playing_[candidates_[rank].age_order]->set_heard(rank < winners);
  }
}

void MixCore::mix(int frames) {
  for (std::uint32_t index = 0; index < bus_count_; ++index) {
    std::fill_n(buses_[index].buffer().left.data(), frames, 0.0F);
    std::fill_n(buses_[index].buffer().right.data(), frames, 0.0F);
  }
  bool some_finished = false;
  int heard = 0;
  const std::size_t count = playing_.size();
  const auto after = [&](std::size_t index, std::size_t distance) {
    return playing_[std::min(index + distance, count - 1)];
  };
  for (std::size_t index = 0; index < count; ++index) {
    VoicePlayer* player = playing_[index];
    after(index, 3 * kPrefetchVoices)->prefetch_state();
    player->mix(context_, buses_[player->bus()].buffer(), frames, *after(index, kPrefetchVoices));
    some_finished = some_finished || player->finished();
    heard += player->is_sounding() ? 1 : 0;
  }
  signals_.heard.store(heard, std::memory_order_relaxed);
  if (some_finished) remove_finished();
  has_mixed_voices_ = !playing_.empty();

  for (std::uint32_t index = bus_count_ - 1; index > 0; --index) {
    buses_[index].process(frames, context_);
    const StereoBuffer& child = buses_[index].buffer();
    StereoBuffer& parent = buses_[buses_[index].command().parent].buffer();
    for (int frame = 0; frame < frames; ++frame) {
      parent.left[frame] += child.left[frame];
      parent.right[frame] += child.right[frame];
    }
  }
  buses_[0].process(frames, context_);
}

void MixCore::write_output(float* interleaved, int frames) {
  StereoBuffer& master = buses_[0].buffer();
  if (!output_gain_.rests_at(1)) {
    for (int frame = 0; frame < frames; ++frame) {
      master.left[frame] *= output_gain_.after(frame);
      master.right[frame] *= output_gain_.after(frame);
    }
  }
  if (channels_ == 1) {
    for (int frame = 0; frame < frames; ++frame) {
      interleaved[frame] = (master.left[frame] + master.right[frame]) / 2;
    }
    return;
  }
  if (channels_ > 2) std::fill_n(interleaved, frames * channels_, 0.0F);
  for (int frame = 0; frame < frames; ++frame, interleaved += channels_) {
    interleaved[0] = master.left[frame];
    interleaved[1] = master.right[frame];
  }
}

void MixCore::remove_finished() {
  const auto report = [&](const VoicePlayer* player) {
    return player->finished() && signals_.finished.try_enqueue(player->command().voice.slot);
  };
  if (std::erase_if(playing_, report) > 0) signals_.has_finished = true;
}

double MixCore::time() const { return clock_start_ + static_cast<double>(clock_) / context_.rate; }

void MixCore::list_heard(std::vector<DirectVoice>& heard) const {
  heard.clear();
  if (output_gain_.rests_at(0)) return;
  for (const VoicePlayer* player : playing_) {
    const VoiceCommand& command = player->command();
    if (command.sound == nullptr || !player->is_sounding()) continue;
    const Placement placement = player->placement();
    float gain = placement.gain * output_gain_.value() * buses_[0].gain();
    for (std::uint32_t bus = command.bus; bus != 0; bus = buses_[bus].command().parent) {
      gain *= buses_[bus].gain();
    }
    heard.push_back({.voice = command.voice,
                     .sound = command.sound->shared_from_this(),
                     .loop = command.loop ? command.sound->loop : LoopPoints(),
                     .frame = player->sound_frame(),
                     .seeks = player->seeks_done(),
                     .gain = gain,
                     .pan = placement.pan,
                     .pitch = command.pitch});
  }
}

}  // namespace reprise
