#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

namespace reprise {

// The shortest time that any change of level takes.
inline constexpr double kRampSeconds = 0.005;

inline std::int64_t to_frames(double seconds, int rate) { return std::llround(seconds * rate); }

// A value on a straight line to its target. It is computed from the count of frames, not summed, so
// it does not depend on the sizes in which they pass.
class Ramp {
 public:
  explicit Ramp(float value = 0) : from_(value), to_(value) {}

  void glide(float target, std::int64_t frames) {
    from_ = value();
    to_ = target;
    length_ = from_ == to_ ? 0 : frames;
    done_ = 0;
  }
  void advance(std::int64_t frames) { done_ = std::min(done_ + frames, length_); }
  // Keeps the time that remains, when the rate changes by this factor.
  void rescale(double factor) {
    glide(to_, std::llround(static_cast<double>(remaining()) * factor));
  }

  float value() const { return after(0); }
  float after(std::int64_t frames) const {
    if (frames >= remaining()) return to_;
    return from_ +
           (to_ - from_) * (static_cast<float>(done_ + frames) / static_cast<float>(length_));
  }
  float target() const { return to_; }
  std::int64_t remaining() const { return length_ - done_; }
  bool settled() const { return done_ == length_; }
  bool rests_at(float value) const { return settled() && to_ == value; }

 private:
  float from_;
  float to_;
  std::int64_t length_ = 0;
  std::int64_t done_ = 0;
};

}  // namespace reprise
