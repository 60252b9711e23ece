#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "reprise/sound.h"

namespace reprise {

// Finds the loop that game music names in its tags.
class LoopTags {
 public:
  explicit LoopTags(int rate) : rate_(rate) {}

  void add(std::string_view name, std::string_view value);
  void add_comment(std::string_view name_equals_value);
  // Its end may lie past the sound's.
  std::optional<LoopPoints> loop() const;

 private:
  std::optional<std::int64_t> frame_of(std::string_view value) const;

  int rate_;
  std::optional<std::int64_t> begin_;
  std::optional<std::int64_t> end_;
  std::optional<std::int64_t> length_;
};

}  // namespace reprise
