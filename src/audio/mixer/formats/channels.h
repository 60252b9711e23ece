#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "reprise/result.h"
#include "reprise/sound.h"

namespace reprise {

inline constexpr int kMaxFileChannels = 8;

// What a sound may have; `name` begins the message.
Result<> check_format(std::string_view name, AudioFormat format);

enum class Speaker { Left, Right, Centre, SurroundLeft, SurroundRight, SurroundCentre, Bass };
enum class ChannelOrder { Wav, Vorbis };
// Empty for a count that check_format refuses.
std::vector<Speaker> usual_speakers(int channels, ChannelOrder order);

// Copies mono and stereo, and mixes more channels down to stereo, with no bass channel and the
// centre and surrounds at -3 dB. Leaves every sample finite.
void mix_down(std::span<const float> interleaved, std::span<const Speaker> speakers, float* into);

}  // namespace reprise
