#include <fmt/core.h>

#include "audio/mixer/mixer_parts.h"
#include "audio/mixer/sound_data.h"

namespace reprise {
namespace {

constexpr std::size_t kMaxRetiredEffects = 4096;

Error no_such_bus() { return {ErrorCode::InvalidArgument, "no such bus"}; }

// Null if nothing is wrong.
const char* fault_in(const BusOptions& options) {
  if (!is_gain(options.gain)) return "gain must be from 0 to 1000";
  if (!within(options.low_pass_hz, 0, kMaxRate)) return "low_pass_hz must be from 0 to 384000";
  if (!options.ducking) return nullptr;
  const Ducking& ducking = *options.ducking;
  if (!within(ducking.gain, 0, 1)) return "the ducking's gain must be from 0 to 1";
  if (!is_gain(ducking.threshold)) return "the ducking's threshold must be from 0 to 1000";
  if (!is_duration(ducking.attack) || !is_duration(ducking.release)) {
    return "the ducking's attack and release must be 0 or more seconds";
  }
  return nullptr;
}

}  // namespace

Result<Bus> Mixer::add_bus(Bus parent, const BusOptions& options) {
  if (Result<> allowed = parts_->refuse_if_direct("buses"); !allowed) return allowed.error();
  if (!parts_->has(parent)) return no_such_bus();
  SharedCommand& shared = parts_->change_shared();
  if (shared.bus_count == kMaxBuses) {
    return Error{ErrorCode::Full, fmt::format("a mixer has at most {} buses", kMaxBuses)};
  }
  const Bus bus{shared.bus_count++, 1};
  shared.buses[bus.slot].parent = parent.slot;
  if (Result<> set = set_bus_options(bus, options); !set) {
    --shared.bus_count;
    return set.error();
  }
  return bus;
}

Result<BusOptions> Mixer::bus_options(Bus bus) const {
  if (!parts_->has(bus)) return no_such_bus();
  return parts_->buses[bus.slot].options;
}

Result<> Mixer::set_bus_options(Bus bus, const BusOptions& options, float gain_fade_seconds) {
  if (!parts_->has(bus) || (options.ducking && !parts_->has(options.ducking->by))) {
    return no_such_bus();
  }
  if (const char* fault = fault_in(options)) return Error{ErrorCode::InvalidArgument, fault};
  if (!is_duration(gain_fade_seconds)) {
    return Error{ErrorCode::InvalidArgument, "a fade must be 0 or more seconds"};
  }
  if (options.effect || options.low_pass_hz > 0 || options.ducking) {
    Result<> allowed = parts_->refuse_if_direct("effects, filters or ducking");
    if (!allowed) return allowed;
  }
  BusOptions& current = parts_->buses[bus.slot].options;
  const bool retires = current.effect && options.effect != current.effect;
  if (retires && parts_->retired_effects.size() >= kMaxRetiredEffects) {
    return Error{ErrorCode::Full, fmt::format("{} replaced effects wait for a commit and a render",
                                              kMaxRetiredEffects)};
  }
  BusCommand& command = parts_->change_shared().buses[bus.slot];
  if (options.gain != current.gain) command.gain.set(options.gain, gain_fade_seconds);
  if (options.effect != current.effect) {
    command.effect = options.effect.get();
    ++command.effect_changes;
    if (current.effect) {
      parts_->retired_effects.push_back({current.effect, bus.slot, command.effect_changes});
    }
  }
  command.low_pass_hz = options.low_pass_hz;
  command.ducking = options.ducking;
  command.limiter = options.limiter;
  command.plays_while_paused = options.plays_while_paused;
  current = options;
  return {};
}

Result<> Mixer::open_tap(Bus bus) {
  if (Result<> allowed = parts_->refuse_if_direct("taps"); !allowed) return allowed;
  if (!parts_->has(bus)) return no_such_bus();
  std::unique_ptr<TapQueue>& tap = parts_->buses[bus.slot].tap;
  if (!tap) {
    tap = std::make_unique<TapQueue>(std::max(output().rate, AudioFormat().rate) / 2);
    parts_->buffer_bytes += tap->max_capacity() * sizeof(TapQueue::value_type);
  }
  TapQueue*& in_use = parts_->change_shared().buses[bus.slot].tap;
  while (in_use == nullptr && tap->pop()) {
  }
  in_use = tap.get();
  return {};
}

void Mixer::close_tap(Bus bus) {
  if (parts_->has(bus)) parts_->change_shared().buses[bus.slot].tap = nullptr;
}

std::size_t Mixer::read_tap(Bus bus, std::span<float> interleaved) {
  TapQueue* tap = parts_->has(bus) ? parts_->shared.buses[bus.slot].tap : nullptr;
  std::size_t frames = 0;
  TapQueue::value_type frame{};
  while (tap != nullptr && frames < interleaved.size() / 2 && tap->try_dequeue(frame)) {
    interleaved[2 * frames] = frame[0];
    interleaved[2 * frames + 1] = frame[1];
    ++frames;
  }
  return frames;
}

}  // namespace reprise
