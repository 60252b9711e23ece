#include "simulator/runner/session.h"

#include <fmt/core.h>
#include <sys/wait.h>

#include <algorithm>
#include <cstring>
#include <filesystem>
#include <thread>

#include "simulator/scenario/syntax.h"
#include "simulator/scenario/text.h"

namespace reprise::sim {
namespace {

using namespace std::chrono_literals;

constexpr auto anr_limit = 5s;
// How long sound may last after the last activity has stopped, where no step expects silence.
constexpr auto background_grace = 500ms;

double to_ms(Clock::duration duration) {
  return std::chrono::duration<double, std::milli>(duration).count();
}

std::string absolute(const std::string& path) {
  return path.empty() ? path : std::filesystem::absolute(path).string();
}

}  // namespace

Session::Session(const Scenario& scenario, const Options& options, Observers observers,
                 std::string folder, Descriptor screen_file)
    : options_(options),
      folder_(std::move(folder)),
      screen_file_(std::move(screen_file)),
      screen_(screen_file_.get()),
      journal_(observers.echo_log, observers.timeline),
      outcome_{scenario.name, scenario.path} {}

void Session::begin_step(const Step& step) {
  step_ = step;
  journal_.begin_step(fmt::format("line {}: {}", step.line, text_of(step)));
}

void Session::end_step() { journal_.end_step(); }

Result<Outcome> Session::finish() {
  // What the last step sets off may take a moment to go wrong.
  if (process_) wait(options_.scaled(100ms));
  end_process();
  if (refusal_) return *refusal_;
  outcome_.seconds = to_ms(Clock::now() - start_) / 1000;
  if (!frame_gaps_ms_.empty()) {
    std::sort(frame_gaps_ms_.begin(), frame_gaps_ms_.end());
    outcome_.median_frame_ms = frame_gaps_ms_[frame_gaps_ms_.size() / 2];
  }
  if (!outcome_.violations.empty()) outcome_.log = journal_.text();
  return std::move(outcome_);
}

void Session::start_process() {
  const std::string data = options_.data_dir.empty() ? folder_ : absolute(options_.data_dir);
  for (const char* name : {"/files", "/cache", "/external", "/obb"}) {
    std::error_code error;
    std::filesystem::create_directories(data + name, error);
    if (error) return refuse({ErrorCode::Io, data + name + ": " + error.message()});
  }
  std::vector<std::string> flags;
  const auto add = [&](const std::string& name, const std::string& value) {
    flags.insert(flags.end(), {name, value});
  };
  add("--game", absolute(options_.game));
  add("--entry", options_.entry);
  add("--api", std::to_string(options_.api));
  add("--assets", absolute(options_.assets));
  add("--args", options_.arguments);
  add("--data-dir", data);
  add("--saved-state", folder_ + "/saved-state");
  add("--time-scale", fmt::format("{}", options_.time_scale));
  add("--trace", journal_.has_timeline() ? "on" : "");
  add("--process", std::to_string(++processes_));
  for (const auto& [name, value] : options_.other_flags) add(name, value);

  auto process = GameProcess::start(std::move(flags), options_, screen_file_.get());
  if (!process) return refuse(process.error());
  process_ = std::move(*process);
  ended_ = false;
  journal_.begin_process(process_->id(), outcome_.name);
  await_done(std::max<Clock::duration>(options_.scaled(15s), 15s), "loading the game");
}

void Session::end_process() {
  if (!process_) return;
  // The thread at fault has yet to tell its stack; a live process gets to close its recordings.
  const bool ui_is_free = !ended_ && thread_at_fault_ == 0;
  if (ui_is_free) process_->send({MessageKind::Finish});
  done_ = false;
  const auto deadline = Clock::now() + (ui_is_free || stacks_ == 0 ? 5s : 0s);
  while (!ended_ && !(ui_is_free && done_) && Clock::now() < deadline) {
    for (const Message& message : process_->receive(deadline)) take(message);
  }
  process_.reset();
  open_calls_.clear();
  says_active_ = false;
  background_since_.reset();
  paused_since_.reset();
}

void Session::send(int activity, const Step& step) {
  std::string fields = step.name;
  for (const std::string& argument : step.arguments) fields += '\0' + argument;
  process_->send({.kind = MessageKind::Play, .first = fields, .value = activity});
  // A stall may have to wait for an earlier one to end before it strikes.
  const Clock::duration limit = step.name == "stall" ? 60s : 20s;
  await_done(std::max(options_.scaled(limit), Clock::duration(10s)), text_of(step));
}

void Session::await_done(Clock::duration limit, const std::string& what) {
  done_ = false;
  if (wait_for(limit, [&] { return done_; }) || over_) return;
  report_anr(fmt::format("{} held the UI thread for {:g} s", what, to_ms(limit) / 1000));
}

void Session::freeze(Clock::duration duration) {
  const Clock::time_point start = Clock::now();
  process_->set_frozen(frozen_ = true);
  wait(duration);
  const Clock::duration frozen_for = Clock::now() - start;
  for (OpenCall& call : open_calls_) call.frozen_for += frozen_for;
  if (background_since_) *background_since_ += frozen_for;
  if (paused_since_) *paused_since_ += frozen_for;
  process_->set_frozen(frozen_ = false);
}

void Session::set_in_background(bool in_background) {
  if (!in_background) {
    background_since_.reset();
  } else if (!background_since_) {
    background_since_ = Clock::now();
  }
}

void Session::set_paused(bool paused) {
  paused_since_ = paused ? std::optional(paused_since_.value_or(Clock::now())) : std::nullopt;
}

bool Session::wait_for(Clock::duration limit, const std::function<bool()>& holds) {
  const Clock::time_point deadline = Clock::now() + limit;
  while (!over_ && !holds()) {
    // Read before the messages are, so that a runner that was starved blames nobody for it.
    const Clock::time_point now = Clock::now();
    if (process_) {
      for (const Message& message : process_->receive(std::min(deadline, anr_deadline()))) {
        take(message);
      }
    } else {
      std::this_thread::sleep_until(deadline);
    }
    if (!over_ && now >= anr_deadline()) {
      const OpenCall& call = open_calls_.front();
      outcome_.longest_ui_ms[call.name] = to_ms(now - call.start - call.frozen_for);
      report_anr(fmt::format("the UI thread had no answer to {} for {:g} s", call.name,
                             to_ms(options_.scaled(anr_limit)) / 1000));
    }
    if (now >= deadline) return !over_ && holds();
  }
  return !over_;
}

void Session::wait(Clock::duration duration) {
  wait_for(duration, [] { return false; });
}

Clock::time_point Session::anr_deadline() const {
  if (open_calls_.empty() || frozen_) return Clock::time_point::max();
  return open_calls_.front().start + open_calls_.front().frozen_for + options_.scaled(anr_limit);
}

void Session::report_anr(const std::string& message) {
  give_up("anr", message);
  thread_at_fault_ = process_->id();
  const int threads = process_->ask_for_stacks();
  const auto deadline = Clock::now() + 1s;
  while (!ended_ && stacks_ < threads && Clock::now() < deadline) {
    for (const Message& answer : process_->receive(deadline)) take(answer);
  }
  process_.reset();
}

void Session::violate(const std::string& kind, const std::string& message) {
  // A game that breaks a rule once tends to do so with every frame.
  const auto& earlier = outcome_.violations;
  const bool repeats = kind != "expectation" &&
                       std::any_of(earlier.begin(), earlier.end(),
                                   [&](const Violation& other) { return other.kind == kind; });
  if (over_ || repeats) return;
  if (earlier.empty()) outcome_.last_frame = capture();
  outcome_.violations.push_back({kind, step_.line, text_of(step_), message});
  journal_.note("violation: " + kind + ": " + message);
}

void Session::give_up(const std::string& kind, const std::string& message) {
  violate(kind, message);
  over_ = true;
}

void Session::skip(const std::string& reason) {
  const bool about_arguments = reason.ends_with("reprise_game_set_arguments");
  outcome_.skipped.push_back({step_.line, about_arguments ? "--args" : text_of(step_), reason});
  journal_.note("skipped: " + reason);
}

void Session::refuse(Error error) {
  if (!refusal_) refusal_ = std::move(error);
  over_ = true;
}

void Session::take(const Message& message) {
  journal_.add(message);
  switch (message.kind) {
    case MessageKind::Done:
      done_ = true;
      return;
    case MessageKind::Refused:
      return refuse({ErrorCode::BadData, options_.game + ": " + message.field(0)});
    case MessageKind::Skipped:
      return skip(message.field(0));
    case MessageKind::Violation:
      return take_violation(message);
    case MessageKind::Log:
      return take_log(message.field(0), message.field(1));
    case MessageKind::UiEntered:
      return open_calls_.push_back({message.field(0), message.time});
    case MessageKind::UiLeft:
      return take_callback_end(message);
    case MessageKind::Frame:
    case MessageKind::BlackFrame:
      return take_frame(message);
    case MessageKind::FirstFrame:
      return outcome_.first_frame_ms.push_back(to_ms(Clock::duration(message.value)));
    case MessageKind::Sound:
      return take_sound(message);
    case MessageKind::PartOn:
      return take_part_on(message);
    case MessageKind::Stack:
      return name_place_in_game(message);
    case MessageKind::Ended:
      return take_end(static_cast<int>(message.value));
    default:
      return;
  }
}

void Session::take_log(const std::string& tag, const std::string& text) {
  if (text.starts_with("SUMMARY: ")) sanitizer_summary_ = text.substr(9);
  if (tag != "Reprise") return;
  if (text.starts_with("frames: ")) says_on_demand_ = text == "frames: on demand";
  if (text.starts_with("state: ")) says_active_ = text == "state: active";
}

void Session::take_violation(const Message& message) {
  const std::string& kind = message.field(0);
  if (kind == "crash" || kind == "exit") {
    if (!over_) thread_at_fault_ = message.thread;
    give_up(kind, message.field(1));
  } else if (kind == "unsupported" || kind == "expectation") {
    give_up(kind, message.field(1));
  } else {
    violate(kind, message.field(1));
  }
}

void Session::take_callback_end(const Message& message) {
  if (open_calls_.empty() || over_) return;
  const OpenCall call = open_calls_.back();
  open_calls_.pop_back();
  const double ms = std::max(to_ms(Clock::duration(message.value) - call.frozen_for), 0.0);
  double& longest = outcome_.longest_ui_ms[call.name];
  longest = std::max(longest, ms);
  if (call.name != "looper") outcome_.callbacks.push_back({call.name, step_.line, ms});
  if (ms >= to_ms(options_.scaled(anr_limit))) {
    give_up("anr", fmt::format("{} held the UI thread for {:.1f} s", call.name, ms / 1000));
  }
}

void Session::take_frame(const Message& message) {
  ++outcome_.frames;
  pictured_.insert(static_cast<int>(message.value));
  if (last_frame_) frame_gaps_ms_.push_back(to_ms(message.time - *last_frame_));
  last_frame_ = message.time;
  if (message.time < tally_.from || message.time > tally_.until) return;
  if (tally_.activity && *tally_.activity != message.value) return;
  ++tally_.frames;
  if (message.kind == MessageKind::BlackFrame) ++tally_.black_frames;
}

void Session::take_sound(const Message& message) {
  if (message.time >= tally_.from && message.time <= tally_.until) tally_.sound = true;
  if (background_since_ && !frozen_ &&
      message.time > *background_since_ + options_.scaled(background_grace)) {
    violate("sound_in_background",
            fmt::format("sound was played {:.0f} ms after the last activity had stopped",
                        to_ms(message.time - *background_since_)));
  }
}

void Session::take_part_on(const Message& message) {
  if (message.time >= tally_.from && message.time <= tally_.until) {
    tally_.parts_on[message.field(0)] = message.field(1);
  }
  if (paused_since_ && !frozen_ &&
      message.time > *paused_since_ + options_.scaled(background_grace)) {
    violate(message.field(0), fmt::format("{} {:.0f} ms after the last activity had paused",
                                          message.field(1), to_ms(message.time - *paused_since_)));
  }
}

void Session::take_end(int status) {
  ended_ = true;
  if (!sanitizer_summary_.empty()) {
    give_up("crash", sanitizer_summary_);
  } else if (WIFSIGNALED(status)) {
    give_up("crash", fmt::format("the process died of signal {} ({})", WTERMSIG(status),
                                 strsignal(WTERMSIG(status))));
  } else {
    give_up("exit", fmt::format("the process exited with status {}", WEXITSTATUS(status)));
  }
}

// Adds the innermost call that lies in the game itself to the violation.
void Session::name_place_in_game(const Message& stack) {
  ++stacks_;
  if (stack.thread != thread_at_fault_ || outcome_.violations.empty()) return;
  const std::string library = std::filesystem::path(options_.game).filename().string() + "+";
  for (std::string_view calls = stack.field(1); !calls.empty();) {
    const std::string_view call = take_line(calls);
    if (!call.starts_with(library)) continue;
    outcome_.violations.back().message += ", in " + std::string(call);
    return;
  }
}

}  // namespace reprise::sim
