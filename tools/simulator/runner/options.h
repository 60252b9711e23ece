#pragma once

#include <chrono>
#include <string>
#include <utility>
#include <vector>

namespace reprise::sim {

// How a game is to be run. docs/simulator.md describes each under its flag.
struct Options {
  std::string game;
  std::string entry = "native";
  int api = 34;
  std::string assets;
  std::string arguments;
  std::string data_dir;  // Empty: a new folder for each scenario.
  double time_scale = 1;
  bool on_demand = false;
  // Pairs for the game's process: "--property NAME", and the flags of the extensions.
  std::vector<std::pair<std::string, std::string>> other_flags;

  std::chrono::nanoseconds scaled(std::chrono::nanoseconds duration) const {
    return std::chrono::duration_cast<std::chrono::nanoseconds>(duration * time_scale);
  }
};

}  // namespace reprise::sim
