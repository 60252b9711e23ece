#pragma once

#include <cstdint>
#include <cstdio>
#include <memory>
#include <span>
#include <string>

#include "reprise/result.h"

namespace reprise::cli {

// Writes 32-bit float stereo of a length known at the start, so it can go to a pipe too. A file
// that is already there is replaced only by a finished one.
class WavOutput {
 public:
  static constexpr std::int64_t kMaxFrames = (0xFFFFFFFF - 64) / 8;

  WavOutput() = default;
  ~WavOutput();
  WavOutput(const WavOutput&) = delete;
  WavOutput& operator=(const WavOutput&) = delete;

  Result<> open(const std::string& path, int rate, std::int64_t frames);
  Result<> write(std::span<const float> interleaved);
  Result<> finish();

 private:
  Error failure() const;

  std::string path_;
  std::string partial_path_;  // Empty when writing in place.
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_{nullptr, std::fclose};
};

}  // namespace reprise::cli
