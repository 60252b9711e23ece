// OpenSL ES: a player of a PCM buffer queue.

#include <algorithm>
#include <cmath>
#include <cstring>
#include <list>

#include "simulator/audio/opensles_objects.h"

namespace reprise::sim {
namespace {

constexpr int kMostPlayers = 32;

struct Player final : SlObject, Track {
  // The game's memory, which it must leave alone, and a copy to tell whether it did.
  struct Buffer {
    const void* original;
    std::vector<std::byte> copy;
    std::size_t played = 0;
  };

  Kind kind() const override { return Kind::OpenSlPlayer; }
  bool needs_time() const override { return state == SL_PLAYSTATE_PLAYING && !dead; }

  SLresult realize() override {
    Hardware& hardware = Hardware::instance();
    const Hardware::Admission admission = hardware.admit();
    if (admission == Hardware::Admission::Refused || hardware.tracks().size() >= kMostPlayers) {
      return SL_RESULT_RESOURCE_ERROR;
    }
    dead = admission == Hardware::Admission::Dead;
    hardware.add(*this);
    return SL_RESULT_SUCCESS;
  }

  bool destroy(AudioLock& lock) override {
    if (Hardware::refuse_in_callback(*this, "Destroy")) return false;
    dead = true;
    Hardware::instance().remove(lock, *this);
    buffers.clear();
    return true;
  }

  // A buffer is handed back when the next sample is needed: only then has its last one been heard.
  void play(AudioLock& lock, std::span<float> stereo) override {
    while (needs_time() && !stereo.empty() && !buffers.empty()) {
      Buffer& buffer = buffers.front();
      const std::size_t left = (buffer.copy.size() - buffer.played) / pcm.frame_bytes();
      if (left == 0) {
        hand_back(lock);
        continue;
      }
      const std::size_t frames = std::min(left, stereo.size() / 2);
      pcm.to_stereo(&buffer.copy[buffer.played], stereo.first(2 * frames));
      const float gain = muted ? 0 : std::pow(10.0F, static_cast<float>(level) / 2000);
      for (float& sample : stereo.first(2 * frames)) sample *= gain;
      stereo = stereo.subspan(2 * frames);
      buffer.played += frames * pcm.frame_bytes();
      frames_played += frames;
    }
  }

  void hand_back(AudioLock& lock) {
    const Buffer& buffer = buffers.front();
    if (std::memcmp(buffer.original, buffer.copy.data(), buffer.copy.size()) != 0) {
      report_violation("audio_buffer_changed", "an OpenSL ES buffer changed while it was queued");
    }
    buffers.pop_front();
    ++buffers_played;
    if (on_played == nullptr) return;
    Hardware::instance().call_back(lock, *this, "buffer queue callback", [this] {
      on_played(reinterpret_cast<SLAndroidSimpleBufferQueueItf>(&queue), context);
    });
  }

  SlInterface playing, queue, volume, configuration;
  SLuint32 state = SL_PLAYSTATE_STOPPED;
  std::size_t slots = 0;
  std::list<Buffer> buffers;
  SLuint32 buffers_played = 0;
  std::uint64_t frames_played = 0;
  slAndroidSimpleBufferQueueCallback on_played = nullptr;
  void* context = nullptr;
  SLmillibel level = 0;
  bool muted = false;
};

// For a function that cannot fail on a live player.
template <class Act>
SLresult with_player(const void* self, const Act& act) {
  return on_object<Player>(self, [&](Player& player) {
    act(player);
    return SL_RESULT_SUCCESS;
  });
}

SLresult set_play_state(SLPlayItf self, SLuint32 state) {
  if (state < SL_PLAYSTATE_STOPPED || state > SL_PLAYSTATE_PLAYING) {
    return SL_RESULT_PARAMETER_INVALID;
  }
  return with_player(self, [&](Player& player) {
    player.state = state;
    if (state == SL_PLAYSTATE_STOPPED) player.frames_played = 0;
    Hardware::instance().stir();
  });
}

SLresult get_play_state(SLPlayItf self, SLuint32* state) {
  return with_player(self, [&](Player& player) { *state = player.state; });
}

SLresult get_duration(SLPlayItf self, SLmillisecond* duration) {
  return with_player(self, [&](Player&) { *duration = SL_TIME_UNKNOWN; });
}

SLresult get_position(SLPlayItf self, SLmillisecond* position) {
  return with_player(
      self, [&](Player& player) { *position = player.frames_played * 1000 / player.pcm.rate; });
}

constexpr SLPlayItf_ kPlayFunctions = {set_play_state, get_play_state, get_duration, get_position,
                                       kUnsupported,   kUnsupported,   kUnsupported, kUnsupported,
                                       kUnsupported,   kUnsupported,   kUnsupported, kUnsupported};

SLresult enqueue(SLAndroidSimpleBufferQueueItf self, const void* buffer, SLuint32 bytes) {
  return on_object<Player>(self, [&](Player& player) {
    if (buffer == nullptr || bytes == 0 || bytes % player.pcm.frame_bytes() != 0) {
      return SL_RESULT_PARAMETER_INVALID;
    }
    if (player.buffers.size() == player.slots) return SL_RESULT_BUFFER_INSUFFICIENT;
    const auto* begin = static_cast<const std::byte*>(buffer);
    player.buffers.push_back({.original = buffer, .copy = {begin, begin + bytes}});
    return SL_RESULT_SUCCESS;
  });
}

SLresult clear(SLAndroidSimpleBufferQueueItf self) {
  return with_player(self, [](Player& player) {
    player.buffers.clear();
    player.buffers_played = 0;
  });
}

SLresult get_queue_state(SLAndroidSimpleBufferQueueItf self,
                         SLAndroidSimpleBufferQueueState* state) {
  return with_player(self, [&](Player& player) {
    *state = {static_cast<SLuint32>(player.buffers.size()), player.buffers_played};
  });
}

SLresult register_callback(SLAndroidSimpleBufferQueueItf self,
                           slAndroidSimpleBufferQueueCallback callback, void* context) {
  return on_object<Player>(self, [&](Player& player) {
    if (player.state != SL_PLAYSTATE_STOPPED) return SL_RESULT_PRECONDITIONS_VIOLATED;
    player.on_played = callback;
    player.context = context;
    return SL_RESULT_SUCCESS;
  });
}

// Also serves as the standard buffer queue, whose layout is the same.
constexpr SLAndroidSimpleBufferQueueItf_ kQueueFunctions = {enqueue, clear, get_queue_state,
                                                            register_callback};

SLresult set_level(SLVolumeItf self, SLmillibel level) {
  if (level > 0) return SL_RESULT_PARAMETER_INVALID;
  return with_player(self, [&](Player& player) { player.level = level; });
}

SLresult get_level(SLVolumeItf self, SLmillibel* level) {
  return with_player(self, [&](Player& player) { *level = player.level; });
}

SLresult get_highest_level(SLVolumeItf self, SLmillibel* level) {
  return with_player(self, [&](Player&) { *level = 0; });
}

SLresult set_mute(SLVolumeItf self, SLboolean muted) {
  return with_player(self, [&](Player& player) { player.muted = muted != SL_BOOLEAN_FALSE; });
}

SLresult get_mute(SLVolumeItf self, SLboolean* muted) {
  return with_player(self, [&](Player& player) { *muted = player.muted; });
}

constexpr SLVolumeItf_ kVolumeFunctions = {set_level,    get_level,    get_highest_level,
                                           set_mute,     get_mute,     kUnsupported,
                                           kUnsupported, kUnsupported, kUnsupported};

// A stream type or a performance mode changes nothing here.
SLresult configure(SLAndroidConfigurationItf self, const SLchar*, const void*, SLuint32) {
  return with_player(self, [](Player&) {});
}

constexpr SLAndroidConfigurationItf_ kConfigurationFunctions = {configure, kUnsupported,
                                                                kUnsupported, kUnsupported};

SLresult read_format(const void* format, PcmFormat& pcm) {
  if (format == nullptr) return SL_RESULT_PARAMETER_INVALID;
  SLAndroidDataFormat_PCM_EX asked = {.representation = SL_ANDROID_PCM_REPRESENTATION_SIGNED_INT};
  const SLuint32 type = *static_cast<const SLuint32*>(format);
  if (type != SL_DATAFORMAT_PCM && type != SL_ANDROID_DATAFORMAT_PCM_EX) return kUnsupported();
  std::memcpy(&asked, format, type == SL_DATAFORMAT_PCM ? sizeof(SLDataFormat_PCM) : sizeof asked);
  pcm = {.rate = static_cast<int>(asked.sampleRate / 1000),
         .channels = static_cast<int>(asked.numChannels),
         .is_float = asked.representation == SL_ANDROID_PCM_REPRESENTATION_FLOAT};
  if (pcm.rate < 8000 || pcm.rate > 192000 || pcm.channels < 1 || pcm.channels > 8) {
    return SL_RESULT_PARAMETER_INVALID;
  }
  const bool refused = pcm.is_float && !Hardware::instance().conditions.opensles_takes_float;
  if (refused || asked.bitsPerSample != (pcm.is_float ? 32 : 16)) {
    return SL_RESULT_CONTENT_UNSUPPORTED;
  }
  return SL_RESULT_SUCCESS;
}

}  // namespace

SLresult create_player(SlObject& engine, SLObjectItf* created, const SLDataSource& source,
                       const SLDataSink& sink, std::span<const SLInterfaceID> wanted,
                       const SLboolean* required) {
  const auto* queue = static_cast<const SLDataLocator_BufferQueue*>(source.pLocator);
  const auto* output = static_cast<const SLDataLocator_OutputMix*>(sink.pLocator);
  if (queue->locatorType != SL_DATALOCATOR_BUFFERQUEUE &&
      queue->locatorType != SL_DATALOCATOR_ANDROIDSIMPLEBUFFERQUEUE) {
    report_violation("unsupported", "the simulator's OpenSL ES plays buffer queues only");
    return SL_RESULT_FEATURE_UNSUPPORTED;
  }
  if (queue->numBuffers < 1 || queue->numBuffers > 255 ||
      output->locatorType != SL_DATALOCATOR_OUTPUTMIX || output->outputMix == nullptr) {
    return SL_RESULT_PARAMETER_INVALID;
  }
  SlObject* mix = live_object(output->outputMix);
  if (mix == nullptr || !mix->realized) return SL_RESULT_PRECONDITIONS_VIOLATED;
  PcmFormat pcm;
  if (const SLresult result = read_format(source.pFormat, pcm); result != SL_RESULT_SUCCESS) {
    return result;
  }

  auto* player = Hardware::instance().make<Player>();
  player->pcm = pcm;
  player->slots = queue->numBuffers;
  player->playing = {&kPlayFunctions, player};
  player->queue = {&kQueueFunctions, player};
  player->volume = {&kVolumeFunctions, player};
  player->configuration = {&kConfigurationFunctions, player};
  // As on Android, an interface other than the first exists only if it was asked for.
  player->interfaces = {{SL_IID_PLAY, &player->playing}};
  for (const SLInterfaceID id : wanted) {
    const bool needed = *required++ != SL_BOOLEAN_FALSE;
    if (id == SL_IID_BUFFERQUEUE || id == SL_IID_ANDROIDSIMPLEBUFFERQUEUE) {
      player->interfaces.emplace_back(SL_IID_BUFFERQUEUE, &player->queue);
      player->interfaces.emplace_back(SL_IID_ANDROIDSIMPLEBUFFERQUEUE, &player->queue);
    } else if (id == SL_IID_VOLUME) {
      player->interfaces.emplace_back(id, &player->volume);
    } else if (id == SL_IID_ANDROIDCONFIGURATION) {
      player->interfaces.emplace_back(id, &player->configuration);
    } else if (id != SL_IID_PLAY && needed) {
      return kUnsupported();
    }
  }
  *created = player->create("player", {&engine, mix});
  return SL_RESULT_SUCCESS;
}

}  // namespace reprise::sim
