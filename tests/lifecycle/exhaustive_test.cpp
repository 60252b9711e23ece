// Walks every reachable state of the machine under every event, with two activities and the
// embedding calls, and judges it by its effects alone.
#include <gtest/gtest.h>

#include <algorithm>
#include <string>
#include <unordered_map>

#include "lifecycle/machine.h"

namespace reprise::lifecycle {
namespace {

// What the platform has said, kept apart from the machine's own account of it.
struct Platform {
  struct Instance {
    bool alive = false, started = false, resumed = false, window = false;
  } activities[3];
  bool surface = false;
  bool paused = false;

  void hear(Event event, ActivityId id) {
    Instance& it = activities[id];
    if (event == Event::Destroy) *this = {};
    if (event == Event::FirstSurfaceAttached) surface = true;
    if (event == Event::LastSurfaceDetached) surface = false;
    if (event == Event::Pause) paused = true;
    if (event == Event::Resume) paused = false;
    if (event == Event::ActivityCreated) it.alive = true;
    if (!it.alive) return;
    if (event == Event::ActivityStarted) it.started = true;
    if (event == Event::ActivityResumed) it.started = it.resumed = true;
    if (event == Event::ActivityPaused) it.resumed = false;
    if (event == Event::ActivityStopped) it.started = it.resumed = false;
    if (event == Event::WindowCreated) it.window = true;
    if (event == Event::WindowDestroyed) it.window = false;
    if (event == Event::ActivityDestroyed) it = {};
  }
  bool has_activity() const { return activities[1].alive || activities[2].alive; }
};

// What an engine that performs the effects is doing.
struct Engine {
  bool started = false, stopping = false, terminated = false;
  bool running = false, drawing = false, input = false, focused = false;
  ActivityId window = 0;

  // False if the effect repeats itself, or comes when it cannot be performed.
  bool perform(Effect effect, ActivityId offered) {
    const auto set = [](bool& flag, bool value) { return std::exchange(flag, value) != value; };
    const bool live = started && !stopping;
    if (terminated) return false;
    switch (effect) {
      case Effect::Start:
        return set(started, true);
      case Effect::Stop:
        return live && !running && !drawing && !input && set(stopping, true);
      case Effect::Terminate:
        return !started && window == 0 && set(terminated, true);
      case Effect::Resume:
        return live && drawing && set(running, true);
      case Effect::Suspend:
        return live && !input && set(running, false);
      case Effect::AllowDrawing:
        return live && set(drawing, true);
      case Effect::ForbidDrawing:
        return !running && set(drawing, false);
      case Effect::DrawOnce:
        return drawing;
      case Effect::OpenInput:
        return live && set(input, true);
      case Effect::CloseInput:
        return set(input, false);
      case Effect::TellFocused:
        return live && set(focused, true);
      case Effect::TellUnfocused:
        return live && set(focused, false);
      case Effect::GrantWindow:
        return offered != 0 && std::exchange(window, offered) == 0;
      case Effect::RevokeWindow:
        return std::exchange(window, 0) != 0;
      case Effect::ReportActive:
        return running;
      case Effect::ReportInactive:
        return live && !running;
      case Effect::ReportDormant:
        return !started;
    }
    return false;
  }
};

struct World {
  Machine machine;
  Platform platform;
  Engine engine;
};

std::uint64_t key_of(const World& world) {
  std::uint64_t key = 0;
  const auto add = [&](auto... flags) { ((key = key << 1U | (flags ? 1U : 0U)), ...); };
  const Machine& m = world.machine;
  for (const Activity& a : m.activities) {
    add(true, a.id == 1, a.started, a.resumed, a.has_window, a.focused, a.visible_without_focus,
        a.seen, a.comes_back);
  }
  add(m.wanted, m.start_owed, m.doomed, m.finishing, m.host_paused, m.host_focused, m.has_surface,
      m.focus_ignored, world.platform.surface, world.platform.paused);
  for (const auto& it : world.platform.activities) add(it.alive, it.started, it.resumed, it.window);
  const Engine& e = world.engine;
  add(e.started, e.stopping, e.terminated, e.running, e.drawing, e.input, e.focused, e.window == 1,
      e.window == 2);
  return key * 8 + static_cast<unsigned>(m.phase);
}

// Applies one event, and returns the promise that it broke, if any.
const char* advance(World& world, Event event, ActivityId id) {
  Transition result = transition(world.machine, event, id);
  if (result.refusal != nullptr) {
    return result.next == world.machine && result.effects.empty() ? nullptr
                                                                  : "a refusal changed something";
  }
  Platform& platform = world.platform;
  Engine& engine = world.engine;
  const Engine before = engine;
  world.machine = std::move(result.next);
  platform.hear(event, id);
  if (!world.machine.wanted) platform.paused = false;
  if (event == Event::StopFinished && engine.stopping) engine.started = engine.stopping = false;
  for (const Effect effect : result.effects) {
    if (!engine.perform(effect, world.machine.window())) return "an effect is out of place";
  }
  const auto did = [&](Effect effect) {
    return std::find(result.effects.begin(), result.effects.end(), effect) != result.effects.end();
  };

  const Platform::Instance& shown = platform.activities[engine.window];
  const bool embedded = !platform.has_activity() && platform.surface;
  if (engine.window != 0 && !shown.window) return "it kept a window that is gone";
  if (engine.drawing && !embedded && !shown.started) return "it draws without a visible window";
  if (engine.running && (platform.paused || !(embedded || shown.resumed))) {
    return "it runs and sounds in the background";
  }
  if (engine.running && !engine.input) return "it runs deaf to input";
  if (engine.running != (world.machine.state() == State::Active)) return "its state is untrue";
  if (engine.running != before.running && !engine.stopping &&
      !did(engine.running ? Effect::ReportActive : Effect::ReportInactive)) {
    return "the host was not told";
  }
  if (engine.drawing && (did(Effect::GrantWindow) || !before.drawing) && !did(Effect::DrawOnce)) {
    return "a new window stays black";
  }
  if (engine.drawing && event == Event::RedrawNeeded && id == engine.window &&
      !did(Effect::DrawOnce)) {
    return "a request to redraw is ignored";
  }
  if (did(Effect::Stop) && event == Event::ActivityDestroyed && platform.has_activity()) {
    return "it quit under a live activity";
  }
  if (world.machine.wanted && !engine.started) return "it is wanted and not starting";
  return nullptr;
}

// Whether what a user would do next brings the engine to Active, or Destroy to its end.
bool has_way_on(World world) {
  const auto send = [&](std::initializer_list<Event> events, ActivityId id) {
    for (const Event event : events) world.machine = transition(world.machine, event, id).next;
  };
  if (world.machine.doomed) {
    send({Event::StopFinished}, 0);
    return world.machine.state() == State::Destroyed;
  }
  send({Event::Activate, Event::Reenter, Event::Resume}, 0);
  if (const Activity* owner = world.machine.owner()) {
    send({Event::ActivityResumed, Event::WindowCreated, Event::FocusGained}, owner->id);
  } else {
    send({Event::FirstSurfaceAttached}, 0);
  }
  send({Event::StopFinished, Event::StartFinished}, 0);
  return world.machine.state() == State::Active;
}

TEST(ExhaustiveLifecycleTest, EveryOrderOfEventsKeepsThePromises) {
  struct Origin {
    std::uint64_t from;
    Event event;
    ActivityId id;
  };
  const std::uint64_t first = key_of({});
  std::unordered_map<std::uint64_t, Origin> origins = {{first, {}}};
  const auto path_to = [&](Origin last) {
    std::string path;
    for (;; last = origins.at(last.from)) {
      path.insert(0, std::string(name_of(last.event)) + " " + std::to_string(last.id) + "\n");
      if (last.from == first) return path;
    }
  };

  // Breadth first, so that a failure shows the shortest order of events.
  std::vector<World> frontier(1);
  while (!frontier.empty()) {
    for (const World& world : std::exchange(frontier, {})) {
      const std::uint64_t from = key_of(world);
      for (int index = 0; index < kEventCount; ++index) {
        const auto event = static_cast<Event>(index);
        for (const ActivityId id : {0U, 1U, 2U}) {
          if (concerns_activity(event) == (id == 0)) continue;
          World next = world;
          const char* broken = advance(next, event, id);
          ASSERT_EQ(broken, nullptr) << path_to({from, event, id});
          const std::uint64_t key = key_of(next);
          if (key == from || !origins.try_emplace(key, Origin{from, event, id}).second) continue;
          ASSERT_TRUE(has_way_on(next)) << path_to({from, event, id});
          frontier.push_back(std::move(next));
        }
      }
    }
  }
  std::printf("%zu states\n", origins.size());
  EXPECT_GT(origins.size(), 100'000U);
}

}  // namespace
}  // namespace reprise::lifecycle
