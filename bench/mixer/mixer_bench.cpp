// The whole mixer, through its public API, against OpenAL Soft's loopback device.
// Exits with 1 if a target is missed.

#define AL_ALEXT_PROTOTYPES
#include <AL/al.h>
#include <AL/alc.h>
#include <AL/alext.h>
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <ctime>
#include <numbers>
#include <stdexcept>
#include <vector>

#include "mixer/wav_bytes.h"
#include "reprise/mixer.h"

namespace reprise {
namespace {

constexpr int kRate = 48000;
constexpr int kBlockFrames = 192;
constexpr int kBlocksPerSecond = kRate / kBlockFrames;
constexpr int kSounds = 256;
constexpr int kRounds = 7;

void require(bool condition, const char* what) {
  if (!condition) throw std::runtime_error(what);
}

double thread_nanoseconds() {
  timespec now{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return static_cast<double>(now.tv_sec) * 1e9 + static_cast<double>(now.tv_nsec);
}

// Each sound is one second of its own tone, with its own gain, pan and pitch.
struct Workload {
  Workload(int source_rate, bool as_16_bit) : rate(source_rate), shorts(as_16_bit), tones(kSounds) {
    for (int sound = 0; sound < kSounds; ++sound) {
      const double turn = 2 * std::numbers::pi * (200 + 13 * sound) / rate;
      for (int frame = 0; frame < rate; ++frame) {
        const auto sample = static_cast<float>(std::sin(turn * frame) / 2);
        tones[sound].push_back(shorts ? std::round(sample * 32768) / 32768 : sample);
      }
    }
  }

  static float shuffled(int sound, int stride) {
    return static_cast<float>(sound * stride % kSounds) / (kSounds - 1);
  }
  static float gain(int sound) { return (1 + shuffled(sound, 37)) / 64; }
  static float pan(int sound) { return 2 * shuffled(sound, 101) - 1; }
  float pitch(int sound) const { return rate == kRate ? 1 : 0.8F + 0.45F * shuffled(sound, 1); }

  int rate;
  bool shorts;
  std::vector<std::vector<float>> tones;
};

class Contestant {
 public:
  explicit Contestant(int voices) : voices_(voices) {}
  virtual ~Contestant() = default;

  // Mixes as much as 256 voices do in two seconds, the first of which refills the caches. Keeps the
  // best time, in nanoseconds of this thread per voice-frame.
  void take_turn() {
    const int blocks = kBlocksPerSecond * kSounds / voices_;
    for (int block = 0; block < blocks; ++block) render(block_);
    const double start = thread_nanoseconds();
    for (int block = 0; block < blocks; ++block) render(block_);
    best_ = std::min(best_, (thread_nanoseconds() - start) / voices_ / (blocks * kBlockFrames));
  }

  // Also checks that the time went into mixing every voice.
  double result() {
    double energy = 0;
    constexpr int kBlocks = 25;
    for (int block = 0; block < kBlocks; ++block) {
      render(block_);
      for (const float sample : block_) energy += sample * sample;
    }
    const double level = std::sqrt(energy / (2 * kBlocks * kBlockFrames));
    require(level > 0.03 && level < 0.5, "the output level is implausible");
    require(voices_heard() == voices_, "some voices are not heard");
    return best_;
  }

 private:
  virtual void render(std::span<float> block) = 0;
  virtual int voices_heard() const = 0;

  int voices_;
  double best_ = HUGE_VAL;
  alignas(64) std::array<float, 2 * kBlockFrames> block_{};
};

class Ours final : public Contestant {
 public:
  // With `moving`, every voice gets a new pan in every fourth block, as in a 3D game at 60 Hz.
  Ours(const Workload& load, Resampler resampler, int voices, bool moving = false)
      : Contestant(voices),
        mixer_({.resampler = resampler, .max_voices = voices}),
        moving_(moving) {
    for (int index = 0; index < kSounds; ++index) {
      const Sound sound = *Sound::from_samples(load.tones[index], {load.rate, 1});
      // Voices of one sound are spread through it, so that they share no cache line.
      for (int copy = 0; copy < voices / kSounds; ++copy) {
        voices_.push_back(*mixer_.play(sound, {.gain = Workload::gain(index),
                                               .pan = Workload::pan(index),
                                               .pitch = load.pitch(index),
                                               .loop = true,
                                               .from = std::fmod(copy * std::numbers::phi, 1.0)}));
      }
    }
    mixer_.commit();
  }

 private:
  void render(std::span<float> block) override {
    if (moving_ && ++blocks_ % 4 == 0) {
      for (const Voice voice : voices_) {
        mixer_.set_pan(voice, Workload::pan(static_cast<int>(voice.slot) + blocks_));
      }
      mixer_.commit();
    }
    mixer_.render(block);
  }
  int voices_heard() const override { return mixer_.stats().heard; }

  Mixer mixer_;
  std::vector<Voice> voices_;
  bool moving_;
  int blocks_ = 0;
};

class OpenAl final : public Contestant {
 public:
  OpenAl(const Workload& load, Resampler resampler)
      : Contestant(kSounds), device_(alcLoopbackOpenDeviceSOFT(nullptr)) {
    require(device_ != nullptr, "OpenAL has no loopback device");
    const std::array<ALCint, 2> attributes[] = {{ALC_FREQUENCY, kRate},
                                                {ALC_FORMAT_CHANNELS_SOFT, ALC_STEREO_SOFT},
                                                {ALC_FORMAT_TYPE_SOFT, ALC_FLOAT_SOFT},
                                                {ALC_MONO_SOURCES, 2 * kSounds},
                                                {ALC_MAX_AUXILIARY_SENDS, 0},
                                                {ALC_HRTF_SOFT, ALC_FALSE},
                                                {ALC_OUTPUT_LIMITER_SOFT, ALC_FALSE},
                                                {0, 0}};
    context_ = alcCreateContext(device_, attributes[0].data());
    require(context_ != nullptr && alcMakeContextCurrent(context_) != 0, "OpenAL has no context");
    alDistanceModel(AL_NONE);
    alGenBuffers(kSounds, buffers_.data());
    alGenSources(kSounds, sources_.data());
    const int resampler_index = find(resampler);
    for (int index = 0; index < kSounds; ++index) {
      upload(buffers_[index], load.tones[index], load);
      const ALuint source = sources_[index];
      const float pan = Workload::pan(index);
      alSourcei(source, AL_BUFFER, static_cast<ALint>(buffers_[index]));
      alSourcei(source, AL_SOURCE_RESAMPLER_SOFT, resampler_index);
      alSourcei(source, AL_SOURCE_RELATIVE, AL_TRUE);
      alSourcei(source, AL_LOOPING, AL_TRUE);
      alSource3f(source, AL_POSITION, pan, 0, -std::sqrt(1 - pan * pan));
      alSourcef(source, AL_GAIN, Workload::gain(index));
      alSourcef(source, AL_PITCH, load.pitch(index));
    }
    alSourcePlayv(kSounds, sources_.data());
    require(alGetError() == AL_NO_ERROR, "OpenAL did not start its voices");
  }

  ~OpenAl() override {
    alDeleteSources(kSounds, sources_.data());
    alDeleteBuffers(kSounds, buffers_.data());
    alcMakeContextCurrent(nullptr);
    alcDestroyContext(context_);
    alcCloseDevice(device_);
  }

 private:
  // Of several that match, the last is the best.
  static int find(Resampler resampler) {
    const char* word = std::array{"Linear", "Cubic", "Sinc"}[static_cast<int>(resampler)];
    for (int index = alGetInteger(AL_NUM_RESAMPLERS_SOFT); index-- > 0;) {
      const std::string_view name = alGetStringiSOFT(AL_RESAMPLER_NAME_SOFT, index);
      if (name.find(word) != std::string_view::npos) return index;
    }
    throw std::runtime_error("OpenAL lacks a resampler");
  }

  static void upload(ALuint buffer, const std::vector<float>& tone, const Workload& load) {
    if (!load.shorts) {
      return alBufferData(buffer, AL_FORMAT_MONO_FLOAT32, tone.data(), 4 * load.rate, load.rate);
    }
    std::vector<std::int16_t> shorts(tone.size());
    std::ranges::transform(tone, shorts.begin(),
                           [](float x) { return static_cast<std::int16_t>(x * 32768); });
    alBufferData(buffer, AL_FORMAT_MONO16, shorts.data(), 2 * load.rate, load.rate);
  }

  void render(std::span<float> block) override {
    alcRenderSamplesSOFT(device_, block.data(), kBlockFrames);
  }
  int voices_heard() const override {
    return static_cast<int>(std::ranges::count_if(sources_, [](ALuint source) {
      ALint state = 0;
      alGetSourcei(source, AL_SOURCE_STATE, &state);
      return state == AL_PLAYING;
    }));
  }

  ALCdevice* device_;
  ALCcontext* context_ = nullptr;
  std::array<ALuint, kSounds> buffers_{};
  std::array<ALuint, kSounds> sources_{};
};

// They take turns, so that a busy spell of the machine falls on all of them.
void race(std::initializer_list<Contestant*> contestants) {
  for (int round = 0; round < kRounds; ++round) {
    for (Contestant* contestant : contestants) contestant->take_turn();
  }
}

bool compare(const char* name, const Workload& load, Resampler resampler, double target) {
  OpenAl peer(load, resampler);
  Ours ours(load, resampler, kSounds);
  Ours crowd(load, resampler, 10 * kSounds);
  Ours moving(load, resampler, kSounds, true);
  race({&peer, &ours, &crowd, &moving});
  const double theirs = peer.result();
  const double cost = ours.result();
  const double scaling = crowd.result() / cost;
  const bool met = theirs / cost >= target && scaling <= 1.5;
  fmt::print("{:<14} {:7.2f} {:8.3f} {:7.1f}x {:6}x {:12.2f}x {:8.3f}{}\n", name, theirs, cost,
             theirs / cost, target, scaling, moving.result(), met ? "" : "  MISSED");
  return met;
}

Sound stream_of(int seconds) {
  const std::vector samples(2 * kRate * seconds, 0.1F);
  return *Sound::stream(test::file_of(test::wav_bytes(samples)));
}

// The callback's time per frame, over the frames that play has decoded ahead.
double stream_cost(const Sound& sound) {
  constexpr int kBlocks = 32;
  std::array<float, 2 * kBlockFrames> block{};
  Mixer mixer({.resampler = Resampler::Linear});
  require(static_cast<bool>(mixer.play(sound)), "the stream did not start");
  mixer.commit();
  mixer.render(block);
  const double start = thread_nanoseconds();
  for (int index = 0; index < kBlocks; ++index) mixer.render(block);
  const double elapsed = thread_nanoseconds() - start;
  require(block.back() == 0.1F, "the stream ran dry");
  return elapsed / (kBlocks * kBlockFrames);
}

bool compare_streams() {
  const Sound second = stream_of(1);
  const Sound minute = stream_of(60);
  double brief = HUGE_VAL;
  double lengthy = HUGE_VAL;
  for (int round = 0; round < 200; ++round) {
    brief = std::min(brief, stream_cost(second));
    lengthy = std::min(lengthy, stream_cost(minute));
  }
  const bool alike = lengthy < 1.5 * brief;
  fmt::print("One stereo stream, per frame: {:.2f} when 1 s long, {:.2f} when 60 s long{}\n", brief,
             lengthy, alike ? "" : "  MISSED");
  return alike;
}

bool run() {
  fmt::print(
      "Nanoseconds of thread CPU time per voice-frame; 256 voices, blocks of 192 frames.\n"
      "At 2560 voices the cost per voice may be 1.5 times that at 256.\n"
      "{:<14} {:>7} {:>8} {:>8} {:>7} {:>13} {:>8}\n",
      "", "OpenAL", "Reprise", "faster", "target", "2560 / 256", "moving");
  bool met = compare("no resampling", Workload(kRate, false), Resampler::Linear, 3);
  const Workload pitched(44100, false);
  met = compare("linear", pitched, Resampler::Linear, 4) && met;
  met = compare("cubic", pitched, Resampler::Cubic, 5) && met;
  met = compare("sinc", pitched, Resampler::Sinc, 4) && met;
  met = compare("sinc, 16-bit", Workload(44100, true), Resampler::Sinc, 4) && met;
  return compare_streams() && met;
}

}  // namespace
}  // namespace reprise

int main() { return reprise::run() ? 0 : 1; }
