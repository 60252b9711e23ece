#pragma once

#include <functional>
#include <map>
#include <optional>
#include <set>

#include "simulator/link/screen.h"
#include "simulator/runner/game_process.h"
#include "simulator/runner/journal.h"
#include "simulator/runner/play.h"

namespace reprise::sim {

// Counts what the game shows and plays in a stretch of time.
struct Tally {
  Clock::time_point from = Clock::now();
  Clock::time_point until = Clock::time_point::max();
  std::optional<int> activity;  // Whose frames count; otherwise anyone's.

  int frames = 0;
  int black_frames = 0;  // Among those.
  bool sound = false;
  std::map<std::string, std::string> parts_on;  // As MessageKind::PartOn has them.
};

// Runs a game's processes for one scenario, and keeps the rules that hold at every moment: no ANR,
// crash or exit, and no sound, sensor or vibration in the background. Thread: one.
class Session {
 public:
  // `folder` lasts as long as the scenario.
  Session(const Scenario& scenario, const Options& options, Observers observers, std::string folder,
          Descriptor screen_file);

  // Violations are laid at this step's door from now on.
  void begin_step(const Step& step);
  void end_step();
  // The scenario cannot go on.
  bool is_over() const { return over_; }
  Result<Outcome> finish();

  bool has_process() const { return process_ != nullptr; }
  // What the process has used so far; zero without one.
  Clock::duration processor_time() const {
    return process_ ? process_->processor_time() : Clock::duration();
  }
  void start_process();
  void end_process();
  // Has the UI thread play the step, and waits for it.
  void send(int activity, const Step& step);
  void freeze(Clock::duration duration);
  void set_in_background(bool in_background);
  void set_paused(bool paused);  // No activity is resumed.

  // Takes in what the game does until `holds`. False after `limit`, or once the scenario is over.
  bool wait_for(Clock::duration limit, const std::function<bool()>& holds);
  void wait(Clock::duration duration);
  // Starts afresh; the result keeps counting.
  const Tally& start_tally(const Tally& tally) { return tally_ = tally; }
  // Whether a game that draws on demand may be running, though no frame comes.
  bool may_be_at_rest() const { return options_.on_demand || (says_on_demand_ && says_active_); }
  // Whether that activity's window has shown a frame. Call the second when it gets a new one.
  bool has_picture(int activity) const { return pictured_.contains(activity); }
  void forget_picture(int activity) { pictured_.erase(activity); }
  Journal& journal() { return journal_; }
  Image capture() { return screen_.capture(); }

  void violate(const std::string& kind, const std::string& message);
  // A violation after which the scenario stops.
  void give_up(const std::string& kind, const std::string& message);
  void skip(const std::string& reason);
  void refuse(Error error);

 private:
  struct OpenCall {
    std::string name;
    Clock::time_point start;
    Clock::duration frozen_for{};
  };

  void await_done(Clock::duration limit, const std::string& what);
  void take(const Message& message);
  void take_log(const std::string& tag, const std::string& text);
  void take_violation(const Message& message);
  void take_callback_end(const Message& message);
  void take_frame(const Message& message);
  void take_sound(const Message& message);
  void take_part_on(const Message& message);
  void take_end(int status);
  Clock::time_point anr_deadline() const;
  void report_anr(const std::string& message);
  void name_place_in_game(const Message& stack);

  const Options& options_;
  const std::string folder_;
  const Descriptor screen_file_;
  Screen screen_;
  Journal journal_;
  Outcome outcome_;
  std::optional<Error> refusal_;
  const Clock::time_point start_ = Clock::now();

  Step step_;
  bool over_ = false;
  std::unique_ptr<GameProcess> process_;
  int processes_ = 0;
  bool done_ = false;
  bool frozen_ = false;
  bool ended_ = false;
  std::vector<OpenCall> open_calls_;
  int stacks_ = 0;
  int thread_at_fault_ = 0;  // Of a crash, an exit or an ANR.
  std::string sanitizer_summary_;

  // From a Reprise game's log.
  bool says_on_demand_ = false;
  bool says_active_ = false;

  Tally tally_;
  std::set<int> pictured_;
  std::optional<Clock::time_point> background_since_;
  std::optional<Clock::time_point> paused_since_;
  std::optional<Clock::time_point> last_frame_;
  std::vector<double> frame_gaps_ms_;
};

}  // namespace reprise::sim
