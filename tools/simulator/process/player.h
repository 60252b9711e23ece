#pragma once

#include <map>
#include <memory>
#include <optional>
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
  // Does what the game has asked of Android since the last call.
  void answer_requests();
  void finish();

 private:
  struct Instance {
    std::unique_ptr<Activity> activity;
    InputDevices input;
    bool started = false;
    bool resumed = false;
    bool saved = false;           // Since it was last started or resumed.
    bool saved_late = false;      // While it was finishing, which only a scenario can ask for.
    bool left_to_finish = false;  // The scenario has no more callbacks for it.
    std::optional<std::vector<AInputEvent>> batch;  // After `together`.
    std::optional<bool> handled;                    // Its last input event.
  };

  // Each returns whether the step was one of its own.
  bool play_on_process(const Step& step);
  static bool play_expectation(const Instance& instance, const Step& step);
  static bool play_on_window(Activity& activity, const Step& step);
  static bool play_input(Instance& instance, const Step& step);
  static bool play_on_keyboard(Activity& activity, const Step& step);
  static bool expect_of_keyboard(const Activity& activity, const Step& step);
  void play_callback(Instance& instance, const Step& step);

  static void deliver(Instance& instance, const std::string& step,
                      const std::vector<AInputEvent>& events);
  void create(int number, bool keeps_window);
  void destroy(Instance& instance);
  void close(Instance& instance);
  void stall(const std::string& role, int milliseconds);

  GameLibrary game_;
  std::vector<std::unique_ptr<Extension>> extensions_;
  std::map<int, Instance> instances_;
  Instance* last_ = nullptr;  // To be created or destroyed.
  const Instance* last_to_save_ = nullptr;
};

}  // namespace reprise::sim
