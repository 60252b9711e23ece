// Logcat has a dozen formats and Android Studio more, so a line is not taken apart. Its message is
// found by its own shape, and the process and the time by theirs in what comes before it.

#include "simulator/scenario/logcat_lines.h"

#include <algorithm>
#include <cctype>
#include <charconv>

#include "simulator/scenario/text.h"

namespace reprise::sim {
namespace {

using Source = LoggedEvent::Source;
constexpr std::size_t nowhere = std::string_view::npos;

struct Spellings {
  std::string_view step, reprise, command, glue_callback, glue_state, sdl;
};

constexpr Spellings spellings[] = {
    {"create", "activity_created", "", "Creating", "", "onCreate"},
    {"start", "activity_started", "START", "Start", "10", "onStart"},
    {"resume", "activity_resumed", "RESUME", "Resume", "11", "onResume"},
    {"pause", "activity_paused", "PAUSE", "Pause", "13", "onPause"},
    {"stop", "activity_stopped", "STOP", "Stop", "14", "onStop"},
    {"save_state", "activity_saved", "SAVE_STATE", "SaveInstanceState", ""},
    {"destroy", "activity_destroyed", "DESTROY", "Destroy", "", "onDestroy"},
    {"gained_focus", "focus_gained", "GAINED_FOCUS", "WindowFocusChanged", "",
     "onWindowFocusChanged"},
    {"lost_focus", "focus_lost", "LOST_FOCUS", "", ""},
    {"init_window", "window_created", "INIT_WINDOW", "NativeWindowCreated", "", "surfaceCreated"},
    {"term_window", "window_destroyed", "TERM_WINDOW", "NativeWindowDestroyed", "",
     "surfaceDestroyed"},
    {"window_resized", "window_resized", "WINDOW_RESIZED", "NativeWindowResized", ""},
    {"redraw_needed", "redraw_needed", "WINDOW_REDRAW_NEEDED", "NativeWindowRedrawNeeded", ""},
    {"config_changed", "", "CONFIG_CHANGED", "ConfigurationChanged", "", "onConfigurationChanged"},
    {"low_memory", "", "LOW_MEMORY", "LowMemory", "", "onLowMemory"},
    {"finish", "activity_finishing"},
    {"relaunch", "activity_relaunching"},
    {"trim", "trim_memory", "", "TrimMemory", ""},
};

bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }

std::string_view leading_word(std::string_view text) {
  const auto end = std::find_if(text.begin(), text.end(), [](unsigned char letter) {
    return std::isalnum(letter) == 0 && letter != '_';
  });
  return text.substr(0, end - text.begin());
}

// Empty if `marker` is not there.
std::string_view word_after(std::string_view text, std::string_view marker) {
  const std::size_t start = text.find(marker);
  return start == nowhere ? "" : leading_word(text.substr(start + marker.size()));
}

std::optional<int> whole_number(std::string_view word) {
  int value = 0;
  const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), value);
  if (error != std::errc() || end != word.data() + word.size() || value < 0) return std::nullopt;
  return value;
}

std::optional<LoggedEvent> event_spelt(Source source, std::string_view Spellings::* column,
                                       std::string_view word) {
  for (const Spellings& row : spellings) {
    if (!word.empty() && row.*column == word) return LoggedEvent{source, std::string(row.step)};
  }
  return std::nullopt;
}

std::optional<Size> size_in(std::string_view word) {
  const std::size_t cross = word.find('x');
  if (cross == nowhere) return std::nullopt;
  const Size size{whole_number(word.substr(0, cross)).value_or(0),
                  whole_number(word.substr(cross + 1)).value_or(0)};
  const bool usable =
      std::min(size.width, size.height) > 0 && std::max(size.width, size.height) <= 8192;
  return usable ? std::optional(size) : std::nullopt;
}

int trim_level(std::string_view word) { return std::min(whole_number(word).value_or(0), 100); }

// "lifecycle: window_created activity=1 size=1920x1080"
std::optional<LoggedEvent> reprise_event(std::string_view line) {
  auto event = event_spelt(Source::Reprise, &Spellings::reprise, word_after(line, "lifecycle: "));
  if (!event) return event;
  // Android Studio's JSON export escapes the sign.
  const std::string sign = line.find("\\u003d") != nowhere ? "\\u003d" : "=";
  if (event->step == "trim") {
    event->trim_level = trim_level(word_after(line, " level" + sign));
    return event;
  }
  event->activity = word_after(line, " activity" + sign);
  event->size = size_in(word_after(line, " size" + sign));
  return whole_number(event->activity).value_or(0) > 0 ? event : std::nullopt;
}

// "Pause: 0x7a3c", "WindowFocusChanged: 0x7a3c -- 0", and GameActivity's "TrimMemory: 0x7a3c 20"
std::optional<LoggedEvent> glue_callback(std::string_view line) {
  const std::size_t colon = line.find(": 0x");
  if (colon == nowhere) return std::nullopt;
  const std::size_t start = line.find_last_of(" \t\"", colon) + 1;
  auto event = event_spelt(Source::GlueCallback, &Spellings::glue_callback,
                           line.substr(start, colon - start));
  if (!event) return event;
  event->activity = leading_word(line.substr(colon + 2));
  if (event->step == "gained_focus" && word_after(line.substr(colon), " -- ") == "0") {
    event->step = "lost_focus";
  }
  if (event->step == "trim")
    event->trim_level = trim_level(word_after(line.substr(colon + 2), " "));
  return event;
}

// "onPause()", "onWindowFocusChanged(): false", "Window size: 1080x1971"
std::optional<LoggedEvent> sdl_event(std::string_view line) {
  if (const auto size = size_in(word_after(line, "Window size: "))) {
    return LoggedEvent{.source = Source::Sdl, .step = "window_resized", .size = size};
  }
  const std::size_t call = line.find("()");
  if (call == nowhere) return std::nullopt;
  const std::size_t start = line.find_last_of(" \t\"", call) + 1;
  auto event = event_spelt(Source::Sdl, &Spellings::sdl, line.substr(start, call - start));
  if (event && event->step == "gained_focus" && word_after(line, "(): ") == "false") {
    event->step = "lost_focus";
  }
  return event;
}

std::optional<LoggedEvent> event_in(std::string_view line, bool from_glue, bool from_sdl) {
  if (auto event = reprise_event(line)) return event;
  if (auto event = from_sdl ? sdl_event(line) : std::nullopt) return event;
  if (auto event =
          event_spelt(Source::Command, &Spellings::command, word_after(line, "APP_CMD_"))) {
    return event;
  }
  if (!from_glue) return std::nullopt;
  if (auto event = glue_callback(line)) return event;
  return event_spelt(Source::GlueState, &Spellings::glue_state, word_after(line, "activityState="));
}

// Where `shape` first fits, with 9 standing for any digit.
std::size_t find_shape(std::string_view text, std::string_view shape) {
  const auto found = std::search(text.begin(), text.end(), shape.begin(), shape.end(),
                                 [](char a, char b) { return b == '9' ? is_digit(a) : a == b; });
  return found == text.end() ? nowhere : found - text.begin();
}

std::optional<long long> time_in(std::string_view header) {
  for (const std::string_view shape : {"99:99:99.999", "99.99.99:999"}) {  // Logcat's; Unreal's.
    const std::size_t at = find_shape(header, shape);
    if (at == nowhere) continue;
    const auto part = [&](std::size_t offset, std::size_t digits) -> long long {
      return *whole_number(header.substr(at + offset, digits));
    };
    return ((part(0, 2) * 60 + part(3, 2)) * 60 + part(6, 2)) * 1000 + part(9, 3);
  }
  // The epoch and monotonic formats count seconds.
  const std::string_view word = take_word(header);
  const std::size_t point = find_shape(word, "9.999");
  const auto seconds = point == nowhere ? std::nullopt : whole_number(word.substr(0, point + 1));
  if (!seconds) return std::nullopt;
  return *seconds * 1000LL + *whole_number(word.substr(point + 2, 3));
}

// Whether `text` is "D" or has a "D/Tag". Brackets after anything else belong to the message.
bool names_priority(std::string_view text) {
  constexpr std::string_view priorities = "VDIWEFA";
  while (!text.empty()) {
    const std::string_view word = take_word(text);
    if (word.empty() || priorities.find(word[0]) == nowhere) continue;
    if (word.size() == 1 ? text.empty() : word[1] == '/') return true;
  }
  return false;
}

// "D/Tag( 123):", "123 456 D Tag:", "123: 456 D/Tag", or Android Studio's "123-456".
std::optional<long> process_in(std::string_view header) {
  const std::size_t open = header.find('(');
  if (open < header.find(": ") && names_priority(header.substr(0, open))) {
    const std::string_view inside = trimmed(header.substr(open + 1));
    if (const auto id = whole_number(leading_word(inside))) return *id;
  }
  const bool has_time = find_shape(header, "9.999") != nowhere;
  while (has_time && find_shape(take_word(header), "9.999") == nowhere) {
  }
  // A user id may come first, so it is the last but one of the numbers before the priority.
  std::vector<int> numbers;
  for (int words = 0; has_time && words < 5; ++words) {
    const std::string_view word = take_word(header);
    const auto number = whole_number(leading_word(word));
    if (!number && !numbers.empty()) break;
    if (number && word.substr(leading_word(word).size()).starts_with('-')) return *number;
    if (number) numbers.push_back(*number);
  }
  if (numbers.size() < 2) return std::nullopt;
  return numbers[numbers.size() - 2];
}

// Android Studio can leave a tag blank where it repeats the one above.
class Tag {
 public:
  explicit Tag(std::string_view name) : name_(name) {}

  std::string_view name() const { return name_; }

  bool is_on(std::string_view header) {
    const bool repeats =
        column_ < header.size() && header.find_first_not_of(' ', column_) >= column_ + name_.size();
    if (repeats) return true;
    column_ = header.find(name_);
    if (column_ != nowhere && leading_word(header.substr(column_)) != name_) column_ = nowhere;
    return column_ != nowhere;
  }

 private:
  std::string_view name_;
  std::size_t column_ = nowhere;
};

}  // namespace

std::vector<LoggedEvent> find_logged_events(std::string_view text, std::size_t limit) {
  constexpr std::size_t header_bytes = 160;
  std::vector<LoggedEvent> events;
  std::string_view long_header;  // The long format gives it a line of its own.
  std::optional<long> exported_process;
  std::string_view exported_tag;
  Tag glue_tag("threaded_app");
  Tag sdl_tag("SDL");
  for (int number = 1; !text.empty() && events.size() <= limit; ++number) {
    const std::string_view whole_line = take_line(text);
    const std::string_view line = trimmed(whole_line);
    if (line.starts_with("[ ") && line.ends_with(" ]") && time_in(line.substr(2, header_bytes)) &&
        line.find('/') != nowhere) {
      long_header = line.substr(2);
    }
    if (line.starts_with("\"pid\": ")) exported_process = whole_number(word_after(line, ": "));
    if (line.starts_with("\"tag\": ")) exported_tag = word_after(line, ": \"");
    const bool exported = line.starts_with("\"message\": ");
    const std::string_view header =
        (long_header.empty() ? whole_line : long_header).substr(0, header_bytes);
    const auto has = [&](Tag& tag) {
      return exported ? exported_tag == tag.name() : tag.is_on(header);
    };
    auto event = event_in(line, has(glue_tag), has(sdl_tag));
    if (!event) continue;
    event->line = number;
    event->process = exported ? exported_process : process_in(header);
    event->time_ms = time_in(header);
    events.push_back(std::move(*event));
  }
  return events;
}

}  // namespace reprise::sim
