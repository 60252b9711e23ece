#include "audio/mixer/formats/channels.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "audio/mixer/sound_data.h"

namespace reprise {
namespace {

std::array<float, 2> stereo_gains(Speaker speaker) {
  constexpr float kHalfPower = 0.70710678F;
  switch (speaker) {
    case Speaker::Left:
      return {1, 0};
    case Speaker::Right:
      return {0, 1};
    case Speaker::Centre:
      return {kHalfPower, kHalfPower};
    case Speaker::SurroundLeft:
      return {kHalfPower, 0};
    case Speaker::SurroundRight:
      return {0, kHalfPower};
    case Speaker::SurroundCentre:
      return {0.5F, 0.5F};
    case Speaker::Bass:
      break;
  }
  return {0, 0};
}

}  // namespace

Result<> check_format(std::string_view name, AudioFormat format) {
  if (format.channels < 1 || format.channels > kMaxFileChannels) {
    return Error{ErrorCode::Unsupported, fmt::format("{}: {} channels; a sound has 1 to {}", name,
                                                     format.channels, kMaxFileChannels)};
  }
  if (format.rate < kMinSoundRate || format.rate > kMaxRate) {
    return Error{ErrorCode::Unsupported, fmt::format("{}: a rate of {} Hz; a sound has {} to {}",
                                                     name, format.rate, kMinSoundRate, kMaxRate)};
  }
  return {};
}

std::vector<Speaker> usual_speakers(int channels, ChannelOrder order) {
  using enum Speaker;
  if (channels < 1 || channels > kMaxFileChannels) return {};
  if (channels == 1) return {Centre};
  const bool is_wav = order == ChannelOrder::Wav;
  std::vector<Speaker> speakers = {Left, Right};
  if (channels == 3 || channels >= 5) speakers.insert(speakers.begin() + (is_wav ? 2 : 1), Centre);
  if (channels >= 4) speakers.insert(speakers.end(), {SurroundLeft, SurroundRight});
  if (channels == 7) speakers.insert(speakers.begin() + (is_wav ? 3 : 5), SurroundCentre);
  if (channels == 8) speakers.insert(speakers.end(), {SurroundLeft, SurroundRight});
  if (channels >= 6) speakers.insert(is_wav ? speakers.begin() + 3 : speakers.end(), Bass);
  return speakers;
}

void mix_down(std::span<const float> interleaved, std::span<const Speaker> speakers, float* into) {
  if (speakers.size() <= 2) {
    std::transform(interleaved.begin(), interleaved.end(), into, [](float x) { return tamed(x); });
    return;
  }
  for (std::size_t index = 0; index < interleaved.size(); into += 2) {
    into[0] = into[1] = 0;
    for (const Speaker speaker : speakers) {
      const float sample = tamed(interleaved[index++]);
      into[0] += sample * stereo_gains(speaker)[0];
      into[1] += sample * stereo_gains(speaker)[1];
    }
  }
}

}  // namespace reprise
