#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <span>
#include <vector>

namespace reprise {

// Carries runs of samples from one thread to one other, with no lock and no allocation.
class SampleRing {
 public:
  explicit SampleRing(std::size_t capacity) : samples_(capacity + 1) {}

  std::size_t size() const {
    return (write_at_.load() + samples_.size() - read_at_.load()) % samples_.size();
  }
  std::size_t room() const { return samples_.size() - 1 - size(); }

  // All or nothing.
  bool write(std::span<const float> from) {
    if (from.size() > room()) return false;
    const std::size_t at = write_at_.load();
    const std::size_t head = std::min(from.size(), samples_.size() - at);
    std::copy_n(from.data(), head, samples_.data() + at);
    std::copy_n(from.data() + head, from.size() - head, samples_.data());
    write_at_.store((at + from.size()) % samples_.size());
    return true;
  }

  // Returns how many it had.
  std::size_t read(std::span<float> to) {
    const std::size_t count = std::min(to.size(), size());
    const std::size_t at = read_at_.load();
    const std::size_t head = std::min(count, samples_.size() - at);
    std::copy_n(samples_.data() + at, head, to.data());
    std::copy_n(samples_.data(), count - head, to.data() + head);
    read_at_.store((at + count) % samples_.size());
    return count;
  }

 private:
  std::vector<float> samples_;
  std::atomic<std::size_t> read_at_ = 0;
  std::atomic<std::size_t> write_at_ = 0;
};

}  // namespace reprise
