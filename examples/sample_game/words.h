#pragma once

#include <reprise/phone.h>

#include <string>
#include <string_view>

namespace gem_run {

// All that the game says, in one language. Chinese and Arabic are drawn in the system's fonts.
struct Words {
  static const Words& for_player(reprise::Phone& phone);

  std::string number(int value) const;

  std::string_view language;
  bool right_to_left = false;
  const char *title, *how_to_steer, *tap_to_play;
  const char *paused, *resume, *restart;
  const char *game_over, *play_again, *best;
  const char *new_best, *your_name, *done;
};

}  // namespace gem_run
