#include "desktop/audio/recording.h"

#include <sndfile.h>

#include <array>
#include <atomic>
#include <cstdio>
#include <functional>

#include "audio/device/sample_ring.h"

namespace reprise {
namespace {

constexpr int kChannels = 2;
constexpr std::size_t kRingSamples = std::size_t{2} * kRecordingRate * kChannels;
constexpr sf_count_t kMostFrames = sf_count_t{3} * 3600 * kRecordingRate;  // A WAV ends at 4 GiB.

using SoundFile = std::unique_ptr<SNDFILE, int (*)(SNDFILE*)>;

Result<SoundFile> open_wav(const std::string& path, int mode) {
  SF_INFO info = {.samplerate = kRecordingRate,
                  .channels = kChannels,
                  .format = SF_FORMAT_WAV | SF_FORMAT_FLOAT};
  SoundFile file(sf_open(path.c_str(), mode, &info), sf_close);
  if (!file) return Error{ErrorCode::Io, path + ": cannot record: " + sf_strerror(nullptr)};
  if (mode == SFM_WRITE) sf_command(file.get(), SFC_SET_ADD_PEAK_CHUNK, nullptr, SF_FALSE);
  // So that the file is whole even if the process is killed.
  sf_command(file.get(), SFC_SET_UPDATE_HEADER_AUTO, nullptr, SF_TRUE);
  return file;
}

struct Recording {
  std::string path;
  std::atomic<bool> failed = false;
};

// Adds to the end of a recording. Its first failure is logged, and ends the recording.
class Writer {
 public:
  explicit Writer(std::shared_ptr<Recording> recording) : recording_(std::move(recording)) {}

  const std::string& path() const { return recording_->path; }
  void add(std::span<const float> samples, const Log& log) {
    if (recording_->failed || samples.empty()) return;
    if (const Result<> written = write(samples); !written) {
      recording_->failed = true;
      log.error(written.error().message);
    }
  }

 private:
  Result<> write(std::span<const float> samples) {
    if (!file_) {
      Result<SoundFile> opened = open_wav(path(), SFM_RDWR);
      if (!opened) return opened.error();
      file_ = std::move(*opened);
      frames_ = sf_seek(file_.get(), 0, SEEK_END);
    }
    const auto ends = [this](ErrorCode code, const char* cause) {
      return Error{code, path() + ": the recording ends here: " + cause};
    };
    const auto count = static_cast<sf_count_t>(samples.size());
    frames_ += count / kChannels;
    if (frames_ > kMostFrames) return ends(ErrorCode::TooLarge, "it is three hours long");
    if (sf_write_float(file_.get(), samples.data(), count) != count) {
      return ends(ErrorCode::Io, sf_strerror(file_.get()));
    }
    return {};
  }

  std::shared_ptr<Recording> recording_;
  SoundFile file_{nullptr, sf_close};
  sf_count_t frames_ = 0;
};

// The callback copies into a ring, which the control thread empties into the file.
class RecordedStream final : public AudioStream, private OutputClient {
 public:
  RecordedStream(std::shared_ptr<Recording> recording, OutputClient& client, const Log& log)
      : writer_(std::move(recording)), client_(client), log_(log) {}
  ~RecordedStream() override {
    device_.reset();
    drain();
  }

  Result<> open(const AudioBackend& backend, const StreamContext& context) {
    OpenedStream opened = backend.open_output(*this, context);
    if (!opened) return opened.error();
    device_ = std::move(*opened);
    return {};
  }

  StreamTraits traits() const override { return device_->traits(); }
  Result<> start() override { return device_->start(); }
  Result<StreamStatus> check() override {
    drain();
    return device_->check();
  }

 private:
  void render(std::span<float> interleaved) noexcept override {
    client_.render(interleaved);
    if (!ring_.write(interleaved)) overflowed_ = true;
  }
  void render_voices(int frames, VoiceBlockSink& sink) override {
    client_.render_voices(frames, sink);
  }

  void drain() {
    if (ring_.size() == 0) return;
    if (overflowed_.exchange(false)) {
      log_.warning(writer_.path() + ": the disk fell behind, so the recording has a gap");
    }
    std::array<float, 8192> block;
    while (const std::size_t count = ring_.read(block)) {
      writer_.add(std::span(block).first(count), log_);
    }
  }

  Writer writer_;
  OutputClient& client_;
  const Log& log_;
  SampleRing ring_{kRingSamples};
  std::atomic<bool> overflowed_ = false;
  std::unique_ptr<AudioStream> device_;
};

}  // namespace

Result<> record_platform(AudioPlatform& platform, const std::string& path) {
  // To libsndfile "-" is standard output, where nothing can be added later.
  const std::string file_path = path == "-" ? "./-" : path;
  if (const Result<SoundFile> created = open_wav(file_path, SFM_WRITE); !created) {
    return created.error();
  }
  const auto recording = std::make_shared<Recording>();
  recording->path = file_path;
  if (platform.take_step) {
    static_assert(kSteppedFormat.rate == kRecordingRate && kSteppedFormat.channels == kChannels);
    platform.take_step = std::bind_front(&Writer::add, std::make_shared<Writer>(recording));
  }
  for (AudioBackend& backend : platform.backends) {
    backend.open_output = [recording, device = backend](
                              OutputClient& client, const StreamContext& context) -> OpenedStream {
      auto stream = std::make_unique<RecordedStream>(recording, client, context.log);
      if (const Result<> opened = stream->open(device, context); !opened) return opened.error();
      return stream;
    };
  }
  return {};
}

}  // namespace reprise
