#include "audio/mixer/feed.h"

#include <algorithm>

#include "audio/mixer/sound_data.h"

namespace reprise {

Feed::Feed(AudioFormat format, int capacity) : format_(format), capacity_(capacity) {
  for (int channel = 0; channel < format.channels; ++channel) rings_[channel].resize(capacity);
}

void Feed::copy(int channel, std::int64_t first, std::span<float> into, Supply supply) const {
  std::fill(into.begin(), into.end(), 0.0F);
  const std::int64_t end = std::min<std::int64_t>(first + std::ssize(into), supply.frames);
  for (std::int64_t frame = std::max<std::int64_t>(first, 0); frame < end;) {
    const std::int64_t index = frame & (capacity_ - 1);
    const std::int64_t run = std::min(end - frame, capacity_ - index);
    std::copy_n(rings_[channel].data() + index, run, into.data() + (frame - first));
    frame += run;
  }
}

void Feed::store(std::int64_t first, std::span<const float> interleaved) {
  const int frames = static_cast<int>(interleaved.size()) / format_.channels;
  for (int channel = 0; channel < format_.channels; ++channel) {
    float* ring = rings_[channel].data();
    for (int frame = 0; frame < frames; ++frame) {
      ring[(first + frame) & (capacity_ - 1)] = interleaved[frame * format_.channels + channel];
    }
  }
}

Feed::Supply GeneratorFeed::request(std::int64_t /*position*/, std::int64_t end,
                                    bool /*may_block*/) {
  constexpr std::size_t kBlockFrames = 64;
  const std::size_t channels = format().channels;
  while (!supply_.ended && supply_.frames < end) {
    std::array<float, 2 * kBlockFrames> block{};
    const std::size_t frames =
        std::min(kBlockFrames, generator_->generate({block.data(), kBlockFrames * channels}));
    for (float& sample : block) sample = tamed(sample);
    store(supply_.frames, {block.data(), frames * channels});
    supply_ = {supply_.frames + static_cast<std::int64_t>(frames), frames < kBlockFrames};
  }
  return supply_;
}

}  // namespace reprise
