#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>

#include "reprise/export.h"
#include "reprise/handle.h"
#include "reprise/math.h"
#include "reprise/mixer_settings.h"
#include "reprise/result.h"
#include "reprise/sound.h"

namespace reprise {

using Voice = Handle<struct VoiceTag>;
using Bus = Handle<struct BusTag>;
inline constexpr Bus kMasterBus{0, 1};

// Where a voice is in the world. Its gain is min_distance / distance, and falls on to nothing over
// the last quarter of the way from min_distance to max_distance.
struct Emitter {
  Vec3 position;
  float min_distance = 1;
  float max_distance = 100;
};

struct Listener {
  Vec3 position;
  Vec3 forward{0, 0, -1};
  Vec3 up{0, 1, 0};
};

// Times are in seconds.
struct PlayOptions {
  float gain = 1;   // Linear, 0 to 1000.
  float pan = 0;    // -1 (left) to 1.
  float pitch = 1;  // A factor on the speed, 1/64 to 16.
  bool loop = false;
  bool paused = false;
  int priority = 0;  // When voices are short, a higher one is heard first; then the louder.
  Bus bus = kMasterBus;
  double at = 0;           // When to start, by Mixer::time(). A time that has passed means now.
  double from = 0;         // Where in the sound to start.
  float fade_in = 0.002F;  // 0 keeps the first samples exactly as they are.
  std::optional<Emitter> emitter;  // Takes the place of `pan`.
};

enum class FinishReason {
  Ended,
  Stopped,
  Expired,  // It was started while the app was silenced, and would have been over by now.
  Failed,   // Its stream could not be read any further.
};

struct VoiceFinished {
  Voice voice;
  FinishReason reason = FinishReason::Ended;
  std::optional<Error> error;  // With Failed.
};

// Turns a bus down while another is heard.
struct Ducking {
  Bus by;
  float gain = 0.25F;
  float threshold = 0.01F;  // The peak of `by` above which it counts as heard.
  float attack = 0.05F;     // Seconds down,
  float release = 0.4F;     // and back up.
};

// The game's own processing of a bus.
class REPRISE_API AudioEffect {
 public:
  virtual ~AudioEffect() = default;

  // Changes the samples in place. Audio thread: it must not lock, allocate, log or read files.
  virtual void process(std::span<float> left, std::span<float> right, int rate) noexcept = 0;
};

// A bus applies these in order: effect, low-pass, gain and ducking, limiter.
struct BusOptions {
  std::shared_ptr<AudioEffect> effect;
  float low_pass_hz = 0;  // 0 is off.
  float gain = 1;
  std::optional<Ducking> ducking;
  bool limiter = false;
  bool plays_while_paused = false;  // Through set_game_paused; also the buses under it.
};

struct MixerStats {
  int playing = 0;  // Started and not yet finished.
  int heard = 0;
  std::uint64_t stream_underruns = 0;  // Times that a stream had to wait for its file.
};

// Plays sounds on voices, through a tree of buses.
// Thread: one thread, the game's, calls everything but render. Nothing is heard until commit.
// A function that takes a voice returns false, and does nothing, if the voice has finished or a
// value is outside its range.
class REPRISE_API Mixer {
 public:
  static constexpr int kMaxBuses = 32;

  // Counts outside their range are moved into it. The output starts as 48 kHz stereo.
  explicit Mixer(const MixerSettings& settings = {});
  ~Mixer();
  Mixer(const Mixer&) = delete;
  Mixer& operator=(const Mixer&) = delete;

  // Full when max_playing voices are in use. No other command can run out of room.
  Result<Voice> play(const Sound& sound, const PlayOptions& options = {});
  Result<Voice> play(std::shared_ptr<Generator> generator, const PlayOptions& options = {});
  bool stop(Voice voice, float fade_seconds = 0);
  void stop_all(Bus bus = kMasterBus, float fade_seconds = 0);  // Also on the buses under it.
  bool pause(Voice voice);
  bool resume(Voice voice);
  bool seek(Voice voice, double seconds);
  bool set_gain(Voice voice, float gain, float fade_seconds = 0);
  bool set_pan(Voice voice, float pan);
  bool set_pitch(Voice voice, float pitch);
  bool set_position(Voice voice, Vec3 position);  // Of a voice with an emitter.
  bool set_listener(const Listener& listener);

  bool playing(Voice voice) const;                    // Also while paused, waiting or unheard.
  std::optional<double> position(Voice voice) const;  // Seconds into its sound.
  void on_finished(std::function<void(const VoiceFinished&)> callback);

  Result<Bus> add_bus(Bus parent = kMasterBus, const BusOptions& options = {});
  Result<BusOptions> bus_options(Bus bus) const;
  Result<> set_bus_options(Bus bus, const BusOptions& options, float gain_fade_seconds = 0);
  // A tap keeps up to half a second of a bus's output; what does not fit is left out.
  Result<> open_tap(Bus bus);
  void close_tap(Bus bus);
  // Moves the oldest stereo frames, at the output's rate, and returns how many.
  std::size_t read_tap(Bus bus, std::span<float> interleaved);

  // Holds every voice in place, except on buses that play while paused.
  void set_game_paused(bool paused);

  // Seconds of output so far. It stands still while the app is silenced.
  double time() const;
  AudioFormat output() const;
  MixerStats stats() const;

  // An engine calls the rest for its own mixer.

  // Makes the commands since the last call take effect together.
  void commit();
  // Calls the on_finished callback for each voice that has finished.
  void deliver_events();
  // 8 to 384 kHz, 1 to 8 channels; those after the second are silent. Voices keep their place and
  // pitch. Any thread, but not during render.
  Result<> set_output(AudioFormat format);
  // Fills any number of frames. Audio thread: it never locks, allocates or decodes.
  void render(std::span<float> interleaved) noexcept;
  // The same, but it decodes streams as needed, and so can run faster than real time.
  void render_offline(std::span<float> interleaved);

 private:
  friend class MixerDriver;
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace reprise
