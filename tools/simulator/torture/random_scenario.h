#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "simulator/scenario/step.h"

namespace reprise::sim {

struct Recipe {
  std::uint64_t seed = 1;
  int api_level = 34;
  bool game_activity = false;        // Which also has callbacks for text.
  bool expect_sound = false;         // The game is audible whenever it runs.
  bool expect_idle = false;          // No thread of the game wakes in the background.
  std::vector<std::string> without;  // Names of faults and other optional steps to leave out.
};

// An order that Android could produce, with faults, that ends with the game in front. It depends
// on nothing but its arguments.
std::vector<Step> random_scenario(const Recipe& recipe, std::uint64_t run);

// Whether Recipe::without may name it.
bool is_optional_step(const std::string& name);

}  // namespace reprise::sim
