#pragma once

#include <string>
#include <vector>

namespace reprise::sim {

// One line of a scenario, already checked against its syntax.
struct Step {
  std::string name;                    // In lower case: "pause", or "expect running".
  std::vector<std::string> arguments;  // A choice is in lower case, and a name in upper case.
  int line = 0;

  double real(std::size_t index) const { return std::stod(arguments.at(index)); }
  int number(std::size_t index) const { return static_cast<int>(real(index)); }

  bool is_input_event() const {
    return name == "touch" || name == "swipe" || name == "key" || name == "axis" || name == "tap" ||
           name.starts_with("mouse_");
  }

  bool operator==(const Step&) const = default;
};

// Steps that no scenario can name: the runner adds them, since it alone sees what is to come.
inline constexpr const char* step_end_together = "end of together";
inline constexpr const char* step_leave_to_finish = "no more callbacks";

}  // namespace reprise::sim
