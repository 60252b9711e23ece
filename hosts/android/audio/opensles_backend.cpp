#include <atomic>

#include "android/audio/backends.h"
#include "android/audio/opensles_player.h"

namespace reprise {
namespace {

constexpr int kSlots = 2;

// Each callback mixes exactly one buffer, whatever block the device itself takes, so there is no
// ring that could run short or be left over.
class OpenSlStream final : public AudioStream {
 public:
  OpenSlStream(SlOutput output, DeviceFormat format, OutputClient& client)
      : output_(std::move(output)),
        format_(format),
        client_(client),
        block_(std::size_t{2} * format.burst_frames) {}

  // Stopping or clearing may call back once more.
  ~OpenSlStream() override { ended_ = true; }

  Result<> open() {
    auto opened = SlPlayer::open(
        output_, {.format = format_, .slots = kSlots, .played = refill, .context = this});
    if (!opened) return opened.error();
    owned_player_ = std::move(*opened);
    player_ = owned_player_.get();
    return {};
  }

  StreamTraits traits() const override { return {.format = format_, .dies_silently = true}; }

  // The first buffers are silent, so that a player that never plays costs the voices nothing.
  Result<> start() override {
    for (int slot = 0; slot < kSlots; ++slot) {
      if (!player_->enqueue(block_)) return refused();
    }
    return player_->start();
  }

  Result<StreamStatus> check() override {
    if (ended_) return refused();
    return StreamStatus{.buffer_frames = kSlots * format_.burst_frames};
  }

 private:
  static Error refused() { return {ErrorCode::Device, "the queue refused a buffer"}; }

  static void refill(SLAndroidSimpleBufferQueueItf, void* context) {
    auto& self = *static_cast<OpenSlStream*>(context);
    if (self.ended_) return;
    self.client_.render(self.block_);
    if (!self.player_->enqueue(self.block_)) self.ended_ = true;
  }

  SlOutput output_;
  DeviceFormat format_;
  OutputClient& client_;
  std::vector<float> block_;
  std::atomic<bool> ended_ = false;
  SlPlayer* player_ = nullptr;  // Still valid in a callback that its destructor waits for.
  std::unique_ptr<SlPlayer> owned_player_;
};

}  // namespace

AudioBackend opensles_backend(NativeFormat native_format) {
  return {.name = "opensles",
          .open_output = [format = std::move(native_format)](OutputClient& client,
                                                             const StreamContext&) -> OpenedStream {
            Result<SlOutput> output = SlOutput::open();
            if (!output) return output.error();
            auto stream = std::make_unique<OpenSlStream>(std::move(*output), format(), client);
            if (const Result<> opened = stream->open(); !opened) return opened.error();
            return stream;
          }};
}

}  // namespace reprise
