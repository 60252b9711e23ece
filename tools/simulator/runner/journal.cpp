#include "simulator/runner/journal.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/one_line.h"
#include "simulator/scenario/text.h"

namespace reprise::sim {
namespace {

using Kind = Timeline::Kind;

constexpr std::size_t max_log_bytes = std::size_t{16} << 20;
constexpr int steps_track = 1;  // No thread of a game has this id.

}  // namespace

void Journal::Lines::add(std::string line) {
  bytes += line.size();
  lines.push_back(std::move(line));
  while (bytes > max_log_bytes) drop_first();
}

void Journal::Lines::drop_first() {
  bytes -= lines.front().size();
  lines.pop_front();
}

void Journal::begin_process(int process, const std::string& scenario) {
  // The step that starts a process belongs on the new one's track.
  end_step();
  process_ = process;
  mark(Kind::Begin, steps_track, Clock::now(), step_);
  note(fmt::format("started process {}", process));
  if (timeline_ == nullptr) return;
  timeline_->name_process(process, scenario);
  timeline_->name_thread({process, steps_track}, "steps");
  timeline_->name_thread({process, process}, "UI");
}

void Journal::add(const Message& message) {
  const auto mark_as = [&](Kind kind, const std::string& name) {
    mark(kind, message.thread, message.time, name, message.value);
  };
  switch (message.kind) {
    case MessageKind::Log: {
      const std::string line = message.field(0) + ": " + message.field(1);
      write(message.time, message.thread, "VVVDIWEF"[std::clamp<long>(message.value, 0, 7)], line);
      unmatched_.add(line);
      return mark_as(Kind::Instant, line);
    }
    case MessageKind::Stack:
      write(message.time, message.thread, 'E', "reprise-sim: stack of " + message.field(0));
      for (std::string_view calls = message.field(1); !calls.empty();) {
        write(message.time, message.thread, 'E', "reprise-sim:   " + std::string(take_line(calls)));
      }
      return;
    case MessageKind::ThreadName:
      if (timeline_ != nullptr && message.thread != process_) {
        timeline_->name_thread({process_, message.thread}, message.field(0));
      }
      return;
    case MessageKind::UiEntered:
    case MessageKind::TraceBegin:
      return mark_as(Kind::Begin, message.field(0));
    case MessageKind::UiLeft:
    case MessageKind::TraceEnd:
      return mark_as(Kind::End, "");
    case MessageKind::TraceCounter:
      return mark_as(Kind::Counter, message.field(0));
    case MessageKind::TraceInstant:
      return mark_as(Kind::Instant, message.field(0));
    case MessageKind::Frame:
      return mark_as(Kind::Instant, "frame");
    case MessageKind::BlackFrame:
      return mark_as(Kind::Instant, "black frame");
    default:
      return;
  }
}

void Journal::note(const std::string& text) {
  write(Clock::now(), 0, 'I', "reprise-sim: " + text);
  mark(Kind::Instant, steps_track, Clock::now(), text);
}

void Journal::begin_step(const std::string& text) {
  write(Clock::now(), 0, 'I', "reprise-sim: " + text);
  step_ = text;
  mark(Kind::Begin, steps_track, Clock::now(), text);
}

void Journal::end_step() { mark(Kind::End, steps_track, Clock::now(), ""); }

bool Journal::take(const std::string& wanted) {
  while (!unmatched_.lines.empty()) {
    const bool matches = unmatched_.lines.front().find(wanted) != std::string::npos;
    unmatched_.drop_first();
    if (matches) return true;
  }
  return false;
}

bool Journal::holds(const std::string& wanted) const {
  return std::any_of(
      unmatched_.lines.begin(), unmatched_.lines.end(),
      [&](const std::string& line) { return line.find(wanted) != std::string::npos; });
}

std::string Journal::text() const {
  std::string text;
  for (const std::string& line : log_.lines) text += line;
  return text;
}

void Journal::write(Clock::time_point time, int thread, char priority, const std::string& line) {
  const auto ms = std::chrono::round<std::chrono::milliseconds>(time - start_).count();
  std::string entry =
      fmt::format("01-01 {:02}:{:02}:{:02}.{:03} {:5} {:5} {} {}\n", ms / 3'600'000,
                  ms / 60'000 % 60, ms / 1000 % 60, ms % 1000, process_, thread, priority,
                  one_line(std::string_view(line).substr(0, line.find_last_not_of('\n') + 1)));
  if (echo_) std::fputs(entry.c_str(), stdout);
  log_.add(std::move(entry));
}

void Journal::mark(Kind kind, int thread, Clock::time_point time, const std::string& name,
                   std::int64_t value) {
  if (timeline_ != nullptr && process_ != 0) {
    timeline_->add({kind, {process_, thread}, time, name, value});
  }
}

}  // namespace reprise::sim
