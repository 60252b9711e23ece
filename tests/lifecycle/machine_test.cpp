#include "lifecycle/machine.h"

#include <gtest/gtest.h>

namespace reprise::lifecycle {
namespace {

using enum Event;

struct Step {
  Step(Event happened, ActivityId to = 1) : event(happened), activity(to) {}
  Event event;
  ActivityId activity;
};
using Steps = std::vector<Step>;

Machine after(const Steps& steps, Machine machine = {}) {
  for (const Step& step : steps) machine = transition(machine, step.event, step.activity).next;
  return machine;
}

const Machine kGame = after(
    {ActivityCreated, ActivityStarted, ActivityResumed, WindowCreated, FocusGained, StartFinished});
const Machine kView = after({FirstSurfaceAttached, Activate, StartFinished});

TEST(MachineTest, DecidesWhetherTheGameRuns) {
  const struct {
    const char* name;
    const Machine& from;
    Steps steps;
    State expected;
  } rows[] = {
      {"split screen takes only the focus", kGame, {FocusLost}, State::Active},
      {"resumed behind the lock screen",
       kGame,
       {ActivityPaused, FocusLost, ActivityResumed},
       State::Inactive},
      {"unlocked", kGame, {ActivityPaused, FocusLost, ActivityResumed, FocusGained}, State::Active},
      {"the setting overrides focus",
       kGame,
       {FocusIgnored, ActivityPaused, FocusLost, ActivityResumed},
       State::Active},
      {"Java knows of multi-window",
       kGame,
       {ActivityPaused, FocusLost, VisibleWithoutFocus, ActivityResumed},
       State::Active},
      {"the window goes before pause", kGame, {WindowDestroyed}, State::Inactive},
      {"a new window without focus",
       kGame,
       {FocusLost, WindowDestroyed, WindowCreated},
       State::Active},
      {"stop without pause", kGame, {ActivityStopped}, State::Inactive},
      {"recreation",
       kGame,
       {ActivityPaused, ActivityStopped, ActivitySaved, ActivityDestroyed, StopFinished},
       State::Inactive},
      {"saved before pause",
       kGame,
       {ActivitySaved, ActivityPaused, ActivityStopped, ActivityDestroyed, StopFinished},
       State::Inactive},
      {"finishing",
       kGame,
       {ActivityPaused, ActivityStopped, ActivityDestroyed, StopFinished},
       State::Dormant},
      {"an old save is no promise",
       kGame,
       {ActivityStopped, ActivitySaved, ActivityResumed, ActivityDestroyed, StopFinished},
       State::Dormant},
      {"the game finishes a saved activity",
       kGame,
       {ActivityStopped, ActivitySaved, Finishing, ActivityDestroyed, StopFinished},
       State::Dormant},
      {"Android finishes a saved activity",
       kGame,
       {ActivityStopped, ActivitySaved, ActivityFinishing, ActivityDestroyed, StopFinished},
       State::Dormant},
      {"a relaunch without a save",
       kGame,
       {ActivityStopped, ActivityRelaunching, ActivityDestroyed, StopFinished},
       State::Inactive},
      {"the old activity ends late",
       kGame,
       {ActivityPaused,
        {ActivityCreated, 2},
        {ActivityResumed, 2},
        {WindowCreated, 2},
        {FocusGained, 2},
        FocusLost,
        WindowDestroyed,
        ActivityStopped,
        ActivityDestroyed},
       State::Active},
      {"the other of two resumed takes over",
       kGame,
       {{ActivityCreated, 2}, {ActivityResumed, 2}, {ActivityPaused, 2}},
       State::Active},
      {"views ignore focus", kView, {HostFocusLost, Pause, Resume}, State::Active},
      {"preload", kView, {LastSurfaceDetached}, State::Inactive},
      {"reenter ends a pause",
       kView,
       {Pause, Quit, StopFinished, Reenter, StartFinished},
       State::Active},
      {"reenter while stopping",
       kView,
       {Quit, Reenter, StopFinished, StartFinished},
       State::Active},
      {"pause while starting",
       kView,
       {Quit, StopFinished, Reenter, Pause, StartFinished},
       State::Inactive},
      {"a failure quits", kView, {Failed, StopFinished}, State::Dormant},
      {"destroy drops a reenter", kView, {Quit, Reenter, Destroy, StopFinished}, State::Destroyed},
  };
  for (const auto& row : rows) {
    EXPECT_EQ(after(row.steps, row.from).state(), row.expected) << row.name;
  }
}

TEST(MachineTest, OrdersItsEffects) {
  using E = Effect;
  const struct {
    const char* name;
    Machine from;
    Event event;
    std::vector<Effect> effects;
  } rows[] = {
      {"frames stop before the window goes",
       kGame,
       WindowDestroyed,
       {E::CloseInput, E::Suspend, E::ForbidDrawing, E::RevokeWindow, E::ReportInactive}},
      {"a paused activity draws once",
       after({ActivityPaused, WindowDestroyed}, kGame),
       WindowCreated,
       {E::GrantWindow, E::AllowDrawing, E::DrawOnce}},
      {"a stopped one does not", after({ActivityStopped}, kGame), RedrawNeeded, {}},
      {"a repeated resume changes nothing", kGame, ActivityResumed, {}},
      {"the game is suspended before it quits",
       kView,
       Quit,
       {E::CloseInput, E::Suspend, E::ForbidDrawing, E::TellUnfocused, E::Stop}},
      {"a reenter that was quit still starts",
       after({Quit, Reenter, Quit}, kView),
       StopFinished,
       {E::ReportDormant, E::Start, E::Stop}},
  };
  for (const auto& row : rows) {
    EXPECT_EQ(transition(row.from, row.event, 1).effects, row.effects) << row.name;
  }
}

TEST(MachineTest, RefusesCallsThatAreOutOfPlace) {
  const struct {
    Machine from;
    std::vector<Event> legal;
  } rows[] = {
      {{}, {Activate, Destroy}},
      {after({Activate}), {Pause, Quit, Destroy}},
      {kView, {Pause, Quit, Destroy}},
      {after({Pause}, kView), {Resume, Quit, Destroy}},
      {after({Quit}, kView), {Reenter, Destroy}},
      {after({Quit, StopFinished}, kView), {Reenter, Destroy}},
      {after({Destroy}, kView), {}},
  };
  for (const auto& row : rows) {
    std::vector<Event> accepted;
    for (const Event event : {Activate, Pause, Resume, Quit, Reenter, Destroy}) {
      if (transition(row.from, event).refusal == nullptr) accepted.push_back(event);
    }
    EXPECT_EQ(accepted, row.legal) << "row " << &row - rows;
  }
}

}  // namespace
}  // namespace reprise::lifecycle
