#include "audio/mixer/kernels.h"

#include <algorithm>
#include <cmath>

// The kernels use at most eight lanes, so wider and scalable vectors would only add code. The bits
// below AVX2's are the kinds of AVX-512, of which each Highway has more.
#define HWY_DISABLED_TARGETS \
  (HWY_SSSE3 | (HWY_AVX2 - 1) | HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128)
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "audio/mixer/kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace reprise::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

using Floats = hn::CappedTag<float, kKernelLanes>;
using Ints = hn::RebindToSigned<Floats>;
using Words = hn::RebindToUnsigned<Floats>;
using WordVec = hn::Vec<Words>;
using FloatVec = hn::Vec<Floats>;
using IntVec = hn::Vec<Ints>;
constexpr Floats kFloats;
constexpr Ints kInts;
constexpr Words kWords;
constexpr int kLanes = static_cast<int>(hn::MaxLanes(kFloats));

// The source frame that a kernel is at.
class Cursor {
 public:
  explicit Cursor(const MixJob& job)
      : source_(job.source), position_(job.fraction), stride_(job.step * kLanes) {}

  HWY_INLINE const float* frame() const { return source_ + (position_ >> 32); }
  HWY_INLINE void advance() { position_ += stride_; }

 private:
  const float* source_;
  std::uint64_t position_;
  std::uint64_t stride_;
};

class Prefetcher {
 public:
  explicit Prefetcher(Prefetch prefetch)
      : address_(prefetch.address), stride_(prefetch.bytes_per_frame * kLanes / 256 + 3) {}

  HWY_INLINE void advance() {
    __builtin_prefetch(reinterpret_cast<const void*>(address_));
    address_ += stride_;
  }

 private:
  std::uintptr_t address_;
  std::uintptr_t stride_;  // A little over, for the frames that filters read beyond the last.
};

// Each lane's exact position, from the cursor's frame. Fractions are kept with their top bit
// flipped, so that signed comparison finds the carry and signed conversion gives their value.
class LanePositions {
 public:
  explicit LanePositions(const MixJob& job)
      : first_(hn::Set(kWords, job.fraction ^ 0x80000000U)),
        stride_(hn::Set(kWords, static_cast<std::uint32_t>(job.step * kLanes))) {
    const IntVec lane = hn::Iota(kInts, 0);
    // lane * step needs more than 32 bits, so the step is taken in two parts.
    const IntVec high = hn::Mul(lane, hn::Set(kInts, static_cast<std::int32_t>(job.step >> 16)));
    const IntVec low = hn::Mul(lane, hn::Set(kInts, static_cast<std::int32_t>(job.step & 0xFFFF)));
    wholes_ = hn::ShiftRight<16>(hn::Add(high, hn::ShiftRight<16>(low)));
    fractions_ = hn::Add(hn::ShiftLeft<16>(hn::BitCast(kWords, high)), hn::BitCast(kWords, low));
  }

  HWY_INLINE IntVec offsets() const {
    return hn::Sub(wholes_, hn::VecFromMask(kInts, hn::Lt(flipped(), hn::BitCast(kInts, first_))));
  }
  HWY_INLINE FloatVec fractions() const {
    return hn::MulAdd(hn::ConvertTo(kFloats, flipped()), hn::Set(kFloats, 0x1p-32F),
                      hn::Set(kFloats, 0.5F));
  }
  HWY_INLINE void advance() { first_ = hn::Add(first_, stride_); }

 private:
  // The sums wrap, so they are unsigned: GCC's NEON intrinsics assume that signed ones do not.
  HWY_INLINE IntVec flipped() const { return hn::BitCast(kInts, hn::Add(first_, fractions_)); }

  WordVec first_;
  WordVec stride_;
  IntVec wholes_;
  WordVec fractions_;
};

// Four ways to read frame[offsets], each cheaper than the next. Near a step of 1, each lane's frame
// is its own or a neighbour. Up to a step of 1 the frames lie in one vector, and up to 2 in two.
constexpr Step kNearUnit = kUnitStep / std::max(kLanes - 1, 1);

template <int kEarliest>
struct PickNeighbour {
  static HWY_INLINE FloatVec pick(const float* frame, IntVec offsets) {
    const auto later = hn::RebindMask(kFloats, hn::Gt(offsets, hn::Iota(kInts, kEarliest)));
    return hn::IfThenElse(later, hn::LoadU(kFloats, frame + kEarliest + 1),
                          hn::LoadU(kFloats, frame + kEarliest));
  }
};

struct PickFromOne {
  static HWY_INLINE FloatVec pick(const float* frame, IntVec offsets) {
    return hn::TableLookupLanes(hn::LoadU(kFloats, frame), hn::IndicesFromVec(kFloats, offsets));
  }
};

struct PickFromTwo {
  static HWY_INLINE FloatVec pick(const float* frame, IntVec offsets) {
    const IntVec last = hn::Set(kInts, kLanes - 1);
    const IntVec within = hn::And(offsets, last);
    return hn::IfThenElse(hn::RebindMask(kFloats, hn::Gt(offsets, last)),
                          PickFromOne::pick(frame + kLanes, within),
                          PickFromOne::pick(frame, within));
  }
};

struct PickAnywhere {
  static HWY_INLINE FloatVec pick(const float* frame, IntVec offsets) {
    return hn::GatherIndex(kFloats, frame, offsets);
  }
};

// A reader's next() gives a vector of consecutive output frames.
class CopyReader {
 public:
  explicit CopyReader(const MixJob& job) : source_(job.source) {}

  HWY_INLINE FloatVec next() {
    source_ += kLanes;
    return hn::LoadU(kFloats, source_ - kLanes);
  }

 private:
  const float* source_;
};

struct Line {
  template <class Picker>
  static HWY_INLINE FloatVec at(const float* frame, IntVec offsets, FloatVec t) {
    const FloatVec here = Picker::pick(frame, offsets);
    return hn::MulAdd(hn::Sub(Picker::pick(frame + 1, offsets), here), t, here);
  }
};

struct CatmullRom {
  template <class Picker>
  static HWY_INLINE FloatVec at(const float* frame, IntVec offsets, FloatVec t) {
    const FloatVec here = Picker::pick(frame, offsets);
    const FloatVec next = Picker::pick(frame + 1, offsets);
    const FloatVec rise = hn::Sub(next, here);
    // The line from here to next, bent by the second differences at its two ends.
    const FloatVec bend_here = hn::Sub(rise, hn::Sub(here, Picker::pick(frame - 1, offsets)));
    const FloatVec bend_next = hn::Sub(hn::Sub(Picker::pick(frame + 2, offsets), next), rise);
    const FloatVec bend = hn::MulAdd(hn::Sub(bend_next, bend_here), t, bend_here);
    const FloatVec weight = hn::MulAdd(t, hn::Set(kFloats, 0.5F), hn::Set(kFloats, -0.5F));
    return hn::MulAdd(hn::MulAdd(bend, weight, rise), t, here);
  }
};

template <class Curve, class Picker>
class CurveReader {
 public:
  explicit CurveReader(const MixJob& job) : cursor_(job), lanes_(job) {}

  HWY_INLINE FloatVec next() {
    const FloatVec samples =
        Curve::template at<Picker>(cursor_.frame(), lanes_.offsets(), lanes_.fractions());
    cursor_.advance();
    lanes_.advance();
    return samples;
  }

 private:
  Cursor cursor_;
  LanePositions lanes_;
};

// kTaps is 0 where the filter's length is known only at run time.
template <int kTaps>
class SincReader {
 public:
  explicit SincReader(const MixJob& job)
      : first_tap_(job.source - (job.filter->taps / 2 - 1)),
        position_(job.fraction),
        step_(job.step),
        rows_(job.filter->rows),
        taps_(job.filter->taps),
        phase_bits_(job.filter->phase_bits),
        stride_(hn::Set(kWords, static_cast<std::uint32_t>(job.step * kGroup))) {
    const WordVec lane = hn::And(hn::Iota(kWords, 0), hn::Set(kWords, kGroup - 1));
    fractions_ = hn::Add(hn::Set(kWords, job.fraction),
                         hn::Mul(lane, hn::Set(kWords, static_cast<std::uint32_t>(job.step))));
  }

  HWY_INLINE FloatVec next() {
#if HWY_TARGET == HWY_SCALAR
    return products(next_betweens());
#elif HWY_MAX_BYTES == 16
    return four_sums();
#else
    const FloatVec low = four_sums();
    const FloatVec high = four_sums();
    return hn::Add(hn::ConcatLowerLower(kFloats, high, low),
                   hn::ConcatUpperUpper(kFloats, high, low));
#endif
  }

 private:
  static constexpr int kGroup = std::min(kLanes, 4);

  // In each group of lanes: how far the next output frames lie between two phases of the filter.
  HWY_INLINE FloatVec next_betweens() {
    const WordVec halved = hn::ShiftRight<1>(hn::ShiftLeftSame(fractions_, phase_bits_));
    fractions_ = hn::Add(fractions_, stride_);
    return hn::Mul(hn::ConvertTo(kFloats, hn::BitCast(kInts, halved)), hn::Set(kFloats, 0x1p-31F));
  }

  // A vector whose lanes add up to the next output frame.
  HWY_INLINE FloatVec products(FloatVec between) {
    const int taps = kTaps != 0 ? kTaps : taps_;
    const std::size_t phase = static_cast<std::uint32_t>(position_) >> (32 - phase_bits_);
    const float* row = rows_ + phase * 2 * taps;
    const float* source = first_tap_ + (position_ >> 32);
    position_ += step_;

    FloatVec sum = hn::Mul(weights(row, taps, between), hn::LoadU(kFloats, source));
#pragma GCC unroll 4
    for (int tap = kLanes; tap < taps; tap += kLanes) {
      sum = hn::MulAdd(weights(row + tap, taps, between), hn::LoadU(kFloats, source + tap), sum);
    }
    return sum;
  }

  static HWY_INLINE FloatVec weights(const float* row, int taps, FloatVec between) {
    return hn::MulAdd(hn::Load(kFloats, row + taps), between, hn::Load(kFloats, row));
  }

#if HWY_TARGET != HWY_SCALAR
  static HWY_INLINE FloatVec fold(FloatVec a, FloatVec b) {
    return hn::Add(hn::InterleaveLower(kFloats, a, b), hn::InterleaveUpper(kFloats, a, b));
  }

  // Each group of four lanes holds its share of the next four output frames.
  HWY_INLINE FloatVec four_sums() {
    const FloatVec betweens = next_betweens();
    const FloatVec a = products(hn::Broadcast<0>(betweens));
    const FloatVec b = products(hn::Broadcast<1>(betweens));
    const FloatVec c = products(hn::Broadcast<2>(betweens));
    const FloatVec d = products(hn::Broadcast<3>(betweens));
    return fold(fold(a, c), fold(b, d));
  }
#endif

  const float* first_tap_;
  std::uint64_t position_;
  Step step_;
  const float* rows_;
  int taps_;
  int phase_bits_;
  WordVec stride_;
  WordVec fractions_;
};

HWY_INLINE void add_scaled(FloatVec samples, FloatVec gains, float* bus) {
  hn::StoreU(hn::MulAdd(samples, gains, hn::LoadU(kFloats, bus)), kFloats, bus);
}

template <class Reader>
void mix(const MixJob& job) {
  Reader reader(job);
  Prefetcher prefetcher(job.prefetch);
  float* const left = job.left;
  float* const right = job.right;
  const int frames = job.frames;
  const FloatVec left_gain = hn::Set(kFloats, job.gain[0]);
  const FloatVec right_gain = hn::Set(kFloats, job.gain[1]);
  int frame = 0;
  if (job.slope[0] == 0 && job.slope[1] == 0) {
    for (; frame + kLanes <= frames; frame += kLanes) {
      prefetcher.advance();
      const FloatVec samples = reader.next();
      add_scaled(samples, left_gain, left + frame);
      add_scaled(samples, right_gain, right + frame);
    }
  }
  if (frame == frames) return;
  const FloatVec left_slope = hn::Set(kFloats, job.slope[0]);
  const FloatVec right_slope = hn::Set(kFloats, job.slope[1]);
  const FloatVec end = hn::Set(kFloats, static_cast<float>(job.ramp_index + frames));
  FloatVec index =
      hn::Add(hn::Iota(kFloats, 0), hn::Set(kFloats, static_cast<float>(job.ramp_index + frame)));
  for (; frame < frames; frame += kLanes) {
    prefetcher.advance();
    const FloatVec samples = hn::IfThenElseZero(hn::Lt(index, end), reader.next());
    add_scaled(samples, hn::MulAdd(left_slope, index, left_gain), left + frame);
    add_scaled(samples, hn::MulAdd(right_slope, index, right_gain), right + frame);
    index = hn::Add(index, hn::Set(kFloats, kLanes));
  }
}

template <class Curve>
void mix_curve(const MixJob& job) {
  if (job.step + kNearUnit < kUnitStep) return mix<CurveReader<Curve, PickFromOne>>(job);
  if (job.step <= kUnitStep) return mix<CurveReader<Curve, PickNeighbour<-1>>>(job);
  if (job.step <= kUnitStep + kNearUnit) return mix<CurveReader<Curve, PickNeighbour<0>>>(job);
  if (job.step <= 2 * kUnitStep) return mix<CurveReader<Curve, PickFromTwo>>(job);
  mix<CurveReader<Curve, PickAnywhere>>(job);
}

void mix_sinc(const MixJob& job) {
  if (job.filter->taps == 16) return mix<SincReader<16>>(job);
  mix<SincReader<0>>(job);
}

float peak(const float* samples, int count) {
  FloatVec peaks = hn::Zero(kFloats);
  int index = 0;
  for (; index + kLanes <= count; index += kLanes) {
    peaks = hn::Max(peaks, hn::Abs(hn::LoadU(kFloats, samples + index)));
  }
  float highest = hn::GetLane(hn::MaxOfLanes(kFloats, peaks));
  for (; index < count; ++index) highest = std::max(highest, std::abs(samples[index]));
  return highest;
}

void widen(const std::int16_t* samples, int count, float* into) {
  constexpr hn::Rebind<std::int16_t, Floats> kShorts;
  int index = 0;
  for (; index + kLanes <= count; index += kLanes) {
    const IntVec wide = hn::PromoteTo(kInts, hn::LoadU(kShorts, samples + index));
    hn::StoreU(hn::Mul(hn::ConvertTo(kFloats, wide), hn::Set(kFloats, 0x1p-15F)), kFloats,
               into + index);
  }
  for (; index < count; ++index) into[index] = static_cast<float>(samples[index]) * 0x1p-15F;
}

void describe_kernels(Kernels* kernels) {
  *kernels = {.target = hwy::TargetName(HWY_TARGET),
              .copy = mix<CopyReader>,
              .linear = mix_curve<Line>,
              .cubic = mix_curve<CatmullRom>,
              .sinc = mix_sinc,
              .peak = peak,
              .widen = widen};
}

}  // namespace
}  // namespace reprise::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace reprise {

HWY_EXPORT(describe_kernels);

Kernels best_kernels() {
  Kernels kernels{};
  HWY_DYNAMIC_DISPATCH(describe_kernels)(&kernels);
  return kernels;
}

}  // namespace reprise
#endif
