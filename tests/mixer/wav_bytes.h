#pragma once

#include <cstdint>
#include <string>

#include "mixer/signals.h"

namespace reprise::test {

// A WAV file of 32-bit floats, whose data starts at byte 44.
inline std::string wav_bytes(const Samples& samples, AudioFormat format = {}) {
  const auto bytes = [](std::size_t value, std::size_t count) {
    return std::string(reinterpret_cast<const char*>(&value), count);
  };
  const std::size_t size = samples.size() * 4;
  const std::size_t frame = 4 * static_cast<std::size_t>(format.channels);
  return "RIFF" + bytes(36 + size, 4) + "WAVEfmt " + bytes(16, 4) + bytes(3, 2) +
         bytes(format.channels, 2) + bytes(format.rate, 4) + bytes(format.rate * frame, 4) +
         bytes(frame, 2) + bytes(32, 2) + "data" + bytes(size, 4) +
         std::string(reinterpret_cast<const char*>(samples.data()), size);
}

inline std::shared_ptr<File> file_of(std::string bytes) {
  return memory_file("sound", Bytes::own(std::move(bytes)));
}

}  // namespace reprise::test
