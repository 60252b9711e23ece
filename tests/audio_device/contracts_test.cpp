// The simulator's AAudio and OpenSL ES catch a game that breaks their rules.

#include <SLES/OpenSLES_Android.h>
#include <aaudio/AAudio.h>

#include <functional>

#include "audio_device/simulated_phone.h"

namespace reprise::test {
namespace {

class Contract : public SimulatedPhone {
 protected:
  testing::AssertionResult earns(const std::string& kind) {
    std::string found;
    if (eventually([&] { return !(found = take_violations()).empty(); }) &&
        found.starts_with(kind)) {
      return testing::AssertionSuccess();
    }
    return testing::AssertionFailure() << "got: " << found;
  }
};

class AAudioContract : public Contract {
 protected:
  void open(bool with_callback = true) {
    AAudioStreamBuilder* builder = nullptr;
    AAudio_createStreamBuilder(&builder);
    const auto data = [](AAudioStream*, void* self, void*, int32_t) -> int32_t {
      static_cast<AAudioContract*>(self)->on_data();
      return AAUDIO_CALLBACK_RESULT_STOP;
    };
    const auto error = [](AAudioStream* failed, void*, int32_t) { AAudioStream_close(failed); };
    if (with_callback) AAudioStreamBuilder_setDataCallback(builder, data, this);
    AAudioStreamBuilder_setErrorCallback(builder, error, this);
    ASSERT_EQ(AAudioStreamBuilder_openStream(builder, &stream), AAUDIO_OK);
    AAudioStreamBuilder_delete(builder);
    ASSERT_EQ(AAudioStream_requestStart(stream), AAUDIO_OK);
  }

  std::function<void()> on_data;
  AAudioStream* stream = nullptr;
};

TEST_F(AAudioContract, NoCloseOrStopFromTheDataCallback) {
  for (const auto call : {AAudioStream_close, AAudioStream_requestStop}) {
    on_data = [&] { call(stream); };
    open();
    EXPECT_TRUE(earns("audio_call_in_callback"));
    AAudioStream_close(stream);
  }
}

TEST_F(AAudioContract, NoCloseFromTheErrorCallback) {
  open(false);
  sim::disconnect_audio();
  EXPECT_TRUE(earns("audio_call_in_callback"));
  EXPECT_EQ(AAudioStream_requestStart(stream), AAUDIO_ERROR_DISCONNECTED);
  AAudioStream_close(stream);
}

TEST_F(AAudioContract, AnInputBufferIsReadOnly) {
  AAudioStreamBuilder* builder = nullptr;
  AAudio_createStreamBuilder(&builder);
  AAudioStreamBuilder_setDirection(builder, AAUDIO_DIRECTION_INPUT);
  const auto scribble = [](AAudioStream*, void*, void* samples, int32_t) -> int32_t {
    *static_cast<float*>(samples) = 1;
    return AAUDIO_CALLBACK_RESULT_STOP;
  };
  AAudioStreamBuilder_setDataCallback(builder, scribble, nullptr);
  ASSERT_EQ(AAudioStreamBuilder_openStream(builder, &stream), AAUDIO_OK);
  AAudioStreamBuilder_delete(builder);
  AAudioStream_requestStart(stream);
  EXPECT_TRUE(earns("audio_buffer_changed"));
  AAudioStream_close(stream);
}

TEST_F(AAudioContract, NoUseAfterClose) {
  open(false);
  AAudioStream_close(stream);
  EXPECT_EQ(AAudioStream_close(stream), AAUDIO_ERROR_INVALID_HANDLE);
  EXPECT_TRUE(earns("audio_used_after_close"));
}

TEST_F(AAudioContract, NoFunctionOfALaterApiLevel) {
  sim::set_api_level(27);
  open(false);
  AAudioStream_getUsage(stream);
  EXPECT_TRUE(earns("audio_api_level"));
  AAudioStream_close(stream);
}

TEST_F(AAudioContract, WhatIsWrittenIsPlayedOutByAStop) {
  const std::vector<float> ramp = counting_ramp(2000);
  open(false);
  ASSERT_TRUE(
      eventually([&] { return AAudioStream_getState(stream) == AAUDIO_STREAM_STATE_STARTED; }));
  EXPECT_EQ(AAudioStream_write(stream, ramp.data(), 2000, INT64_MAX), 2000);
  AAudioStream_requestStop(stream);
  aaudio_stream_state_t state = 0;
  AAudioStream_waitForStateChange(stream, AAUDIO_STREAM_STATE_STOPPING, &state, INT64_MAX);
  EXPECT_EQ(state, AAUDIO_STREAM_STATE_STOPPED);
  EXPECT_TRUE(trimmed(heard()) == ramp);
  AAudioStream_close(stream);
}

// A mono player of 16 bits at half the device's rate, with two slots.
class OpenSlContract : public Contract {
 protected:
  OpenSlContract() {
    SLEngineItf factory = nullptr;
    slCreateEngine(&engine, 0, nullptr, 0, nullptr, nullptr);
    (*engine)->Realize(engine, SL_BOOLEAN_FALSE);
    (*engine)->GetInterface(engine, SL_IID_ENGINE, &factory);
    (*factory)->CreateOutputMix(factory, &mix, 0, nullptr, nullptr);
    (*mix)->Realize(mix, SL_BOOLEAN_FALSE);
    SLDataLocator_AndroidSimpleBufferQueue slots = {SL_DATALOCATOR_ANDROIDSIMPLEBUFFERQUEUE, 2};
    SLDataFormat_PCM format = {
        SL_DATAFORMAT_PCM, 1, 24000000, 16, 16, SL_SPEAKER_FRONT_CENTER, SL_BYTEORDER_LITTLEENDIAN};
    SLDataLocator_OutputMix output = {SL_DATALOCATOR_OUTPUTMIX, mix};
    SLDataSource source = {&slots, &format};
    SLDataSink sink = {&output, nullptr};
    const SLboolean required = SL_BOOLEAN_TRUE;
    (*factory)->CreateAudioPlayer(factory, &player, &source, &sink, 1, &SL_IID_BUFFERQUEUE,
                                  &required);
    (*player)->Realize(player, SL_BOOLEAN_FALSE);
    (*player)->GetInterface(player, SL_IID_PLAY, &play);
    (*player)->GetInterface(player, SL_IID_ANDROIDSIMPLEBUFFERQUEUE, &queue);
  }
  ~OpenSlContract() override {
    for (SLObjectItf object : {player, mix, engine}) {
      if (object != nullptr) (*object)->Destroy(object);
    }
  }

  SLresult enqueue() { return (*queue)->Enqueue(queue, buffer.data(), 2 * buffer.size()); }
  void start() { (*play)->SetPlayState(play, SL_PLAYSTATE_PLAYING); }

  std::vector<std::int16_t> buffer = std::vector<std::int16_t>(100, 8192);
  SLObjectItf engine = nullptr, mix = nullptr, player = nullptr;
  SLPlayItf play = nullptr;
  SLAndroidSimpleBufferQueueItf queue = nullptr;
};

TEST_F(OpenSlContract, AFullQueueRefusesAndWhatItHoldsIsPlayedAtItsOwnRate) {
  EXPECT_EQ(enqueue(), SL_RESULT_SUCCESS);
  EXPECT_EQ(enqueue(), SL_RESULT_SUCCESS);
  EXPECT_EQ(enqueue(), SL_RESULT_BUFFER_INSUFFICIENT);
  start();
  ASSERT_TRUE(hears_level(0));
  EXPECT_EQ(peak(heard()), 0.25F);
  EXPECT_NEAR(trimmed(heard()).size(), 2 * 400, 4);
}

TEST_F(OpenSlContract, AQueuedBufferMustNotChange) {
  enqueue();
  buffer.back() = 0;
  start();
  EXPECT_TRUE(earns("audio_buffer_changed"));
}

TEST_F(OpenSlContract, NoDestroyFromTheCallback) {
  const auto destroy = [](SLAndroidSimpleBufferQueueItf, void* context) {
    SLObjectItf object = *static_cast<SLObjectItf*>(context);
    (*object)->Destroy(object);
  };
  (*queue)->RegisterCallback(queue, destroy, &player);
  enqueue();
  start();
  EXPECT_TRUE(earns("audio_call_in_callback"));
}

TEST_F(OpenSlContract, PlayersGoBeforeTheirMix) {
  (*mix)->Destroy(mix);
  mix = nullptr;
  EXPECT_TRUE(earns("audio_destroy_order"));
}

TEST_F(OpenSlContract, InterfacesDieWithTheirObject) {
  (*player)->Destroy(player);
  player = nullptr;
  EXPECT_EQ(enqueue(), SL_RESULT_PRECONDITIONS_VIOLATED);
  EXPECT_TRUE(earns("audio_used_after_close"));
}

}  // namespace
}  // namespace reprise::test
