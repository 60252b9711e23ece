#pragma once

#include <memory>
#include <vector>

#include "audio/device/audio_platform.h"
#include "audio/mixer/mixer_driver.h"

namespace reprise {

// Plays the mixer's voices without its mixing: the mixer only says which are heard and how loud,
// and each is decoded and handed on by itself.
// Thread: the stream's feeding thread, which is no callback and may decode.
class DirectVoices {
 public:
  DirectVoices(MixerDriver driver, const StreamTraits& stream, Log log);
  ~DirectVoices();
  DirectVoices(const DirectVoices&) = delete;
  DirectVoices& operator=(const DirectVoices&) = delete;

  void render(int frames, VoiceBlockSink& sink);

 private:
  class Reader;

  MixerDriver driver_;
  StreamTraits stream_;
  Log log_;
  std::vector<std::unique_ptr<Reader>> readers_;
  std::uint64_t last_id_ = 0;
  std::vector<DirectVoice> before_;
  std::vector<DirectVoice> after_;
  std::vector<float> block_;
};

}  // namespace reprise
