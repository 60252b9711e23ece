#include <sys/system_properties.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cstdlib>
#include <map>
#include <mutex>
#include <string>
#include <thread>

#include "android/audio/aaudio_library.h"
#include "android/audio/backends.h"
#include "audio/device/periodic_thread.h"

namespace reprise {
namespace {

using namespace std::chrono_literals;

// Every workaround for a version of AAudio. Those that do no harm elsewhere have no switch:
//   all    A callback can run just after a stop: wait a burst before closing.
//   all    Start can succeed on a disconnected stream, whose callback then races: check its state.
//   all    An error can be reported for a stream that is closed: look it up among the open ones.
//   27     A repeated start or stop fails: each stream is started once and stopped once.
//   28-29  A change of headphones may go unreported: the watchdog sees the callbacks stop.
//   to 30  Returning STOP, or fixing the callback's size, misbehaves: do neither.
//   30     A disconnect may come as TIMEOUT, and release can crash: close on any error, directly.
struct Quirks {
  explicit Quirks(int api_level)
      : crashes_after_close(api_level < 27), has_usage(api_level >= 28) {}

  bool crashes_after_close;
  bool has_usage;
};

std::string property(const char* name) {
  std::array<char, PROP_VALUE_MAX> value{};
  __system_property_get(name, value.data());
  return value.data();
}

// The chips whose MMAP path is broken, from Oboe's list: the SM8150's up to Android 9, and for
// recording that of early builds for the Exynos 990 (noise) and 9810 (silence).
bool mmap_is_safe(int api_level, bool records) {
  if (api_level <= 28 &&
      (property("ro.board.platform") == "msmnile" || property("ro.soc.model").ends_with("M8150"))) {
    return false;
  }
  if (!records) return true;
  const std::string chip = property("ro.hardware.chipname");
  const long build = std::strtol(property("ro.build.changelist").c_str(), nullptr, 10);
  return !(chip == "exynos990" && build < 19'350'896) &&
         !(chip == "exynos9810" && build <= 18'847'185);
}

class AAudioDeviceStream;

// Never destroyed, since a late error may outlast the engine that owned its stream.
struct OpenStreams {
  static OpenStreams& instance() {
    static auto* const streams = new OpenStreams;
    return *streams;
  }

  std::mutex mutex;
  std::map<AAudioStream*, AAudioDeviceStream*> owners;
};

class AAudioDeviceStream final : public AudioStream {
 public:
  AAudioDeviceStream(const AAudioLibrary& aaudio, const StreamContext& context,
                     OutputClient* output, InputClient* input)
      : aaudio_(aaudio), context_(context), output_(output), input_(input) {}

  ~AAudioDeviceStream() override {
    if (stream_ == nullptr) return;
    hear_errors(false);
    if (started_) {
      aaudio_.stop(stream_);
      const std::chrono::nanoseconds burst = duration_of(format_.burst_frames, format_.rate);
      std::this_thread::sleep_for(std::clamp<std::chrono::nanoseconds>(burst + 1ms, 10ms, 100ms));
    }
    aaudio_.close(stream_);
  }

  // The rate and the channels are left to the device: any other choice loses the fast path.
  Result<> open(bool may_use_mmap) {
    AAudioStreamBuilder* builder = nullptr;
    aaudio_result_t result = aaudio_.create_builder(&builder);
    if (result != AAUDIO_OK) return failure("open", result);
    aaudio_.set_direction(builder,
                          input_ != nullptr ? AAUDIO_DIRECTION_INPUT : AAUDIO_DIRECTION_OUTPUT);
    aaudio_.set_format(builder, AAUDIO_FORMAT_PCM_FLOAT);
    aaudio_.set_performance_mode(builder, AAUDIO_PERFORMANCE_MODE_LOW_LATENCY);
    // AAudio shares the device by itself if it must.
    if (output_ != nullptr) aaudio_.set_sharing_mode(builder, AAUDIO_SHARING_MODE_EXCLUSIVE);
    if (aaudio_.set_usage != nullptr) aaudio_.set_usage(builder, AAUDIO_USAGE_GAME);
    aaudio_.set_data_callback(builder, transfer, this);
    aaudio_.set_error_callback(builder, note_error, nullptr);
    AAudioStream* stream = nullptr;
    result = may_use_mmap ? aaudio_.open(builder, &stream) : open_without_mmap(builder, &stream);
    aaudio_.delete_builder(builder);
    // AAudio has no code for a refused permission; this is the one that it gives.
    if (input_ != nullptr && result == AAUDIO_ERROR_INTERNAL) {
      return Error{ErrorCode::Denied, "refused; is the RECORD_AUDIO permission granted?"};
    }
    if (result != AAUDIO_OK) return failure("open", result);

    stream_ = stream;
    hear_errors(true);
    format_ = {aaudio_.rate(stream_), aaudio_.channels(stream_), aaudio_.burst(stream_)};
    if (aaudio_.format(stream_) != AAUDIO_FORMAT_PCM_FLOAT) {
      return failure("open", AAUDIO_ERROR_INVALID_FORMAT);
    }
    if (output_ != nullptr) aaudio_.set_buffer_size(stream_, 2 * format_.burst_frames);
    return {};
  }

  StreamTraits traits() const override { return {.format = format_}; }

  Result<> start() override {
    const aaudio_result_t result = aaudio_.start(stream_);
    if (result != AAUDIO_OK) return failure("start", result);
    started_ = true;
    return {};
  }

  Result<StreamStatus> check() override {
    if (disconnected()) return Error{ErrorCode::Device, "disconnected"};
    if (error_ != AAUDIO_OK) return Error{ErrorCode::Device, aaudio_.result_text(error_)};
    const int32_t xruns = std::max(aaudio_.xruns(stream_), xruns_);
    // Those of the first few callbacks come from starting up, and are no reason to add delay.
    if (xruns > xruns_ && settled_ && output_ != nullptr) {
      // An Exynos glitches when its exclusive buffer is filled to within a burst of the end.
      const int32_t larger = aaudio_.buffer_size(stream_) + format_.burst_frames;
      if (larger <= aaudio_.capacity(stream_) - format_.burst_frames)
        aaudio_.set_buffer_size(stream_, larger);
    }
    xruns_ = xruns;
    settled_ = callbacks_ > kStartUpCallbacks;
    return StreamStatus{.buffer_frames = aaudio_.buffer_size(stream_),
                        .underruns = static_cast<std::uint64_t>(xruns)};
  }

 private:
  static constexpr int kStartUpCallbacks = 8;

  aaudio_result_t open_without_mmap(AAudioStreamBuilder* builder, AAudioStream** stream) const {
    if (aaudio_.mmap_policy == nullptr || aaudio_.set_mmap_policy == nullptr) {
      aaudio_.set_performance_mode(builder, AAUDIO_PERFORMANCE_MODE_NONE);
      return aaudio_.open(builder, stream);
    }
    // The policy is the process's, so the app gets its own back.
    constexpr int32_t kNever = 1;
    const int32_t policy = aaudio_.mmap_policy();
    aaudio_.set_mmap_policy(kNever);
    const aaudio_result_t result = aaudio_.open(builder, stream);
    aaudio_.set_mmap_policy(policy);
    return result;
  }

  bool disconnected() const { return aaudio_.state(stream_) == AAUDIO_STREAM_STATE_DISCONNECTED; }

  Error failure(const std::string& action, aaudio_result_t result) const {
    return {ErrorCode::Device, "cannot " + action + " a stream: " + aaudio_.result_text(result)};
  }

  static aaudio_data_callback_result_t transfer(AAudioStream*, void* user, void* data,
                                                int32_t frames) {
    auto& self = *static_cast<AAudioDeviceStream*>(user);
    const std::span samples(static_cast<float*>(data),
                            static_cast<std::size_t>(frames) * self.format_.channels);
    if (self.callbacks_ <= kStartUpCallbacks) ++self.callbacks_;
    if (self.input_ != nullptr) {
      if (!self.disconnected()) self.input_->capture(samples);
    } else if (self.disconnected()) {
      std::ranges::fill(samples, 0.0F);
    } else {
      self.output_->render(samples);
    }
    return AAUDIO_CALLBACK_RESULT_CONTINUE;
  }

  void hear_errors(bool hear) {
    OpenStreams& open = OpenStreams::instance();
    const std::lock_guard lock(open.mutex);
    open.owners.erase(stream_);
    if (hear) open.owners.emplace(stream_, this);
  }

  static void note_error(AAudioStream* stream, void* /*user*/, aaudio_result_t error) {
    OpenStreams& open = OpenStreams::instance();
    const std::lock_guard lock(open.mutex);
    const auto found = open.owners.find(stream);
    if (found == open.owners.end()) return;
    found->second->error_ = error;
    found->second->context_.check_soon();
  }

  const AAudioLibrary aaudio_;
  const StreamContext& context_;
  OutputClient* const output_;
  InputClient* const input_;
  AAudioStream* stream_ = nullptr;
  DeviceFormat format_;
  bool started_ = false;
  bool settled_ = false;
  int32_t xruns_ = 0;
  std::atomic<int> callbacks_ = 0;
  std::atomic<aaudio_result_t> error_ = AAUDIO_OK;
};

OpenedStream open_stream(int api_level, const StreamContext& context, OutputClient* output,
                         InputClient* input) {
  const Result<AAudioLibrary> aaudio = AAudioLibrary::load(Quirks(api_level).has_usage);
  if (!aaudio) return aaudio.error();
  auto stream = std::make_unique<AAudioDeviceStream>(*aaudio, context, output, input);
  if (const Result<> opened = stream->open(mmap_is_safe(api_level, input != nullptr)); !opened)
    return opened.error();
  return stream;
}

}  // namespace

bool aaudio_is_dependable(int api_level) { return !Quirks(api_level).crashes_after_close; }

AudioBackend aaudio_backend(int api_level) {
  return {.name = "aaudio",
          .open_output =
              [api_level](OutputClient& client, const StreamContext& context) {
                return open_stream(api_level, context, &client, nullptr);
              },
          .open_input =
              [api_level](InputClient& client, const StreamContext& context) {
                return open_stream(api_level, context, nullptr, &client);
              }};
}

}  // namespace reprise
