#pragma once

#include <array>
#include <functional>
#include <map>
#include <optional>
#include <vector>

#include "host/input_services.h"

namespace reprise {

// The pads that the game has been told of, their dead zones and their motors.
// Thread: the Game role.
class GamepadList final : public Gamepads {
 public:
  using Announce = std::function<void(const Gamepad&)>;

  explicit GamepadList(InputServices& host) : host_(host) {}

  std::span<const Gamepad> connected() const override { return pads_; }
  bool hears_connections() const override { return host_.hears_gamepad_connections(); }
  void set_dead_zone(float radius) override { dead_zone_ = radius; }
  Result<> rumble(int device, const Rumble& rumble) override;

  void set_running(bool running);
  // Two steps, so that a pad's input can come between its arrival and its leaving.
  void add_new(const std::vector<Gamepad>& present, const Announce& announce);
  void remove_gone(const std::vector<Gamepad>& present, const Announce& announce);
  // A move of one axis may take the stick's other one into or out of the dead zone.
  void receive(const Axis& axis, const std::function<void(const Axis&)>& deliver);

 private:
  struct State {
    std::array<float, 8> raw{};  // By GamepadAxis.
    std::array<float, 8> told{};
    bool may_rumble = false;
  };

  const Gamepad* find(int device) const;

  InputServices& host_;
  std::vector<Gamepad> pads_;
  std::map<int, State> states_;  // By device.
  std::optional<float> dead_zone_;
  bool running_ = false;
};

}  // namespace reprise
