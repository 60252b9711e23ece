#pragma once

#include <algorithm>
#include <map>
#include <set>

#include "simulator/scenario/step.h"

namespace reprise::sim {

struct ActivityState {
  bool exists = false;
  bool started = false;
  bool resumed = false;
  bool focused = false;
  bool has_window = false;
  bool window_abandoned = false;
  bool ever_resumed = false;
  bool saved = false;   // Since it was last started or resumed.
  bool doomed = false;  // It is finishing, or about to be relaunched.
  bool finishing = false;
  std::set<int> fingers;
  std::set<std::string> keys;

  bool in_front() const { return resumed && focused && has_window && !window_abandoned; }
};

// Where the steps so far have left Android, whatever the game made of them.
class Phone {
 public:
  void apply(const Step& step);
  // Whether Android could send it now or, for an expectation, whether every game should meet it.
  bool allows(const Step& step) const;

  int addressed() const { return addressed_; }
  // The addressed one.
  const ActivityState& activity() const;
  const std::map<int, ActivityState>& activities() const { return activities_; }
  bool in_background() const {
    return !any(&ActivityState::started) && !any(&ActivityState::resumed);
  }
  bool any(bool ActivityState::* flag) const { return count(flag) > 0; }

 private:
  int count(bool ActivityState::* flag) const;
  bool may_resume_another() const { return multi_resume_ || !any(&ActivityState::resumed); }
  bool allows_callback(const std::string& name) const;
  bool allows_input(const Step& step) const;

  std::map<int, ActivityState> activities_;  // Those that exist.
  int addressed_ = 1;
  int last_destroyed_ = 0;
  bool window_can_be_kept_ = false;  // That one's, which had focus if the next is true.
  bool kept_focus_ = false;
  bool multi_resume_ = false;  // Split screen, from API 29.
  bool has_process_ = false;
  bool has_audio_focus_ = true;
};

}  // namespace reprise::sim
