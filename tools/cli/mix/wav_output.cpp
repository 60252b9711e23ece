#include "cli/mix/wav_output.h"

#include <fmt/core.h>
#include <unistd.h>

#include <bit>
#include <cerrno>
#include <cstring>
#include <filesystem>

namespace reprise::cli {
namespace {

static_assert(std::endian::native == std::endian::little);

std::string header(std::uint32_t rate, std::uint32_t frames) {
  const auto bytes = [](auto value) {
    return std::string(reinterpret_cast<const char*>(&value), sizeof value);
  };
  constexpr std::uint16_t kFloatFormat = 3;
  constexpr std::uint16_t kFrameBytes = 8;
  const std::string format = bytes(kFloatFormat) + bytes(std::uint16_t{2}) + bytes(rate) +
                             bytes(rate * kFrameBytes) + bytes(kFrameBytes) +
                             bytes(std::uint16_t{32}) + bytes(std::uint16_t{0});
  const std::string chunks = "WAVEfmt " + bytes(static_cast<std::uint32_t>(format.size())) +
                             format + "fact" + bytes(std::uint32_t{4}) + bytes(frames) + "data" +
                             bytes(frames * kFrameBytes);
  return "RIFF" + bytes(static_cast<std::uint32_t>(chunks.size()) + frames * kFrameBytes) + chunks;
}

}  // namespace

WavOutput::~WavOutput() {
  if (!partial_path_.empty()) std::remove(partial_path_.c_str());
}

Result<> WavOutput::open(const std::string& path, int rate, std::int64_t frames) {
  path_ = path;
  std::error_code ignored;
  const std::filesystem::file_status status = std::filesystem::symlink_status(path, ignored);
  if (!exists(status) || is_regular_file(status)) {
    partial_path_ = fmt::format("{}.{}.part", path, getpid());
  }
  file_.reset(std::fopen((partial_path_.empty() ? path_ : partial_path_).c_str(), "wb"));
  const std::string start = header(rate, static_cast<std::uint32_t>(frames));
  if (!file_ || std::fwrite(start.data(), start.size(), 1, file_.get()) != 1) return failure();
  return {};
}

Result<> WavOutput::write(std::span<const float> interleaved) {
  if (std::fwrite(interleaved.data(), interleaved.size_bytes(), 1, file_.get()) != 1)
    return failure();
  return {};
}

Result<> WavOutput::finish() {
  if (std::fclose(file_.release()) != 0) return failure();
  if (!partial_path_.empty() && std::rename(partial_path_.c_str(), path_.c_str()) != 0)
    return failure();
  partial_path_.clear();
  return {};
}

Error WavOutput::failure() const {
  return {ErrorCode::Io, fmt::format("{}: cannot write it: {}", path_, std::strerror(errno))};
}

}  // namespace reprise::cli
