#include <array>
#include <optional>

#include "audio/device/audio_platform.h"
#include "audio/device/periodic_thread.h"

namespace reprise {
namespace {

constexpr DeviceFormat kFormat = {.rate = 48000, .channels = 2, .burst_frames = 480};

class NullStream final : public AudioStream {
 public:
  explicit NullStream(OutputClient& client) : client_(client) {}

  StreamTraits traits() const override {
    return {.format = kFormat, .longest_pause = std::chrono::hours(1)};
  }
  Result<> start() override {
    thread_.emplace("reprise-null", duration_of(kFormat.burst_frames, kFormat.rate),
                    [this] { client_.render(block_); });
    return {};
  }
  Result<StreamStatus> check() override { return StreamStatus{}; }

 private:
  OutputClient& client_;
  std::array<float, std::size_t{kFormat.burst_frames} * kFormat.channels> block_{};
  std::optional<PeriodicThread> thread_;
};

}  // namespace

AudioBackend null_audio_backend() {
  return {.name = "null",
          .open_output = [](OutputClient& client, const StreamContext&) -> OpenedStream {
            return std::make_unique<NullStream>(client);
          }};
}

}  // namespace reprise
