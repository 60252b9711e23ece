#pragma once

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <string>
#include <utility>

#include "reprise/result.h"
#include "scene/model_limits.h"

namespace reprise {

// Ends the making of a model. Only load_model and make_model catch it.
struct Refusal {
  Error error;
};

[[noreturn]] inline void refuse(ErrorCode code, std::string cause) {
  throw Refusal{{code, std::move(cause)}};
}

// Bounds the time and memory that making one model may take.
class Job {
 public:
  explicit Job(const std::atomic<bool>* cancelled = nullptr, std::uint64_t max_bytes = UINT64_MAX)
      : cancelled_(cancelled), limit_(std::min(max_bytes, limits::kDecodedBytes)), left_(limit_) {}

  void check_cancelled() const {
    if (cancelled_ != nullptr && cancelled_->load(std::memory_order_relaxed)) {
      refuse(ErrorCode::Cancelled, "the load was cancelled");
    }
  }

  bool has_room(std::uint64_t bytes) const { return bytes <= left_; }

  // For the sum of many parts, so that the first are not made only to be thrown away.
  void require_room(std::uint64_t bytes) const {
    if (!has_room(bytes)) {
      refuse(ErrorCode::TooLarge,
             "it decodes to more than " + std::to_string(limit_ >> 20U) + " MiB");
    }
  }

  // Call it before allocating, so that a size which is only declared costs nothing.
  void spend(std::uint64_t bytes) {
    check_cancelled();
    require_room(bytes);
    left_ -= bytes;
  }

 private:
  const std::atomic<bool>* cancelled_;
  std::uint64_t limit_;
  std::uint64_t left_;
};

}  // namespace reprise
