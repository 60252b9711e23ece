#include "simulator/scenario/syntax.h"

#include <algorithm>
#include <cstdlib>
#include <optional>

#include "simulator/scenario/input_names.h"
#include "simulator/scenario/text.h"

namespace reprise::sim {
namespace {

// After the name come: choices, as a|b; NAME:LOW..HIGH, a number that is whole unless LOW has a
// point; KEY or AXIS, a name from the NDK; TEXT, the rest of the line. A last choice in brackets
// may be left out.
constexpr std::string_view activity_steps[] = {
    "start",
    "resume",
    "pause",
    "stop",
    "destroy",
    "save_state",
    "finish",
    "relaunch",
    "gained_focus",
    "lost_focus",
    "redraw_needed",
    "low_memory",
    "init_window W:1..8192 H:1..8192",
    "window_resized W:1..8192 H:1..8192",
    "window_size W:1..8192 H:1..8192",
    "term_window",
    "abandon_window",
    "config_changed portrait|landscape",
    "density DPI:72..1000",
    "content_rect LEFT:0..8192 TOP:0..8192 RIGHT:0..8192 BOTTOM:0..8192",
    "insets LEFT:0..8192 TOP:0..8192 RIGHT:0..8192 BOTTOM:0..8192",
    "cutout LEFT:0..8192 TOP:0..8192 RIGHT:0..8192 BOTTOM:0..8192",
    "touch down|move|up|cancel ID:0..31 X:-100000.0..100000.0 Y:-100000.0..100000.0",
    "swipe ID:0..31 X:-100000.0..100000.0 Y:-100000.0..100000.0 SAMPLES:0..1000",
    "tap X:-100000.0..100000.0 Y:-100000.0..100000.0",
    "mouse_move X:-100000.0..100000.0 Y:-100000.0..100000.0",
    "mouse_button down|up left|right|middle",
    "mouse_wheel X:-1000.0..1000.0 Y:-1000.0..1000.0",
    "mouse_leave",
    "key down|up|cancel KEY",
    "axis AXIS VALUE:-1.0..1.0",
    "gamepad_disconnect",
    "together",
    "text TEXT",
    "type TEXT",
    "compose TEXT",
    "editor_action",
    "keyboard_dismiss",
    "expect handled",
    "expect not_handled",
    "expect keyboard shown|hidden",
    "expect text TEXT",
    "expect finished",
    "expect not_finished",
    "expect destroyed",
};

constexpr std::string_view other_steps[] = {
    "create [kept_window]",
    "activity N:1..1000000",
    "trim LEVEL:0..100",
    "audio_focus gain|loss|transient|duck",
    "multi_window on|off",
    "keyguard locked|unlocked",
    "gamepad_connect TEXT",
    "kill",
    "freeze MS:0..3600000",
    "lose_context",
    "refresh_rate HZ:24.0..480.0",
    "thermal_status LEVEL:0..6",
    "gpu_stalls forbidden|allowed",
    "stall game|render|rhi|draw|init MS:0..3600000",
    "wait MS:0..3600000",
    "frames N:0..1000000",
    "screenshot TEXT",
    "expect running",
    "expect suspended",
    "expect silence",
    "expect idle",
    "expect sound",
    "expect rumble on|off",
    "expect log TEXT",
    "expect no_log TEXT",
#include "extension_steps.inc"
};

constexpr std::size_t max_line_bytes = 2000;

// Cuts the name off a step or its syntax.
std::string take_name(std::string_view& text) {
  std::string name = lower_case(take_word(text));
  if (name == "expect" && !text.empty()) name += " " + lower_case(take_word(text));
  return name;
}

// The part after the name.
template <class Table>
std::optional<std::string_view> find_syntax(const Table& table, const std::string& name) {
  for (std::string_view syntax : table) {
    if (syntax.starts_with(name) && take_name(syntax) == name) return syntax;
  }
  return std::nullopt;
}

std::optional<std::string_view> find_syntax(const std::string& name) {
  const auto syntax = find_syntax(activity_steps, name);
  return syntax ? syntax : find_syntax(other_steps, name);
}

std::string usage(std::string name, std::string_view syntax) {
  while (!syntax.empty()) {
    const std::string_view part = take_word(syntax);
    name.append(" ").append(part.substr(0, part.find(':')));
  }
  return "write `" + name + "`";
}

std::string in_quotes(std::string_view word) {
  return "\"" + std::string(word.substr(0, 60)) + "\"";
}

Error bad(std::string cause) { return {ErrorCode::BadData, std::move(cause)}; }

std::optional<double> number_in(std::string_view word) {
  if (word.starts_with('+')) word.remove_prefix(1);
  // Android's C++ library has no from_chars for floats. The runner's locale is always "C".
  if (word.empty() || word.size() > 32 || word.find_first_not_of("-.0123456789") != word.npos) {
    return std::nullopt;
  }
  const std::string text(word);
  char* end = nullptr;
  const double value = std::strtod(text.c_str(), &end);
  if (*end != '\0') return std::nullopt;
  return value;
}

Result<std::string> parse_number(std::string_view part, std::string_view word) {
  const std::size_t colon = part.find(':');
  const std::size_t dots = part.find("..");
  const std::string low(part.substr(colon + 1, dots - colon - 1));
  const std::string high(part.substr(dots + 2));
  const bool whole = low.find('.') == std::string::npos;
  const std::optional<double> value = number_in(word);
  if (value && *value >= *number_in(low) && *value <= *number_in(high) &&
      (!whole || word.find('.') == std::string_view::npos)) {
    return std::string(word.substr(word.starts_with('+') ? 1 : 0));
  }
  return bad(std::string(part.substr(0, colon)) + " must be a " + (whole ? "whole " : "") +
             "number from " + low + " to " + high + ", not " + in_quotes(word));
}

Result<std::string> parse_argument(std::string_view part, std::string_view word) {
  if (part.find(':') != std::string_view::npos) return parse_number(part, word);
  if (part == "KEY" || part == "AXIS") {
    const std::string prefix = part == "KEY" ? "AKEYCODE_" : "AMOTION_EVENT_AXIS_";
    std::string name = upper_case(word);
    if (name.starts_with(prefix)) name.erase(0, prefix.size());
    if (part == "KEY" ? key_code(name) : axis_code(name)) return name;
    return bad("the NDK has no " + prefix + name.substr(0, 60));
  }
  std::string choice = lower_case(word);
  if (choice.find('|') == std::string::npos &&
      ("|" + std::string(part) + "|").find("|" + choice + "|") != std::string::npos) {
    return choice;
  }
  return bad(in_quotes(word) + " is not one of " + std::string(part));
}

// Text may hold a "#", so here a comment needs a blank on both sides. Quotes keep even that.
std::string_view text_argument(std::string_view rest) {
  if (const std::size_t close = rest.rfind('"'); rest.starts_with('"') && close > 0) {
    const std::string_view after = trimmed(rest.substr(close + 1));
    if (after.empty() || after.starts_with('#')) return rest.substr(1, close - 1);
  }
  for (std::string_view words = rest; !words.empty();) {
    const std::size_t offset = rest.size() - words.size();
    if (take_word(words) == "#") return trimmed(rest.substr(0, offset));
  }
  return rest;
}

}  // namespace

Result<Step> parse_step(std::string_view line) {
  if (line.size() > max_line_bytes) return bad("the line is longer than 2000 bytes");
  if (line.find('\0') != std::string_view::npos) return bad("this is not text");
  std::string_view rest = trimmed(line.substr(0, line.find('#')));
  Step step{take_name(rest)};
  const std::optional<std::string_view> syntax = find_syntax(step.name);
  if (!syntax) return bad("unknown step " + in_quotes(step.name));

  if (*syntax == "TEXT") {
    if (take_name(line) != step.name) return bad("a blank must follow " + step.name);
    step.arguments.emplace_back(text_argument(line));
    if (step.arguments[0].empty()) return bad("too few arguments; " + usage(step.name, *syntax));
    return step;
  }
  for (std::string_view parts = *syntax; !parts.empty();) {
    std::string_view part = take_word(parts);
    if (part.starts_with('[')) {
      if (rest.empty()) break;
      part = part.substr(1, part.size() - 2);
    }
    if (rest.empty()) return bad("too few arguments; " + usage(step.name, *syntax));
    auto argument = parse_argument(part, take_word(rest));
    if (!argument) return bad(step.name + ": " + argument.error().message);
    step.arguments.push_back(std::move(*argument));
  }
  if (!rest.empty()) return bad("unexpected " + in_quotes(rest) + "; " + usage(step.name, *syntax));
  return step;
}

std::string text_of(const Step& step) {
  std::string text = step.name;
  for (const std::string& argument : step.arguments) {
    const bool plain = text_argument(trimmed(argument)) == argument;
    text += plain ? " " + argument : " \"" + argument + "\"";
  }
  return text;
}

bool needs_activity(const Step& step) { return find_syntax(activity_steps, step.name).has_value(); }

}  // namespace reprise::sim
