#pragma once

#include <optional>
#include <span>

namespace reprise::sim {

// Finds the pitch of a plain tone on the left channel, by timing twenty of its periods.
class ToneMeter {
 public:
  void add(std::span<const float> stereo, int rate) {
    for (; !stereo.empty(); stereo = stereo.subspan(2)) {
      const float sample = stereo[0];
      seconds_ += 1.0 / rate;
      if (last_ < 0 && sample >= 0) count_period(seconds_ - sample / (sample - last_) / rate);
      last_ = sample;
    }
  }

  std::optional<double> hertz() const { return hertz_; }

 private:
  static constexpr int kPeriods = 20;

  void count_period(double ends_at) {
    if (periods_ == kPeriods) hertz_ = kPeriods / (ends_at - began_at_);
    periods_ %= kPeriods;
    if (periods_++ == 0) began_at_ = ends_at;
  }

  float last_ = 0;
  double seconds_ = 0;
  double began_at_ = 0;
  int periods_ = 0;
  std::optional<double> hertz_;
};

}  // namespace reprise::sim
