#include "desktop/script/script_player.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <cerrno>
#include <climits>
#include <cstdio>
#include <cstring>
#include <utility>

#include "base/one_line.h"
#include "base/utf8.h"
#include "desktop/script/line_reader.h"
#include "desktop/script/script.h"

namespace reprise::desktop {
namespace {

using lifecycle::Event;
using lifecycle::State;
using Kind = ScriptStep::Kind;

// Makes a call, and waits until one of the counts has grown by so much.
template <class Call>
Result<> await_count(Desktop& desktop, std::uint64_t Heard::* count, int growth, const Call& call) {
  const std::uint64_t goal = desktop.heard([&](const Heard& now) { return now.*count; }) + growth;
  if (Result<> called = call(); !called) return called;
  return desktop.run_until([&](const Heard& now) { return now.*count >= goal; });
}

Result<> show(Desktop& desktop, Event event) {
  return await_count(desktop, &Heard::first_whole_frames, 1,
                     [&] { return desktop.runtime().send(event); });
}

Result<> reach(Desktop& desktop, Event event, State state) {
  if (Result<> sent = desktop.runtime().send(event); !sent) return sent;
  return desktop.run_until([&](const Heard& now) { return now.state == state; });
}

Result<> await_frames(Desktop& desktop, int count) {
  if (count == 0) return {};
  if (const State state = desktop.runtime().state(); state != State::Active) {
    return Error{ErrorCode::WrongState,
                 fmt::format("frames: the engine is {}, and draws none", name_of(state))};
  }
  const Result<> result = await_count(desktop, &Heard::whole_frames, count, [&] {
    desktop.keep_drawing(true);
    return Result<>();
  });
  desktop.keep_drawing(false);
  return result;
}

Result<> touch(Desktop& desktop, TouchPhase phase, const ScriptStep& step) {
  return desktop.runtime().input(kMainView,
                                 Touch{phase, step.id, step.x, step.y, desktop.time_ns()});
}

// The finger stays for a frame, so that a game which only polls sees it too.
Result<> tap(Desktop& desktop, const ScriptStep& step) {
  Result<> result = touch(desktop, TouchPhase::Down, step);
  if (result) result = desktop.deliver_input();
  return result ? touch(desktop, TouchPhase::Up, step) : result;
}

// A picture shows what the input before it has done, and a finger is seen to lift between taps.
bool needs_tick_between(Kind before, Kind next) {
  return next == Kind::Screenshot ? before >= Kind::Tap : next == Kind::Tap && before == Kind::Tap;
}

Key key_of(const ScriptStep& step) {
  const KeyPhase phase = step.phase == TouchPhase::Down ? KeyPhase::Down
                         : step.phase == TouchPhase::Up ? KeyPhase::Up
                                                        : KeyPhase::Cancel;
  return {phase, static_cast<KeyCode>(step.id)};
}

// For the steps that an open text field may take.
Result<> press_or_type(Desktop& desktop, const ScriptStep& step) {
  const auto send = [&](const Text& text) { (void)desktop.runtime().input(kMainView, text); };
  TextEditor& editor = desktop.text();
  if (step.kind == Kind::Key) {
    if (editor.key(key_of(step), send)) return {};
    return desktop.runtime().input(kMainView, key_of(step));
  }
  if (!is_utf8(step.text)) return Error{ErrorCode::InvalidArgument, "the text is not UTF-8"};
  const bool taken = step.kind == Kind::Type ? editor.type(step.text, send)
                                             : editor.compose(step.text, INT_MAX, send);
  if (taken) return {};
  return Error{ErrorCode::WrongState,
               "no text field is open; `frames 1` gives the game time to open one"};
}

Result<> perform(Desktop& desktop, const ScriptStep& step, const OpenModel& open) {
  const State state = desktop.runtime().state();
  const bool started = state == State::Active || state == State::Inactive;
  switch (step.kind) {
    case Kind::Activate:
      return show(desktop, Event::Activate);
    case Kind::Resume:
      return show(desktop, Event::Resume);
    case Kind::Reenter:
      return show(desktop, Event::Reenter);
    case Kind::Pause:
      return reach(desktop, Event::Pause, State::Inactive);
    case Kind::Quit:
      return reach(desktop, Event::Quit, State::Dormant);
    case Kind::Destroy:
      return reach(desktop, Event::Destroy, State::Destroyed);
    case Kind::Resize:
      if (state == State::Destroyed) return Error{ErrorCode::WrongState, "the engine is destroyed"};
      desktop.resize(step.size);
      return desktop.run_until([&](const Heard& now) {
        return now.state != State::Active || now.frame_size == desktop.size();
      });
    case Kind::Open:
      if (!open) return Error{ErrorCode::InvalidArgument, "open: a game opens its own models"};
      return await_count(
          desktop, state == State::Active ? &Heard::first_whole_frames : &Heard::models_opened,
          started ? 1 : 0, [&] { return open(step.text); });
    case Kind::Frames:
      return await_frames(desktop, step.count);
    case Kind::Wait:
      return desktop.run_for(std::chrono::milliseconds(step.count));
    case Kind::Tap:
      return tap(desktop, step);
    case Kind::Touch:
      return touch(desktop, step.phase, step);
    case Kind::Key:
    case Kind::Type:
    case Kind::Compose:
      return press_or_type(desktop, step);
    case Kind::Axis:
      return desktop.runtime().input(kMainView, Axis{static_cast<GamepadAxis>(step.id), step.x});
    case Kind::Screenshot: {
      const Result<Image> image = desktop.capture();
      return image ? write_png(*image, step.text) : image.error();
    }
    case Kind::Mark:
      std::puts(one_line(step.text).c_str());
      std::fflush(stdout);
      break;
  }
  return {};
}

}  // namespace

Result<> play_script(Desktop& desktop, const std::string& path, const OpenModel& open) {
  const int input = path == "-" ? dup(STDIN_FILENO) : ::open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (input < 0) return Error{ErrorCode::Io, path + ": " + std::strerror(errno)};
  LineReader reader(input, kMaxScriptLine, [&] { desktop.wake(); });
  bool just_started = !open;
  if (just_started) {
    const Result<> shown =
        await_count(desktop, &Heard::first_whole_frames, 1, [&] { return desktop.start(); });
    if (!shown) return shown.error().code == ErrorCode::Cancelled ? Result<>() : shown;
  }
  Kind last = Kind::Mark;
  for (int number = 1;; ++number) {
    reader.ask();
    Result<> result = desktop.idle_until([&](const Heard&) { return reader.has_line(); });
    if (result) {
      const LineReader::Line line = reader.take();
      if (line && !*line) return {};
      const Result<std::optional<ScriptStep>> step =
          line ? parse_script_line(**line) : line.error();
      if (!step) result = step.error();
      if (step && *step) {
        // So that one script serves a game and `reprise play`.
        const Kind kind = (*step)->kind;
        const bool is_done = std::exchange(just_started, false) && kind == Kind::Activate;
        if (needs_tick_between(last, kind)) result = desktop.deliver_input();
        if (result && !is_done) result = perform(desktop, **step, open);
        if (kind != Kind::Mark) last = kind;
      }
    }
    if (result) continue;
    const Error& error = result.error();
    if (error.code == ErrorCode::Cancelled) return {};
    return Error{error.code, fmt::format("{}:{}: {}", path == "-" ? "standard input" : path, number,
                                         error.message)};
  }
}

}  // namespace reprise::desktop
