#pragma once

#include <map>
#include <memory>
#include <vector>

#include "simulator/extension.h"
#include "simulator/process/activity.h"
#include "simulator/process/game_library.h"
#include "simulator/process/input_devices.h"

namespace reprise::sim {

// Plays the steps that touch the game. Thread: UI.
class Player {
 public:
  Player(GameLibrary game, std::vector<std::unique_ptr<Extension>> extensions);

  void play(int activity_number, const Step& step);
  void finish();

 private:
  struct Instance {
    std::unique_ptr<Activity> activity;
    InputDevices input;
    bool resumed = false;
  };

  // Each returns whether the step was one of its own.
  bool play_on_process(const Step& step);
  static bool play_expectation(const Activity& activity, const Step& step);
  static bool play_on_window(Activity& activity, const Step& step);
  static bool play_input(Instance& instance, const Step& step);
  static void play_callback(Instance& instance, const Step& step);

  void create(int number);
  void stall(const std::string& role, int milliseconds);

  GameLibrary game_;
  std::vector<std::unique_ptr<Extension>> extensions_;
  std::map<int, Instance> instances_;
};

}  // namespace reprise::sim
