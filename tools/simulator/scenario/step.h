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

  bool operator==(const Step&) const = default;
};

}  // namespace reprise::sim
