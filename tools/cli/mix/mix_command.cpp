#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "cli/command.h"
#include "cli/mix/cues.h"
#include "cli/mix/wav_output.h"

namespace reprise::cli {
namespace {

constexpr int kMaxBlockFrames = 1 << 20;
constexpr std::uint64_t kStreamAboveBytes = 16 << 20;
constexpr double kMaxSpeed = 64;  // The mixer's limit, in source frames to an output frame.

struct MixOptions {
  std::vector<std::string> files;
  std::string output;
  std::string cues;
  std::string resampler = "sinc";
  int rate = 48000;
  int block = 192;
  std::optional<double> seconds;
  std::optional<int> voices;
  bool no_limiter = false;
};

Error usage(std::string message) { return {ErrorCode::InvalidArgument, std::move(message)}; }

Result<> check_flags(const MixOptions& options) {
  if (options.rate < 8000 || options.rate > 384000)
    return usage("--rate must be from 8000 to 384000");
  if (options.block < 1 || options.block > kMaxBlockFrames) {
    return usage(fmt::format("--block must be from 1 to {}", kMaxBlockFrames));
  }
  if (options.voices && (options.voices < 1 || options.voices > MixerSettings::kCountLimit)) {
    return usage(fmt::format("--voices must be from 1 to {}", MixerSettings::kCountLimit));
  }
  if (options.seconds && !(*options.seconds >= 0)) return usage("--seconds must be 0 or more");
  return {};
}

Result<std::vector<Cue>> gather_cues(const MixOptions& options) {
  Result<std::vector<Cue>> cues =
      options.cues.empty() ? std::vector<Cue>() : read_cues(options.cues);
  if (!cues) return cues;
  for (const std::string& file : options.files) cues->push_back({.file = file});
  if (cues->empty() && !options.seconds) {
    return usage(options.cues.empty() ? "name a sound file, or a cue file with --cues"
                                      : options.cues + ": it holds no cue");
  }
  for (const Cue& cue : *cues) {
    if (cue.options.loop && !options.seconds) {
      return usage(cue.origin + "a loop never ends; give the length with --seconds");
    }
  }
  return cues;
}

MixerSettings settings_for(const MixOptions& options, int sounds) {
  const std::map<std::string, Resampler> resamplers = {
      {"linear", Resampler::Linear}, {"cubic", Resampler::Cubic}, {"sinc", Resampler::Sinc}};
  return {.resampler = resamplers.at(options.resampler),
          .max_voices = options.voices.value_or(sounds),
          .max_playing = sounds,
          .limiter = !options.no_limiter};
}

Result<Sound> open_sound(const std::string& path) {
  const Result<std::shared_ptr<File>> file = open_file(path);
  if (!file) return file.error();
  Result<Sound> sound = Sound::load(*file, {.max_bytes = kStreamAboveBytes});
  return !sound && sound.error().code == ErrorCode::TooLarge ? Sound::stream(*file) : sound;
}

struct Start {
  std::int64_t frame;
  Sound sound;
  const Cue* cue;
};

struct Schedule {
  std::vector<Start> starts;  // In order of time.
  double end = 0;             // The frame after the last that any of them plays, but for loops.
};

Result<Schedule> schedule(const std::vector<Cue>& cues, double rate) {
  std::map<std::string, Sound> sounds;
  Schedule all;
  for (const Cue& cue : cues) {
    Sound& sound = sounds[cue.file];
    if (!sound) {
      const Result<Sound> opened = open_sound(cue.file);
      if (!opened) return Error{opened.error().code, cue.origin + opened.error().message};
      sound = *opened;
    }
    const double source_rate = static_cast<double>(cue.options.pitch) * sound.format().rate;
    if (source_rate > kMaxSpeed * rate) {
      return usage(fmt::format("{}{}: its rate times its pitch is over {} times --rate", cue.origin,
                               cue.file, kMaxSpeed));
    }
    all.starts.push_back({std::llround(cue.at * rate), sound, &cue});
    const double frames = std::ceil(static_cast<double>(sound.frames()) * rate / source_rate);
    all.end = std::max(all.end, std::round(cue.at * rate) + frames);
  }
  std::ranges::sort(all.starts, {}, [](const Start& it) { return std::pair(it.frame, it.cue); });
  return all;
}

// Plays the sounds that start at this frame, and takes them off the list.
Result<> play_due(Mixer& mixer, std::int64_t frame, std::span<const Start>& starts) {
  for (; !starts.empty() && starts.front().frame == frame; starts = starts.subspan(1)) {
    const Cue& cue = *starts.front().cue;
    const Result<Voice> voice = mixer.play(starts.front().sound, cue.options);
    if (voice) continue;
    const std::string cause =
        voice.error().code == ErrorCode::Full
            ? fmt::format("more than {} sounds play at once", MixerSettings::kCountLimit)
            : voice.error().message;
    return Error{voice.error().code, cue.origin + cause};
  }
  mixer.commit();
  return {};
}

// A sound is played only when it is due, so that those still to come cost no time and no memory.
Result<> render(Mixer& mixer, std::span<const Start> starts, std::int64_t frames,
                const MixOptions& options) {
  WavOutput output;
  Result<> result = output.open(options.output, options.rate, frames);
  mixer.on_finished([&](const VoiceFinished& event) {
    if (event.error) result = *event.error;
  });
  std::vector<float> block(std::size_t{2} * options.block);
  for (std::int64_t frame = 0; result && frame < frames;) {
    result = play_due(mixer, frame, starts);
    if (!result) break;
    std::int64_t end = std::min(frames, (frame / options.block + 1) * options.block);
    if (!starts.empty()) end = std::min(end, starts.front().frame);
    const auto samples = std::span(block).first(2 * (end - frame));
    mixer.render_offline(samples);
    result = output.write(samples);
    mixer.deliver_events();
    frame = end;
  }
  mixer.on_finished(nullptr);
  return result ? output.finish() : result;
}

Result<Verdict> mix(const MixOptions& options) {
  if (Result<> flags = check_flags(options); !flags) return flags.error();
  const Result<std::vector<Cue>> cues = gather_cues(options);
  if (!cues) return cues.error();
  Mixer mixer(settings_for(options, static_cast<int>(cues->size())));
  if (Result<> set = mixer.set_output({options.rate, 2}); !set) return set.error();
  const Result<Schedule> sounds = schedule(*cues, options.rate);
  if (!sounds) return sounds.error();

  const double frames = options.seconds ? std::round(*options.seconds * options.rate) : sounds->end;
  if (frames > WavOutput::kMaxFrames) {
    return Error{ErrorCode::TooLarge,
                 fmt::format("{}: a WAV file holds at most {} seconds at this rate", options.output,
                             WavOutput::kMaxFrames / options.rate)};
  }
  const Result<> done = render(mixer, sounds->starts, static_cast<std::int64_t>(frames), options);
  if (!done) return done.error();
  return Verdict::Passed;
}

}  // namespace

Command mix_command() {
  auto options = std::make_shared<MixOptions>();
  return {"mix",
          "Mix sounds into a WAV file, with no device and as fast as possible",
          {{"FILE", &options->files, "Sounds that start together at 0"},
           {"-o,--output", &options->output, "The WAV file to write: 32-bit float stereo", true},
           {"--cues", &options->cues, "A JSON array of {file, gain, pan, pitch, loop, at}"},
           {"--rate", &options->rate, "Output rate in Hz (48000)"},
           {"--block", &options->block, "Frames mixed at a time (192)"},
           {"--seconds", &options->seconds, "Length (until the last sound ends)"},
           {"--resampler",
            &options->resampler,
            "How to resample (sinc)",
            false,
            {"linear", "cubic", "sinc"}},
           {"--voices", &options->voices, "How many sounds are heard at once (all)"},
           {"--no-limiter", &options->no_limiter, "Let peaks exceed 1"}},
          [options] { return mix(*options); }};
}

}  // namespace reprise::cli
