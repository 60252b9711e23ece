#include "android/audio/opensles_player.h"

#include <algorithm>
#include <cmath>
#include <string>

// OpenSL ES is deprecated from API 30, and is still all that older phones have.
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"

namespace reprise {
namespace {

Error failure(const std::string& action, SLresult result) {
  const bool format = result == SL_RESULT_CONTENT_UNSUPPORTED ||
                      result == SL_RESULT_PARAMETER_INVALID ||
                      result == SL_RESULT_FEATURE_UNSUPPORTED;
  return {format ? ErrorCode::Unsupported : ErrorCode::Device,
          "cannot " + action + ": SLresult " + std::to_string(result)};
}

// Takes over an object that `created` says was made, and realizes it.
SLresult adopt(SLresult created, SLObjectItf object, SlObject& owner) {
  if (created != SL_RESULT_SUCCESS) return created;
  owner.reset(object);
  return (*object)->Realize(object, SL_BOOLEAN_FALSE);
}

std::int16_t to_integer(float sample) {
  if (std::isnan(sample)) return 0;
  return static_cast<std::int16_t>(std::lrint(std::clamp(sample * 32768, -32768.0F, 32767.0F)));
}

}  // namespace

Result<SlOutput> SlOutput::open() {
  SlOutput output;
  SLObjectItf object = nullptr;
  SLresult result = slCreateEngine(&object, 0, nullptr, 0, nullptr, nullptr);
  result = adopt(result, object, output.engine_object);
  if (result == SL_RESULT_SUCCESS) {
    result = (*object)->GetInterface(object, SL_IID_ENGINE, &output.engine);
  }
  if (result != SL_RESULT_SUCCESS) return failure("create the engine", result);

  result = (*output.engine)->CreateOutputMix(output.engine, &object, 0, nullptr, nullptr);
  result = adopt(result, object, output.mix);
  if (result != SL_RESULT_SUCCESS) return failure("create the output mix", result);
  return output;
}

Result<std::unique_ptr<SlPlayer>> SlPlayer::open(const SlOutput& output, const Desc& desc) {
  auto player = std::make_unique<SlPlayer>();
  Result<> created = player->create(output, desc, desc.prefer_float);
  if (!created && desc.prefer_float && created.error().code == ErrorCode::Unsupported) {
    player = std::make_unique<SlPlayer>();
    created = player->create(output, desc, false);
  }
  if (!created) return created.error();
  return player;
}

Result<> SlPlayer::create(const SlOutput& output, const Desc& desc, bool as_float) {
  const SLuint32 bits = as_float ? 32 : 16;
  SLDataLocator_AndroidSimpleBufferQueue queue = {SL_DATALOCATOR_ANDROIDSIMPLEBUFFERQUEUE,
                                                  static_cast<SLuint32>(desc.slots)};
  // The plain PCM format is this one without its last field.
  SLAndroidDataFormat_PCM_EX format = {
      .formatType = as_float ? SL_ANDROID_DATAFORMAT_PCM_EX : SL_DATAFORMAT_PCM,
      .numChannels = 2,
      .sampleRate = static_cast<SLuint32>(desc.format.rate) * 1000,
      .bitsPerSample = bits,
      .containerSize = bits,
      .channelMask = SL_SPEAKER_FRONT_LEFT | SL_SPEAKER_FRONT_RIGHT,
      .endianness = SL_BYTEORDER_LITTLEENDIAN,
      .representation = SL_ANDROID_PCM_REPRESENTATION_FLOAT};
  SLDataSource source = {&queue, &format};
  SLDataLocator_OutputMix mix = {SL_DATALOCATOR_OUTPUTMIX, output.mix.get()};
  SLDataSink sink = {&mix, nullptr};
  const SLboolean required = SL_BOOLEAN_TRUE;

  SLObjectItf object = nullptr;
  SLresult result = (*output.engine)
                        ->CreateAudioPlayer(output.engine, &object, &source, &sink, 1,
                                            &SL_IID_ANDROIDSIMPLEBUFFERQUEUE, &required);
  result = adopt(result, object, object_);
  if (result == SL_RESULT_SUCCESS) result = (*object)->GetInterface(object, SL_IID_PLAY, &play_);
  if (result == SL_RESULT_SUCCESS) {
    result = (*object)->GetInterface(object, SL_IID_ANDROIDSIMPLEBUFFERQUEUE, &queue_);
  }
  if (result == SL_RESULT_SUCCESS && desc.played != nullptr) {
    result = (*queue_)->RegisterCallback(queue_, desc.played, desc.context);
  }
  if (result != SL_RESULT_SUCCESS) return failure("create a player", result);

  slots_ = desc.slots;
  const std::size_t samples = std::size_t{2} * desc.format.burst_frames * desc.slots;
  float_buffers_.resize(as_float ? samples : 0);
  integer_buffers_.resize(as_float ? 0 : samples);
  return {};
}

// Destroying the object waits for a callback that is still running.
SlPlayer::~SlPlayer() {
  if (queue_ == nullptr) return;
  (*play_)->SetPlayState(play_, SL_PLAYSTATE_STOPPED);
  (*queue_)->Clear(queue_);
}

Result<> SlPlayer::start() {
  const SLresult result = (*play_)->SetPlayState(play_, SL_PLAYSTATE_PLAYING);
  if (result != SL_RESULT_SUCCESS) return failure("start a player", result);
  return {};
}

bool SlPlayer::enqueue(std::span<const float> stereo) noexcept {
  const std::size_t offset = next_slot_ * stereo.size();
  next_slot_ = (next_slot_ + 1) % slots_;
  const auto submit = [&](const auto* buffer) {
    const auto bytes = static_cast<SLuint32>(stereo.size() * sizeof *buffer);
    return (*queue_)->Enqueue(queue_, buffer, bytes) == SL_RESULT_SUCCESS;
  };
  if (integer_buffers_.empty()) {
    std::ranges::copy(stereo, &float_buffers_[offset]);
    return submit(&float_buffers_[offset]);
  }
  std::ranges::transform(stereo, &integer_buffers_[offset], to_integer);
  return submit(&integer_buffers_[offset]);
}

int SlPlayer::queued() const {
  SLAndroidSimpleBufferQueueState state{};
  if ((*queue_)->GetState(queue_, &state) != SL_RESULT_SUCCESS) return slots_;
  return static_cast<int>(state.count);
}

}  // namespace reprise
