#pragma once

#include <array>
#include <cmath>
#include <span>
#include <vector>

namespace reprise::sim {

// Changes the rate of a run of stereo blocks, linearly. At equal rates it changes no sample.
class StereoResampler {
 public:
  void append(std::span<const float> from, int from_rate, std::vector<float>& to, int to_rate) {
    if (from_rate == to_rate) {
      to.insert(to.end(), from.begin(), from.end());
      return;
    }
    const double step = static_cast<double>(from_rate) / to_rate;
    for (; !from.empty(); from = from.subspan(2), phase_ -= 1) {
      for (; phase_ < 1; phase_ += step) {
        to.push_back(std::lerp(last_[0], from[0], static_cast<float>(phase_)));
        to.push_back(std::lerp(last_[1], from[1], static_cast<float>(phase_)));
      }
      last_ = {from[0], from[1]};
    }
  }

 private:
  std::array<float, 2> last_{};
  double phase_ = 0;
};

}  // namespace reprise::sim
