#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace gem_run {

constexpr int kLanes = 3;
constexpr float kLaneWidth = 1.6F;
constexpr float kRowSpacing = 5;

enum class Cell { Empty, Gem, Block };

// The track is a function of the seed, so a run's whole state is a few numbers.
Cell cell_at(unsigned seed, int row, int lane);
constexpr float lane_x(int lane) { return static_cast<float>(lane - 1) * kLaneWidth; }

// The rules: steer along an endless track, take the gems and miss the blocks.
struct Run {
  // Returns what the runner hit, if it has just crossed a row.
  Cell advance(float seconds);
  // Where a good player would steer now.
  float best_x() const;
  bool is_over() const { return lives == 0; }

  std::string to_text() const;
  static std::optional<Run> from_text(std::string_view text);

  unsigned seed = 1;
  int score = 0;
  int lives = 3;
  int next_row = 0;
  float distance = -12;
  float x = 0;
  float target_x = 0;
};

}  // namespace gem_run
