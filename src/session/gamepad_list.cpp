#include "session/gamepad_list.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace reprise {

const Gamepad* GamepadList::find(int device) const {
  const auto found = std::ranges::find(pads_, device, &Gamepad::device);
  return found != pads_.end() ? &*found : nullptr;
}

Result<> GamepadList::rumble(int device, const Rumble& rumble) {
  const auto within = [](float value, float most) { return value >= 0 && value <= most; };
  if (!within(rumble.low, 1) || !within(rumble.high, 1) || !within(rumble.seconds, 10)) {
    return Error{ErrorCode::InvalidArgument, "rumble: a strength is 0 to 1, and seconds 0 to 10"};
  }
  const Gamepad* pad = find(device);
  if (pad == nullptr) return Error{ErrorCode::NotFound, "rumble: no such gamepad is connected"};
  if (!pad->can_rumble) {
    return Error{ErrorCode::Unsupported, "rumble: this host knows of no motor in that gamepad"};
  }
  const bool stops = rumble.seconds < 0.001F || rumble.low + rumble.high == 0;
  if (!running_ && !stops) return Error{ErrorCode::WrongState, "rumble: the game is suspended"};
  if (std::exchange(states_[device].may_rumble, !stops) || !stops) {
    host_.rumble(device, stops ? kNoRumble : rumble);
  }
  return {};
}

void GamepadList::set_running(bool running) {
  running_ = running;
  for (auto& [device, state] : states_) {
    if (std::exchange(state.may_rumble, false)) host_.rumble(device, kNoRumble);
  }
}

void GamepadList::add_new(const std::vector<Gamepad>& present, const Announce& announce) {
  for (const Gamepad& pad : present) {
    const auto known = std::ranges::find(pads_, pad.device, &Gamepad::device);
    if (known != pads_.end()) {
      *known = pad;
    } else {
      announce(pads_.emplace_back(pad));
    }
  }
}

void GamepadList::remove_gone(const std::vector<Gamepad>& present, const Announce& announce) {
  for (auto pad = pads_.begin(); pad != pads_.end();) {
    if (std::ranges::find(present, pad->device, &Gamepad::device) != present.end()) {
      ++pad;
      continue;
    }
    const Gamepad gone = std::move(*pad);
    pad = pads_.erase(pad);
    states_.erase(gone.device);
    announce(gone);
  }
}

void GamepadList::receive(const Axis& axis, const std::function<void(const Axis&)>& deliver) {
  State& state = states_[axis.device];
  const auto moved = static_cast<std::size_t>(axis.axis);
  if (moved >= state.raw.size()) return;
  state.raw[moved] = axis.value;
  const Gamepad* pad = find(axis.device);
  // Linux's driver gives an Xbox pad 0.004, though its sticks come to rest much further out.
  const float radius =
      dead_zone_.value_or(std::max(pad != nullptr ? pad->dead_zone : 0, Gamepad().dead_zone));
  const bool is_stick = axis.axis <= GamepadAxis::RightY;
  const std::size_t partner = is_stick ? moved ^ 1U : moved;
  const bool rests = std::hypot(axis.value, is_stick ? state.raw[partner] : 0) < radius;
  for (const std::size_t index : {moved, partner}) {
    const float value = rests ? 0 : state.raw[index];
    if (std::exchange(state.told[index], value) != value) {
      deliver({static_cast<GamepadAxis>(index), value, axis.device});
    }
  }
}

}  // namespace reprise
