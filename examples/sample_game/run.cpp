#include "run.h"

#include <algorithm>
#include <cmath>
#include <cstdio>

namespace gem_run {

Cell cell_at(unsigned seed, int row, int lane) {
  if (row < 0) return Cell::Empty;
  unsigned hash = (seed + static_cast<unsigned>(row) * 0x9E3779B9U) * 0x85EBCA6BU;
  hash = (hash ^ hash >> 15U) * 0xC2B2AE35U >> 8U;
  const int gem = static_cast<int>(hash % kLanes);
  if (lane == gem) return Cell::Gem;
  // The gem's lane is always free, and the others fill up as the run goes on.
  const int chance = static_cast<int>((hash >> (4 + 6 * lane)) % 64);
  return chance < std::min(12 + row, 48) ? Cell::Block : Cell::Empty;
}

Cell Run::advance(float seconds) {
  const float speed = std::min(7 + static_cast<float>(next_row) * 0.08F, 16.0F);
  distance += speed * seconds;
  target_x = std::clamp(target_x, lane_x(0), lane_x(kLanes - 1));
  x += (target_x - x) * (1 - std::exp(-12 * seconds));
  if (distance < static_cast<float>(next_row) * kRowSpacing - 0.6F) return Cell::Empty;

  const int lane = static_cast<int>(std::lround(x / kLaneWidth)) + 1;
  const Cell hit = cell_at(seed, next_row++, lane);
  if (hit == Cell::Gem) ++score;
  if (hit == Cell::Block) --lives;
  return hit;
}

float Run::best_x() const {
  for (int lane = 0; lane < kLanes; ++lane) {
    if (cell_at(seed, next_row, lane) == Cell::Gem) return lane_x(lane);
  }
  return x;
}

std::string Run::to_text() const {
  return std::to_string(seed) + " " + std::to_string(score) + " " + std::to_string(lives) + " " +
         std::to_string(next_row);
}

std::optional<Run> Run::from_text(std::string_view text) {
  Run run;
  // NOLINTNEXTLINE(bugprone-unchecked-string-to-number-conversion): the save is checksummed.
  if (std::sscanf(std::string(text).c_str(), "%u %d %d %d", &run.seed, &run.score, &run.lives,
                  &run.next_row) != 4) {
    return std::nullopt;
  }
  // Just past the last row, which leaves the player time to find the next.
  run.distance = static_cast<float>(run.next_row - 1) * kRowSpacing;
  return run;
}

}  // namespace gem_run
