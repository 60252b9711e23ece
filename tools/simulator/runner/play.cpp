#include "simulator/runner/play.h"

#include <fmt/core.h>

#include <cstdlib>
#include <filesystem>
#include <map>

#include "simulator/link/files.h"
#include "simulator/runner/png.h"
#include "simulator/runner/session.h"
#include "simulator/scenario/phone.h"
#include "simulator/scenario/syntax.h"
#include "simulator/scenario/text.h"

namespace reprise::sim {
namespace {

using namespace std::chrono_literals;

// Marks the last step that each instance of an activity is sent. Until then the scenario says how
// the activity ends; from then on Android does, if it finishes.
std::vector<bool> last_steps_of_activities(const std::vector<Step>& steps) {
  std::vector<bool> is_last(steps.size());
  std::map<int, std::size_t> latest;
  int addressed = 1;
  for (std::size_t i = 0; i < steps.size(); ++i) {
    const Step& step = steps[i];
    if (step.name == "activity") addressed = step.number(0);
    if (step.name == "kill") latest.clear();
    if (step.name != "create" && (!needs_activity(step) || step.name.starts_with("expect")))
      continue;
    if (step.name != "create" && latest.contains(addressed)) is_last[latest[addressed]] = false;
    is_last[latest[addressed] = i] = true;
  }
  return is_last;
}

// Plays each step itself, or hands it to the game's UI thread.
class Director {
 public:
  Director(Session& session, const Scenario& scenario, const Options& options)
      : session_(session), scenario_(scenario), options_(options) {}

  void play() {
    const std::vector<Step>& steps = scenario_.steps;
    const std::vector<bool> is_last = last_steps_of_activities(steps);
    bool together = false;
    for (std::size_t i = 0; i < steps.size() && !session_.is_over(); ++i) {
      session_.begin_step(steps[i]);
      play(steps[i]);
      together = together || steps[i].name == "together";
      if (together && (i + 1 == steps.size() || !steps[i + 1].is_input_event())) {
        together = false;
        send({step_end_together});
      }
      if (is_last[i]) send({step_leave_to_finish});
      session_.end_step();
    }
  }

 private:
  void play(const Step& step) {
    if (step.name == "init_window") session_.forget_picture(phone_.addressed());
    const bool was_in_background = phone_.in_background();
    phone_.apply(step);
    if (!phone_.in_background()) session_.set_in_background(false);
    const bool paused = !phone_.any(&ActivityState::resumed);
    if (!paused) session_.set_paused(false);
    if (!play_from_outside(step)) hand_over(step);
    session_.set_paused(paused);
    // The clock starts once the game has had the callback that sent it there.
    if (!was_in_background && phone_.in_background()) session_.set_in_background(true);
  }

  bool play_from_outside(const Step& step) {
    const std::string& name = step.name;
    if (name == "wait") {
      session_.wait(milliseconds_in(step));
    } else if (name == "freeze" && session_.has_process()) {
      session_.freeze(milliseconds_in(step));
    } else if (name == "freeze") {
      session_.skip("no process is running");
    } else if (name == "kill") {
      session_.end_process();
    } else if (name == "frames") {
      await_frames(step.number(0));
    } else if (name == "screenshot") {
      take_screenshot(step);
    } else if (name == "expect running") {
      expect_running();
    } else if (name == "expect suspended" || name == "expect silence") {
      expect_quiet(name == "expect suspended");
    } else if (name == "expect idle") {
      expect_idle();
    } else if (name == "expect sound") {
      const Tally& tally = session_.start_tally({});
      if (!within_patience([&] { return tally.sound; })) fail_to_wait("no sound was played");
    } else if (name == "expect log") {
      if (!within_patience([&] { return session_.journal().take(step.arguments[0]); })) {
        fail_to_wait("no such line was logged");
      }
    } else if (name == "expect no_log") {
      session_.wait(0s);
      if (session_.journal().holds(step.arguments[0])) {
        session_.violate("expectation", "such a line was logged");
      }
    } else {
      return name == "activity";
    }
    return true;
  }

  void hand_over(const Step& step) {
    if (!session_.has_process()) {
      session_.start_process();
      for (const auto& [name, setting] : settings_) send(setting);
    }
    if (step.name == "refresh_rate" || step.name == "keyguard" || step.name == "multi_window" ||
        step.name == "locale" || step.name == "thermal_status") {
      settings_[step.name] = step;
    }
    if (step.name == "grant" || step.name == "revoke" || step.name == "phone_lacks") {
      settings_["has " + step.arguments[0]] = step;
    }
    send(step);
  }

  void send(const Step& step) {
    if (session_.has_process() && !session_.is_over()) session_.send(phone_.addressed(), step);
  }

  // A game that draws on demand owes no frames, so once its window has a picture it is asked for
  // them. A Reprise game must also say that it is active: a suspended one answers such requests
  // too.
  bool await_drawing(const std::function<bool()>& holds) {
    const Clock::time_point deadline = Clock::now() + options_.scaled(10s);
    while (!session_.wait_for(options_.scaled(200ms), holds)) {
      if (session_.is_over() || Clock::now() >= deadline) return false;
      if (!session_.may_be_at_rest() || !phone_.activity().has_window ||
          !session_.has_picture(phone_.addressed())) {
        continue;
      }
      session_.journal().note("the game draws on demand, so it is asked for a frame");
      send({"redraw_needed"});
    }
    return true;
  }

  Clock::duration milliseconds_in(const Step& step) const {
    return options_.scaled(std::chrono::milliseconds(step.number(0)));
  }

  bool within_patience(const std::function<bool()>& holds) {
    return session_.wait_for(options_.scaled(10s), holds);
  }

  void fail_to_wait(const std::string& what) {
    session_.give_up("expectation",
                     fmt::format("{} within {:g} s", what, 10 * options_.time_scale));
  }

  void await_frames(int wanted) {
    const Tally& tally = session_.start_tally({});
    while (tally.frames < wanted) {
      const int seen = tally.frames;
      if (!await_drawing([&] { return tally.frames > seen; })) {
        return fail_to_wait(fmt::format("frame {} of {} did not come", seen + 1, wanted));
      }
    }
  }

  void expect_running() {
    Tally wanted;
    // Drawing into another activity's window does not make this one run.
    if (phone_.activity().resumed && phone_.activity().has_window) {
      wanted.activity = phone_.addressed();
    }
    const Tally& tally = session_.start_tally(wanted);
    if (await_drawing([&] { return tally.frames >= 3 && tally.black_frames < tally.frames; }))
      return;
    fail_to_wait(tally.frames >= 3
                     ? fmt::format("only black frames came, {} of them,", tally.frames)
                     : fmt::format("{} of 3 frames came", tally.frames));
  }

  void expect_quiet(bool frames_too) {
    const Clock::time_point now = Clock::now();
    const Tally& tally =
        session_.start_tally({now + options_.scaled(250ms), now + options_.scaled(450ms)});
    session_.wait(tally.until - now);
    if (tally.sound) {
      const bool in_background = frames_too || !phone_.any(&ActivityState::resumed);
      session_.violate(in_background ? "sound_in_background" : "expectation",
                       "sound was still being played");
    }
    for (const auto& [kind, message] : tally.parts_on) {
      if (frames_too) session_.violate(kind, message);
    }
    if (frames_too && tally.frames > 1) {
      session_.violate("expectation", fmt::format("{} frames were drawn in {:g} ms", tally.frames,
                                                  200 * options_.time_scale));
    }
  }

  void expect_idle() {
    constexpr int looks_a_second = 10;
    int quiet_looks = 0;
    for (int look = 0; look < 10 * looks_a_second && !session_.is_over(); ++look) {
      const Clock::duration before = session_.processor_time();
      session_.wait(options_.scaled(1s) / looks_a_second);
      quiet_looks = session_.processor_time() == before ? quiet_looks + 1 : 0;
      if (quiet_looks == looks_a_second) return;
    }
    fail_to_wait(fmt::format("the game's threads did not all sleep for {:g} s at a stretch",
                             options_.time_scale));
  }

  void take_screenshot(const Step& step) {
    Image frame = session_.capture();
    if (frame.rgba.empty()) return session_.violate("expectation", "no frame has been drawn yet");
    if (const auto written = write_png(step.arguments[0], std::move(frame)); !written) {
      session_.refuse(error_at(scenario_.path, step.line, written.error().message));
    }
  }

  Session& session_;
  const Scenario& scenario_;
  const Options& options_;
  Phone phone_;
  std::map<std::string, Step> settings_;  // The phone's own, which outlast a process.
};

Result<Outcome> play_in(const std::string& folder, const Scenario& scenario, const Options& options,
                        Observers observers) {
  Descriptor screen_file(Screen::make_shared_file());
  if (!screen_file) return system_failure("cannot make the screen's memory");
  Session session(scenario, options, observers, folder, std::move(screen_file));
  Director(session, scenario, options).play();
  return session.finish();
}

}  // namespace

Result<Outcome> play(const Scenario& scenario, const Options& options, Observers observers) {
  std::error_code error;
  std::string folder = std::filesystem::temp_directory_path(error) / "reprise-sim-XXXXXX";
  if (error) return Error{ErrorCode::Io, "no folder for temporary files: " + error.message()};
  if (mkdtemp(folder.data()) == nullptr) return system_failure(folder);
  auto outcome = play_in(folder, scenario, options, observers);
  std::filesystem::remove_all(folder, error);
  return outcome;
}

}  // namespace reprise::sim
