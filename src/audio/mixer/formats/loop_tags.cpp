#include "audio/mixer/formats/loop_tags.h"

#include <cmath>
#include <limits>
#include <string>

namespace reprise {

// A count of frames, or a time: 1:02:03.5, 2:03 or 3.5.
std::optional<std::int64_t> LoopTags::frame_of(std::string_view value) const {
  constexpr double kMaxFrame = 1e15;
  double minutes = 0;
  double field = 0;
  double place = 0;  // What the next digit is worth, after a decimal point.
  bool has_digit = false;
  for (const char letter : value) {
    if (letter >= '0' && letter <= '9') {
      field = place > 0 ? field + (letter - '0') * place : field * 10 + (letter - '0');
      place /= 10;
      has_digit = true;
    } else if (letter == ':' && place == 0) {
      minutes = minutes * 60 + field;
      field = 0;
    } else if (letter == '.' && place == 0) {
      place = 0.1;
    } else if (static_cast<unsigned char>(letter) > ' ') {
      return std::nullopt;
    }
  }
  const bool is_time = value.find_first_of(":.") != std::string_view::npos;
  const double frame = is_time ? (minutes * 60 + field) * rate_ : field;
  if (!has_digit || !(frame <= kMaxFrame)) return std::nullopt;
  return std::llround(frame);
}

void LoopTags::add(std::string_view name, std::string_view value) {
  if (name.size() > 16) return;
  std::string plain;
  for (const char letter : name) {
    if (letter == '_' || letter == '-' || letter == ' ') continue;
    plain += static_cast<char>(letter >= 'a' && letter <= 'z' ? letter - 'a' + 'A' : letter);
  }
  const bool is_begin = plain == "LOOPSTART" || plain == "LOOPBEGIN" || plain == "LOOPPOINT";
  if (is_begin && !begin_) begin_ = frame_of(value);
  if (plain == "LOOPEND" && !end_) end_ = frame_of(value);
  if (plain == "LOOPLENGTH" && !length_) length_ = frame_of(value);
}

void LoopTags::add_comment(std::string_view name_equals_value) {
  const std::size_t equals = name_equals_value.find('=');
  if (equals == std::string_view::npos) return;
  add(name_equals_value.substr(0, equals), name_equals_value.substr(equals + 1));
}

std::optional<LoopPoints> LoopTags::loop() const {
  if (!begin_ && !end_ && !length_) return std::nullopt;
  LoopPoints loop{begin_.value_or(0), std::numeric_limits<std::int64_t>::max()};
  if (end_.value_or(0) > 0) loop.end = end_.value_or(0);  // 0 stands for the sound's end.
  if (length_.value_or(0) > 0) loop.end = loop.begin + length_.value_or(0);
  return loop;
}

}  // namespace reprise
