#include "desktop/audio/sdl_backend.h"

#include <SDL_audio.h>
#include <SDL_error.h>
#include <dlfcn.h>

#include <algorithm>
#include <mutex>

namespace reprise {
namespace {

constexpr int kBurstFrames = 512;
// An idle PulseAudio sink finishes its long block before it serves a new stream.
constexpr std::chrono::seconds kLongestPause{3};

// SDL has one audio driver for the whole process, and no lock around opening a device.
struct Driver {
  std::mutex mutex;
  int streams = 0;
};
constinit Driver driver;

// ALSA prints eight lines for a missing card; the error that SDL returns says enough.
void silence_alsa() {
  using Handler = void (*)(const char*, int, const char*, int, const char*, ...);
  const auto set_handler =
      reinterpret_cast<int (*)(Handler)>(dlsym(RTLD_DEFAULT, "snd_lib_error_set_handler"));
  struct Quiet {
    static void handle(const char*, int, const char*, int, const char*, ...) {}
  };
  if (set_handler != nullptr) set_handler(Quiet::handle);
}

class SdlStream final : public AudioStream {
 public:
  explicit SdlStream(OutputClient& output) : output_(&output) {}
  explicit SdlStream(InputClient& input) : input_(&input) {}
  ~SdlStream() override {
    if (device_ == 0) return;
    const std::lock_guard lock(driver.mutex);
    SDL_CloseAudioDevice(device_);
    if (--driver.streams == 0) SDL_AudioQuit();
  }

  // SDL_AudioInit, unlike SDL_InitSubSystem, leaves the window's thread and its events alone.
  Result<> open(int rate) {
    const SDL_AudioSpec wanted = {.freq = rate > 0 ? rate : 48000,
                                  .format = AUDIO_F32SYS,
                                  .channels = static_cast<Uint8>(input_ != nullptr ? 1 : 2),
                                  .samples = kBurstFrames,
                                  .callback = transfer,
                                  .userdata = this};
    const std::lock_guard lock(driver.mutex);
    silence_alsa();
    if (driver.streams > 0 || SDL_AudioInit(nullptr) == 0) {
      device_ = SDL_OpenAudioDevice(nullptr, input_ != nullptr ? 1 : 0, &wanted, &granted_,
                                    rate > 0 ? 0 : SDL_AUDIO_ALLOW_FREQUENCY_CHANGE);
    }
    if (device_ != 0) {
      ++driver.streams;
      return {};
    }
    Error error = {ErrorCode::Device, std::string("no sound card (") + SDL_GetError() + ")"};
    if (driver.streams == 0) SDL_AudioQuit();
    return error;
  }

  StreamTraits traits() const override {
    return {.format = {granted_.freq, granted_.channels, granted_.samples},
            .longest_pause = kLongestPause};
  }
  Result<> start() override {
    SDL_PauseAudioDevice(device_, 0);
    return {};
  }
  Result<StreamStatus> check() override {
    if (dead()) return Error{ErrorCode::Device, "disconnected"};
    return StreamStatus{.buffer_frames = 2 * granted_.samples};
  }

 private:
  bool dead() const { return SDL_GetAudioDeviceStatus(device_) == SDL_AUDIO_STOPPED; }

  // SDL goes on calling back for a device that has gone; the voices must not move on with it.
  static void transfer(void* self, Uint8* bytes, int size) {
    const auto& stream = *static_cast<SdlStream*>(self);
    const std::span samples(reinterpret_cast<float*>(bytes), size / sizeof(float));
    if (stream.dead()) {
      std::ranges::fill(samples, 0.0F);
    } else if (stream.input_ != nullptr) {
      stream.input_->capture(samples);
    } else {
      stream.output_->render(samples);
    }
  }

  OutputClient* output_ = nullptr;
  InputClient* input_ = nullptr;
  SDL_AudioDeviceID device_ = 0;
  SDL_AudioSpec granted_{};
};

template <class Client>
OpenedStream open_stream(Client& client, int rate) {
  auto stream = std::make_unique<SdlStream>(client);
  if (const Result<> opened = stream->open(rate); !opened) return opened.error();
  return stream;
}

}  // namespace

AudioBackend sdl_audio_backend(int rate) {
  return {
      .name = "sdl",
      .open_output = [rate](OutputClient& client,
                            const StreamContext&) { return open_stream(client, rate); },
      .open_input = [](InputClient& client,
                       const StreamContext&) { return open_stream(client, 0); },
  };
}

}  // namespace reprise
