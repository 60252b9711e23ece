#pragma once

#include <memory>
#include <span>

#include "audio/mixer/decoder.h"
#include "audio/mixer/formats/container.h"

namespace reprise {

// Plays the parts one after another.
Result<std::unique_ptr<Decoder>> open_parts(std::span<const Part> parts);

// But for Vorbis, each is defined only in a build that has it.
Result<std::unique_ptr<Decoder>> open_vorbis(const Part& part);
Result<std::unique_ptr<Decoder>> open_opus(const Part& part);
Result<std::unique_ptr<Decoder>> open_flac(const Part& part);
Result<std::unique_ptr<Decoder>> open_mp3(const Part& part);  // Null if Unknown is no MP3.
Result<std::unique_ptr<Decoder>> open_with_sndfile(const Part& part);

}  // namespace reprise
