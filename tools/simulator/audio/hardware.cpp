#include "simulator/audio/hardware.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <thread>

#include "base/os/thread.h"
#include "simulator/extension.h"

namespace reprise::sim {
namespace {

constexpr float kAudible = 1e-4F;  // -80 dB.
// A busy machine makes the simulated time slip, so that no game is blamed for it.
constexpr std::chrono::milliseconds kLongestCatchUp{10};

thread_local const Track* calling_track = nullptr;
thread_local const char* callback_name = nullptr;

template <class Sample>
Sample read_as(const std::byte* bytes, int index) {
  Sample sample;
  std::memcpy(&sample, bytes + index * sizeof sample, sizeof sample);
  return sample;
}

void for_each_track(const std::function<void(Track&)>& act) {
  Hardware& hardware = Hardware::instance();
  const AudioLock lock = hardware.lock();
  for (Track* track : hardware.tracks()) act(*track);
  hardware.stir();
}

}  // namespace

void PcmFormat::to_stereo(const std::byte* from, std::span<float> stereo) const {
  for (std::size_t at = 0; at < stereo.size(); at += 2, from += frame_bytes()) {
    for (int side = 0; side < 2; ++side) {
      const int channel = std::min(side, channels - 1);
      stereo[at + side] = is_float
                              ? read_as<float>(from, channel)
                              : static_cast<float>(read_as<std::int16_t>(from, channel)) / 32768;
    }
  }
}

// Never destroyed: its thread may outlive main.
Hardware& Hardware::instance() {
  static auto* const hardware = new Hardware;
  return *hardware;
}

Hardware::Admission Hardware::admit() {
  ++open_attempts;
  if (conditions.failing_opens > 0) {
    --conditions.failing_opens;
    return Admission::Refused;
  }
  if (conditions.dead_opens == 0) return Admission::Working;
  --conditions.dead_opens;
  return Admission::Dead;
}

void Hardware::add(Track& track) {
  track.awake_at_ =
      std::chrono::steady_clock::now() + std::chrono::milliseconds(conditions.wake_ms);
  tracks_.push_back(&track);
}

void Hardware::remove(AudioLock& lock, Track& track) {
  std::erase(tracks_, &track);
  changed.wait(lock, [&] { return !track.in_callback_ || calling_track == &track; });
  changed.notify_all();
}

void Hardware::stir() {
  changed.notify_all();
  if (running_ || std::ranges::none_of(tracks_, &Track::needs_time)) return;
  running_ = true;
  os::start_thread("sim-audio", [this] { run(); }).detach();
}

void Hardware::call_back(AudioLock& lock, Track& track, const char* name,
                         const std::function<void()>& call) {
  track.in_callback_ = true;
  calling_track = &track;
  callback_name = name;
  lock.unlock();
  call();
  lock.lock();
  calling_track = nullptr;
  track.in_callback_ = false;
  changed.notify_all();
}

bool Hardware::refuse_in_callback(const Track& track, std::string_view function) {
  if (calling_track != &track) return false;
  report_violation("audio_call_in_callback",
                   fmt::format("{} was called from the stream's own {}", function, callback_name));
  return true;
}

void Hardware::run() {
  AudioLock held = lock();
  auto next = std::chrono::steady_clock::now();
  while (std::ranges::any_of(tracks_, &Track::needs_time)) {
    const AudioRoute route = conditions.route;
    play_burst(held, route);
    changed.notify_all();
    next = std::max(next, std::chrono::steady_clock::now() - kLongestCatchUp) +
           std::chrono::nanoseconds(std::int64_t{1'000'000'000} * route.burst_frames / route.rate);
    held.unlock();
    std::this_thread::sleep_until(next);
    held.lock();
  }
  running_ = false;
}

void Hardware::play_burst(AudioLock& lock, const AudioRoute& route) {
  std::vector<float> sum(std::size_t{2} * route.burst_frames);
  std::vector<float> own;
  bool speaker_in_use = false;
  for (Track* track : std::vector(tracks_)) {
    if (!track->needs_time() || std::chrono::steady_clock::now() < track->awake_at_) continue;
    std::vector<float>& ready = track->resampled_;
    while (ready.size() < sum.size()) {
      const auto missing = static_cast<std::int64_t>(sum.size() - ready.size()) / 2;
      own.assign(2 * ((missing * track->pcm.rate + route.rate - 1) / route.rate), 0);
      track->play(lock, own);
      track->resampler_.append(own, track->pcm.rate, ready, route.rate);
    }
    std::ranges::transform(sum, ready, sum.begin(), std::plus());
    ready.erase(ready.begin(), ready.begin() + std::ssize(sum));
    speaker_in_use = speaker_in_use || track->kind() != Track::Kind::Microphone;
  }
  if (!speaker_in_use) return;
  if (std::ranges::any_of(sum, [](float sample) { return std::abs(sample) > kAudible; })) {
    report_sound();
  }
  if (listener) listener(sum, route.rate);
}

void change_audio(const std::function<void(AudioConditions&)>& change) {
  const AudioLock lock = Hardware::instance().lock();
  change(Hardware::instance().conditions);
}

void disconnect_audio() { for_each_track(&Track::disconnect); }

void kill_audio_silently() {
  for_each_track([](Track& track) { track.dead = true; });
}

void cause_audio_underrun() { for_each_track(&Track::count_underrun); }

AudioCensus audio_census() {
  Hardware& hardware = Hardware::instance();
  const AudioLock lock = hardware.lock();
  const auto count = [&](Track::Kind kind) {
    return static_cast<int>(std::ranges::count(hardware.tracks(), kind, &Track::kind));
  };
  return {.aaudio_outputs = count(Track::Kind::AAudioOutput),
          .opensles_players = count(Track::Kind::OpenSlPlayer),
          .microphones = count(Track::Kind::Microphone),
          .open_attempts = hardware.open_attempts};
}

void listen_to_speaker(std::function<void(std::span<const float>, int)> listener) {
  const AudioLock lock = Hardware::instance().lock();
  Hardware::instance().listener = std::move(listener);
}

}  // namespace reprise::sim
