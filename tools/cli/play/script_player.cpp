#include "cli/play/script_player.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstring>

#include "base/one_line.h"
#include "cli/play/line_reader.h"
#include "cli/play/script.h"
#include "files/disk_mounts.h"

namespace reprise::cli {
namespace {

using desktop::Desktop;
using desktop::Heard;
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

Result<> perform(Desktop& desktop, const ScriptStep& step) {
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
      return await_count(
          desktop, state == State::Active ? &Heard::first_whole_frames : &Heard::models_opened,
          started ? 1 : 0, [&] { return open_model_file(desktop.runtime(), step.text); });
    case Kind::Frames:
      return await_count(desktop, &Heard::whole_frames, step.count, [&]() -> Result<> {
        if (state == State::Active || step.count == 0) return {};
        return Error{ErrorCode::WrongState,
                     fmt::format("frames: the engine is {}, and draws none", name_of(state))};
      });
    case Kind::Wait:
      return desktop.run_until([](const Heard&) { return false; },
                               Clock::now() + std::chrono::milliseconds(step.count));
    case Kind::Screenshot: {
      const Result<Image> image = desktop.capture();
      return image ? desktop::write_png(*image, step.text) : image.error();
    }
    case Kind::Mark:
      std::puts(one_line(step.text).c_str());
      std::fflush(stdout);
      break;
  }
  return {};
}

}  // namespace

Result<ModelSource> file_source(const std::string& path) {
  if (const Result<std::shared_ptr<File>> file = open_file(path); !file) return file.error();
  return ModelSource{whole_disk_mount(), path};
}

Result<> open_model_file(Runtime& runtime, const std::string& path) {
  const Result<ModelSource> source = file_source(path);
  return source ? runtime.open_model(kMainView, *source) : source.error();
}

Result<> play_script(Desktop& desktop, const std::string& path) {
  const int input = path == "-" ? dup(STDIN_FILENO) : open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (input < 0) return Error{ErrorCode::Io, path + ": " + std::strerror(errno)};
  LineReader reader(input, kMaxScriptLine, [&] { desktop.wake(); });
  for (int number = 1;; ++number) {
    reader.ask();
    Result<> result = desktop.run_until([&](const Heard&) { return reader.has_line(); });
    if (result) {
      const LineReader::Line line = reader.take();
      if (line && !*line) return {};
      const Result<std::optional<ScriptStep>> step =
          line ? parse_script_line(**line) : line.error();
      if (!step) result = step.error();
      if (step && *step) result = perform(desktop, **step);
    }
    if (result) continue;
    const Error& error = result.error();
    if (error.code == ErrorCode::Cancelled) return {};
    return Error{error.code, fmt::format("{}:{}: {}", path == "-" ? "standard input" : path, number,
                                         error.message)};
  }
}

}  // namespace reprise::cli
