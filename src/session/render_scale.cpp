#include "session/render_scale.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace reprise {
namespace {

using namespace std::chrono_literals;
using Seconds = std::chrono::duration<float>;

constexpr float kStep = 0.05F;  // Each size is a new target, so there are few.
constexpr auto kSpan = 500ms;
constexpr int kLeastFrames = 8;
constexpr int kMostLate = 3;  // One hitch may make so many frames late.
constexpr int kLeastPatience = 4;
constexpr int kMostPatience = 128;

float sane(float scale) { return scale < 1 ? std::max(scale, 0.25F) : 1; }

}  // namespace

RenderScale::RenderScale(const GpuSettings& settings)
    : most_(sane(settings.render_scale)),
      least_(std::min(sane(settings.min_render_scale), most_)),
      patience_(kLeastPatience) {}

float RenderScale::value() const { return std::min(scale_, ceiling_); }

void RenderScale::set_thermal_status(ThermalStatus status) {
  const int thirds =
      std::clamp(static_cast<int>(status) - static_cast<int>(ThermalStatus::Light), 0, 3);
  ceiling_ = std::lerp(most_, least_, static_cast<float>(thirds) / 3);
}

void RenderScale::add_frame(Clock::duration wanted, Clock::duration took, Clock::duration rhi) {
  span_.wanted += wanted;
  span_.took += took;
  // Fewer pixels are no help to a game whose own code is slow.
  span_.late += took > wanted + wanted / 16 && rhi > wanted * 3 / 4 ? 1 : 0;
  if (++span_.frames >= kLeastFrames && span_.took >= kSpan) judge(std::exchange(span_, {}));
}

void RenderScale::judge(const Span& span) {
  scale_ = value();
  if (span.late > kMostLate) {
    float fits = scale_ * std::sqrt(Seconds(span.wanted) / Seconds(span.took));
    if (std::exchange(has_risen_, false)) {
      patience_ = std::min(2 * patience_, kMostPatience);
      fits = scale_;  // The step below has held.
    }
    scale_ = std::max(std::min(std::round(fits / kStep) * kStep, scale_ - kStep), least_);
    good_spans_ = 0;
    return;
  }
  // The last rise has held, so the load may have gone.
  if (++good_spans_ == kLeastPatience && std::exchange(has_risen_, false))
    patience_ = kLeastPatience;
  if (good_spans_ < patience_ || scale_ >= ceiling_) return;
  scale_ = scale_ + 1.5F * kStep > ceiling_ ? ceiling_ : scale_ + kStep;
  good_spans_ = 0;
  has_risen_ = true;
}

}  // namespace reprise
