#pragma once

#include <SLES/OpenSLES.h>
#include <SLES/OpenSLES_Android.h>

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "reprise/audio_devices.h"
#include "reprise/result.h"

namespace reprise {

struct DestroySlObject {
  void operator()(SLObjectItf object) const { (*object)->Destroy(object); }
};
using SlObject = std::unique_ptr<const SLObjectItf_* const, DestroySlObject>;

// An OpenSL ES engine and its output mix. It must outlive its players.
struct SlOutput {
  static Result<SlOutput> open();

  SlObject engine_object;
  SLEngineItf engine = nullptr;
  SlObject mix;
};

// A player with a queue of equal buffers. Each slot of the queue has a buffer of its own, since
// OpenSL ES reads one in place until it has played it.
// Thread: one at a time may queue.
class SlPlayer {
 public:
  struct Desc {
    DeviceFormat format;  // Stereo; a buffer holds one burst.
    int slots = 2;
    bool prefer_float = true;  // Otherwise, and where float is refused, 16 bits.
    slAndroidSimpleBufferQueueCallback played = nullptr;
    void* context = nullptr;
  };
  static Result<std::unique_ptr<SlPlayer>> open(const SlOutput& output, const Desc& desc);
  ~SlPlayer();

  Result<> start();
  // Copies a burst into the next slot, which must be free. False if OpenSL ES refuses it.
  bool enqueue(std::span<const float> stereo) noexcept;
  int queued() const;

 private:
  Result<> create(const SlOutput& output, const Desc& desc, bool as_float);

  int slots_ = 0;
  int next_slot_ = 0;
  std::vector<float> float_buffers_;
  std::vector<std::int16_t> integer_buffers_;
  SLPlayItf play_ = nullptr;
  SLAndroidSimpleBufferQueueItf queue_ = nullptr;
  SlObject object_;  // After the buffers, so that it is destroyed before them.
};

}  // namespace reprise
