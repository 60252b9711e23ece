#include <algorithm>
#include <atomic>
#include <new>
#include <optional>

#include "android/audio/backends.h"
#include "android/audio/opensles_player.h"
#include "audio/device/periodic_thread.h"

namespace reprise {
namespace {

using namespace std::chrono_literals;

constexpr int kMostPlayers = 16;  // Android has 32 tracks for all apps together.
constexpr int kBlocksPerSecond = 125;
constexpr int kSlots = 4;

// A 16-bit player for each voice, fed by a thread that polls: no callback, no float and no fast
// path is needed. A player whose voice has ended is fed silence until another voice takes it, so
// all stay in step, and the first is the clock.
class DirectStream final : public AudioStream, private VoiceBlockSink {
 public:
  DirectStream(SlOutput output, int rate, OutputClient& client, const StreamContext& context)
      : output_(std::move(output)),
        format_{.rate = rate, .channels = 2, .burst_frames = rate / kBlocksPerSecond},
        client_(client),
        context_(context),
        silence_(std::size_t{2} * format_.burst_frames) {}

  Result<> add_player() {
    auto opened =
        SlPlayer::open(output_, {.format = format_, .slots = kSlots, .prefer_float = false});
    if (!opened) return opened.error();
    // As far behind as the others; the very first is filled, to see that it plays at all.
    const int lead = channels_.empty() ? kSlots : depth_;
    for (int block = 0; block < lead; ++block) (*opened)->enqueue(silence_);
    if (const Result<> started = (*opened)->start(); !started) return started;
    channels_.push_back({.player = std::move(*opened)});
    return {};
  }

  StreamTraits traits() const override {
    return {.format = format_, .dies_silently = true, .separate_voices = kMostPlayers};
  }
  Result<> start() override {
    feeder_.emplace("reprise-feed", 4ms, [this] { try_to_feed(); }, context_.raise_priority);
    return {};
  }
  Result<StreamStatus> check() override {
    if (out_of_memory_) return Error{ErrorCode::Device, "out of memory"};
    if (refused_) return Error{ErrorCode::Device, "the queue refused a buffer"};
    return StreamStatus{.buffer_frames = kSlots * format_.burst_frames, .underruns = underruns_};
  }

 private:
  struct Channel {
    std::unique_ptr<SlPlayer> player;
    std::optional<std::uint64_t> voice;
    bool fed = false;
  };

  int deepest_queue() const {
    int deepest = 0;
    for (const Channel& channel : channels_) deepest = std::max(deepest, channel.player->queued());
    return deepest;
  }

  void try_to_feed() {
    try {
      if (!out_of_memory_) feed();
    } catch (const std::bad_alloc&) {
      out_of_memory_ = true;
    }
  }

  // Waits for the slowest player, so that one that dies stops the stream and has it reopened.
  void feed() {
    depth_ = deepest_queue();
    if (depth_ == 0) ++underruns_;
    for (; depth_ < kSlots && !refused_; ++depth_) {
      client_.render_voices(format_.burst_frames, *this);
      for (Channel& channel : channels_) {
        if (!channel.fed) {
          channel.voice.reset();
          enqueue(channel, silence_);
        }
        channel.fed = false;
      }
    }
  }

  void voice(std::uint64_t id, std::span<float> stereo) override {
    auto channel = std::ranges::find(channels_, std::optional(id), &Channel::voice);
    if (channel == channels_.end()) {
      channel = std::ranges::find_if(channels_, [](const Channel& other) { return !other.voice; });
    }
    if (channel == channels_.end()) {
      if (out_of_players_ || channels_.size() == kMostPlayers) return;
      if (const Result<> added = add_player(); !added) {
        out_of_players_ = true;
        context_.log.warning("audio: opensles-direct: some voices go unheard: " +
                             added.error().message);
        return;
      }
      channel = channels_.end() - 1;
    }
    channel->voice = id;
    enqueue(*channel, stereo);
  }

  void enqueue(Channel& channel, std::span<const float> stereo) {
    channel.fed = true;
    if (!channel.player->enqueue(stereo)) refused_ = true;
  }

  SlOutput output_;
  DeviceFormat format_;
  OutputClient& client_;
  const StreamContext& context_;
  std::vector<float> silence_;
  std::vector<Channel> channels_;
  int depth_ = 0;
  bool out_of_players_ = false;
  std::atomic<bool> refused_ = false;
  std::atomic<bool> out_of_memory_ = false;
  std::atomic<std::uint32_t> underruns_ = 0;
  std::optional<PeriodicThread> feeder_;
};

}  // namespace

AudioBackend opensles_direct_backend(NativeFormat native_format) {
  return {.name = "opensles-direct",
          .open_output = [format = std::move(native_format)](
                             OutputClient& client, const StreamContext& context) -> OpenedStream {
            Result<SlOutput> output = SlOutput::open();
            if (!output) return output.error();
            auto stream =
                std::make_unique<DirectStream>(std::move(*output), format().rate, client, context);
            if (const Result<> added = stream->add_player(); !added) return added.error();
            return stream;
          },
          .separate_voices = kMostPlayers};
}

}  // namespace reprise
