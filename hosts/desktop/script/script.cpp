#include "desktop/script/script.h"

#include <fmt/core.h>
#include <strings.h>

#include <algorithm>
#include <cctype>
#include <charconv>
#include <climits>

#include "desktop/script/input_names.h"

namespace reprise::desktop {
namespace {

using Kind = ScriptStep::Kind;

constexpr std::string_view kBlanks = " \t\r\v\f";

enum class Takes { Nothing, Size, Count, Text, Point, Touch, Key, Axis };

struct Grammar {
  const char* name;
  Kind kind;
  Takes takes;
  const char* usage;
};

constexpr Grammar kSteps[] = {
    {"activate", Kind::Activate, Takes::Nothing, "nothing"},
    {"resume", Kind::Resume, Takes::Nothing, "nothing"},
    {"reenter", Kind::Reenter, Takes::Nothing, "nothing"},
    {"pause", Kind::Pause, Takes::Nothing, "nothing"},
    {"quit", Kind::Quit, Takes::Nothing, "nothing"},
    {"destroy", Kind::Destroy, Takes::Nothing, "nothing"},
    {"resize", Kind::Resize, Takes::Size, "a width and a height, each from 1 to 8192"},
    {"open", Kind::Open, Takes::Text, "a model"},
    {"frames", Kind::Frames, Takes::Count, "a whole number"},
    {"wait", Kind::Wait, Takes::Count, "a whole number of milliseconds"},
    {"screenshot", Kind::Screenshot, Takes::Text, "a file name"},
    {"mark", Kind::Mark, Takes::Text, "a word"},
    {"type", Kind::Type, Takes::Text, "text"},
    {"compose", Kind::Compose, Takes::Text, "text"},
    {"tap", Kind::Tap, Takes::Point, "X and Y, in pixels"},
    {"touch", Kind::Touch, Takes::Touch,
     "down, move, up or cancel, a finger from 0 to 31, and X and Y in pixels"},
    {"key", Kind::Key, Takes::Key, "down, up or cancel, and a name such as SPACE or DPAD_LEFT"},
    {"axis", Kind::Axis, Takes::Axis,
     "X, Y, Z, RZ, LTRIGGER, RTRIGGER, HAT_X or HAT_Y, and a value from -1 to 1"},
};

std::string_view trim(std::string_view text) {
  text.remove_prefix(std::min(text.size(), text.find_first_not_of(kBlanks)));
  return text.substr(0, text.find_last_not_of(kBlanks) + 1);
}

std::string_view take_word(std::string_view& text) {
  const std::string_view word = text.substr(0, text.find_first_of(kBlanks));
  text = trim(text.substr(word.size()));
  return word;
}

template <class Number>
bool take_number(std::string_view& text, Number least, Number most, Number& number) {
  const std::string_view word = take_word(text);
  const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), number);
  return error == std::errc() && end == word.data() + word.size() && number >= least &&
         number <= most;
}

std::string take_capitals(std::string_view& text) {
  std::string word(take_word(text));
  for (char& letter : word)
    letter = static_cast<char>(std::toupper(static_cast<unsigned char>(letter)));
  return word;
}

bool take_phase(std::string_view& text, TouchPhase& phase) {
  constexpr std::string_view kPhases[] = {"DOWN", "MOVE", "UP", "CANCEL"};
  const auto* found = std::ranges::find(kPhases, take_capitals(text));
  if (found == std::end(kPhases)) return false;
  phase = static_cast<TouchPhase>(found - std::begin(kPhases));
  return true;
}

template <class Value>
bool take_name(std::string_view& text, std::optional<Value> (*named)(std::string_view), int& id) {
  const std::optional<Value> value = named(take_capitals(text));
  if (value) id = static_cast<int>(*value);
  return value.has_value();
}

// A finger may leave the window.
bool take_point(std::string_view& text, ScriptStep& step) {
  constexpr float kFar = 1e6F;
  return take_number(text, -kFar, kFar, step.x) && take_number(text, -kFar, kFar, step.y);
}

// A comment begins at a '#' that begins a word, outside quotes that begin one.
std::string_view without_comment(std::string_view line) {
  for (std::size_t at = 0; at < line.size(); ++at) {
    if (at > 0 && kBlanks.find(line[at - 1]) == std::string_view::npos) continue;
    if (line[at] == '#') return line.substr(0, at);
    if (line[at] == '"' || line[at] == '\'')
      at = std::min(line.find(line[at], at + 1), line.size());
  }
  return line;
}

// The rest of the line, so that a path needs no quotes, though it may have them.
bool take_text(std::string_view& rest, std::string& text) {
  const bool quoted = rest.size() >= 2 && rest.front() == rest.back() &&
                      (rest.front() == '"' || rest.front() == '\'');
  text = quoted ? rest.substr(1, rest.size() - 2) : rest;
  rest = {};
  return !text.empty();
}

Error bad(std::string cause) { return {ErrorCode::InvalidArgument, std::move(cause)}; }

}  // namespace

Result<std::optional<ScriptStep>> parse_script_line(std::string_view line) {
  if (line.size() > kMaxScriptLine) return bad("the line is longer than 8192 bytes");
  if (line.find('\0') != std::string_view::npos) {
    return bad("this is UTF-16 or not text; save the script as UTF-8");
  }
  if (line.starts_with("\xEF\xBB\xBF")) line.remove_prefix(3);
  std::string_view rest = trim(without_comment(line));
  if (rest.empty()) return std::optional<ScriptStep>();
  if (rest.find("\u00A0") != std::string_view::npos) {
    return bad("the line has a no-break space; type a plain one");
  }

  const std::string name(take_word(rest));
  const Grammar* grammar =
      std::find_if(std::begin(kSteps), std::end(kSteps),
                   [&](const Grammar& it) { return strcasecmp(it.name, name.c_str()) == 0; });
  if (grammar == std::end(kSteps)) return bad(fmt::format("there is no step \"{}\"", name));

  ScriptStep step = {grammar->kind};
  bool valid = true;
  switch (grammar->takes) {
    case Takes::Nothing:
      break;
    case Takes::Size:
      valid = take_number(rest, 1, kMaxWindowSide, step.size.width) &&
              take_number(rest, 1, kMaxWindowSide, step.size.height);
      break;
    case Takes::Count:
      valid = take_number(rest, 0, INT_MAX, step.count);
      break;
    case Takes::Text:
      valid = take_text(rest, step.text);
      break;
    case Takes::Point:
      valid = take_point(rest, step);
      break;
    case Takes::Touch:
      valid = take_phase(rest, step.phase) && take_number(rest, 0, 31, step.id) &&
              take_point(rest, step);
      break;
    case Takes::Key:
      valid = take_phase(rest, step.phase) && step.phase != TouchPhase::Move &&
              take_name(rest, key_named, step.id);
      break;
    case Takes::Axis:
      valid = take_name(rest, axis_named, step.id) && take_number(rest, -1.0F, 1.0F, step.x);
      break;
  }
  if (!valid || !rest.empty())
    return bad(fmt::format("{} takes {}", grammar->name, grammar->usage));
  return std::optional(step);
}

}  // namespace reprise::desktop
