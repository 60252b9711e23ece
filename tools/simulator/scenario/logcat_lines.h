#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "reprise/size.h"

namespace reprise::sim {

// A callback that a line of a capture tells of.
struct LoggedEvent {
  // Who logged it, from the most exact to the least.
  enum class Source { Reprise, Sdl, GlueCallback, Command, GlueState };

  Source source;
  std::string step;      // Its name.
  std::string activity;  // Whatever tells instances apart; empty if the line does not.
  std::optional<Size> size;
  int trim_level = 0;
  int line = 0;
  std::optional<long> process;
  std::optional<long long> time_ms;
};

// Stops once it has more than `limit`.
std::vector<LoggedEvent> find_logged_events(std::string_view text, std::size_t limit);

}  // namespace reprise::sim
