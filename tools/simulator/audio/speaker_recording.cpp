#include "simulator/audio/speaker_recording.h"

#include "simulator/extension.h"

namespace reprise::sim {
namespace {

constexpr int kRate = 48000;

}  // namespace

SpeakerRecording::SpeakerRecording(std::string path, bool append) : path_(std::move(path)) {
  SF_INFO info = {.samplerate = kRate, .channels = 2, .format = SF_FORMAT_WAV | SF_FORMAT_FLOAT};
  file_.reset(sf_open(path_.c_str(), append ? SFM_RDWR : SFM_WRITE, &info));
  if (!file_) {
    fail();
    return;
  }
  if (append) {
    sf_seek(file_.get(), 0, SEEK_END);
  } else {
    sf_command(file_.get(), SFC_SET_ADD_PEAK_CHUNK, nullptr, SF_FALSE);
  }
  sf_command(file_.get(), SFC_SET_UPDATE_HEADER_AUTO, nullptr, SF_TRUE);
}

void SpeakerRecording::add(std::span<const float> stereo, int rate) {
  std::vector<float> samples;
  resampler_.append(stereo, rate, samples, kRate);
  const auto count = static_cast<sf_count_t>(samples.size());
  if (file_ && sf_write_float(file_.get(), samples.data(), count) != count) fail();
}

void SpeakerRecording::fail() {
  report_violation("recording_failed", path_ + ": " + sf_strerror(file_.get()));
  file_.reset();
}

}  // namespace reprise::sim
