#pragma once

#include <atomic>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <thread>
#include <vector>

#include "audio/device/audio_focus.h"
#include "base/memory_reserve.h"
#include "host/host.h"
#include "lifecycle/machine.h"
#include "runtime/game_engine.h"
#include "runtime/stall_watch.h"
#include "runtime/view_table.h"
#include "session/memory_figures.h"
#include "session/session_delegate.h"

namespace reprise {

// One engine, as a host drives it: all that outlives a quit. It feeds the lifecycle machine and
// performs its effects. The machine moves inside the caller's own call, so a refusal is known at
// once; starting, joining and the host's callbacks are the Event role's.
// Thread: any, also from inside a callback. Calls return at once unless they say otherwise. The
// parts' own locks may be taken under the machine's, never the other way round.
// After Event::Destroy every call that can fail returns WrongState, and the others do nothing.
class Runtime final : SessionDelegate, GameEngine::Delegate {
 public:
  // Destroys, and waits until no engine thread is left; see abandon.
  struct Destroyer {
    void operator()(Runtime* runtime) const noexcept;
  };
  using Owner = std::unique_ptr<Runtime, Destroyer>;
  // With `manual`, the engine has no thread of its own and every role runs inside step.
  static Owner create(Host host, bool manual = false);
  // Destroys without waiting, as the Destroyer also does on one of the engine's own threads.
  // EngineListener::state_changed(Destroyed) is the last callback.
  void abandon() noexcept;

  // An embedding call, or an activity's callback that has no function of its own below.
  Result<> send(lifecycle::Event event, lifecycle::ActivityId activity = 0);
  // The last state that was fully reached.
  lifecycle::State state() const { return state_; }
  // Manual layout only: handles what is pending and, if Active, ticks by `seconds` and draws.
  // With no time given, it does not tick.
  Result<> step(std::optional<float> seconds);

  // Activities share the main view. A live game ignores `saved_state`.
  void activity_created(lifecycle::ActivityId activity, std::string saved_state);
  void window_created(lifecycle::ActivityId activity, std::shared_ptr<rhi::Window> window);
  // Waits at most 400 ms for the surface's release, and never for game code.
  void window_destroyed(lifecycle::ActivityId activity);
  // Waits at most 100 ms for a frame.
  void redraw_needed(lifecycle::ActivityId activity);
  // Waits at most 100 ms for a fresh snapshot, and then returns the last one.
  std::string save_state(lifecycle::ActivityId activity);
  // Size and input count only while that activity owns the engine.
  void activity_resized(lifecycle::ActivityId activity, Size size, const Display& display);
  void activity_input(lifecycle::ActivityId activity, const Input& input);
  void activity_input(lifecycle::ActivityId activity, const Mouse& mouse);

  // For what does not move the machine. The calls below are for the rest.
  ViewTable& views() { return views_; }
  Result<> remove_view(ViewId view);  // Detaches first.
  // WrongState if the view has a window already.
  Result<> attach(ViewId view, std::shared_ptr<rhi::Window> window);
  Result<> detach(ViewId view);  // Waits as window_destroyed does.
  // Does not wait. `released` follows on the Event role, once the window is no longer in use.
  Result<> detach(ViewId view, std::function<void()> released);
  // A hidden view keeps its window and its model, but neither animates nor draws, and does not keep
  // the engine Active.
  Result<> set_visible(ViewId view, bool visible);
  // Copies the history and the text. Dropped while the game is in the background.
  Result<> input(ViewId view, const Input& input);
  Result<> input(ViewId view, const Mouse& mouse);
  // InputServices::gamepads has another answer. A suspended game hears of it when it resumes.
  void gamepads_changed();
  // As ViewTable::open_model. A zero request takes a new id.
  Result<> open_model(ViewId view, std::optional<ModelSource> source, RequestId request = 0);

  // From Activate or Reenter until Quit these are accepted, and each then reaches the Game role
  // once and in order, after App::start and before App::quit. At other times: WrongState.
  Result<> send_message(std::string text, Addressee to = {});
  // If the task is accepted, `then` follows on the Event role, also if a failed start drops it.
  Result<> post_to_game(std::function<void(App&, Engine&)> task, std::function<void()> then = {});
  // As View::capture, but `done` runs on the Event role; a quit gives it Cancelled, and so does
  // another model's taking the place of the one asked for. `request` gets the one that it shows.
  Result<> capture(ViewId view, Size size, std::function<void(Result<Image>)> done,
                   std::shared_ptr<RequestId> request = nullptr);
  // Tells the game, and reloads the models and environments whose files differ. Before a start
  // there is nothing to do.
  void files_changed(std::vector<std::string> paths);
  // Whether there is room for another request. The calls here ask for themselves.
  Result<> admit();

  void post_to_event(std::function<void()> task) noexcept { events_.post(std::move(task)); }
  // Posts its task to the Event role when its last owner lets go, wherever that is and under
  // whatever lock. If the engine has gone by then, the task is only destroyed.
  struct Deferred {
    ~Deferred();
    std::weak_ptr<Runtime> runtime;
    std::function<void()> task;
  };
  std::shared_ptr<Deferred> defer();

  // While it is set, the game's Engine::send_message fails as Full.
  void refuse_messages(bool refuse) { engine_.refuse_messages(refuse); }
  void trim_memory(int level);  // Android's levels; low memory is 80.
  void set_audio_focus(AudioFocus focus);
  MemoryFigures memory();

 private:
  class StepScope;
  // What the machine does not keep of an activity.
  struct ActivityParts {
    std::shared_ptr<rhi::Window> window;
    Display display;
  };
  // Runs under the lock, just before an event that is not refused moves the machine.
  using Before = std::function<void()>;

  Runtime(Host host, bool manual);

  void settings_read(const Settings& settings) override;
  void started() noexcept override { notify(lifecycle::Event::StartFinished); }
  void reached(lifecycle::State state, std::uint64_t ticket) noexcept override;
  void request_vsync() noexcept override { events_.request_vsync(); }
  bool may_capture() const noexcept override;
  void report(const Error& error) noexcept override;
  void fail(const Error& error) noexcept override;
  Result<> post_for_game(Role role, std::function<void()> task) override;
  void quit_for_game() override;

  Result<> dispatch(lifecycle::Event event, lifecycle::ActivityId activity, const Before& before,
                    std::string_view detail = {});
  // For an event that nobody could send again.
  void notify(lifecycle::Event event) noexcept;
  void count_surfaces() noexcept;
  // These need the lock.
  Result<> move_machine(lifecycle::Event event, lifecycle::ActivityId activity,
                        const Before& before);
  void perform(lifecycle::Effect effect) noexcept;
  void prepare_session();
  bool is_alive() const;
  Result<> check_room() const;
  Result<> check_takes_tasks() const;

  void report_state(lifecycle::State state);
  void report_stall(StallReport missed) noexcept;
  void await_window_release() noexcept;
  void run_event_role();
  void start_session(std::shared_ptr<Session> session, std::uint64_t saved_life);
  void end_session();
  void terminate();
  void settle();

  const MemoryReserve reserve_;
  const Host host_;
  const Log log_;
  TraceSink* const trace_;
  const bool manual_;
  std::shared_ptr<Runtime> self_;  // The Owner's share. The Event role's thread has another.
  std::weak_ptr<Runtime> weak_self_;
  EventLoop events_;
  WindowLeases leases_;
  ViewTable views_;
  StallWatch stalls_;
  GameRunner game_;
  GameEngine engine_;
  std::atomic<lifecycle::State> state_ = lifecycle::State::Created;
  std::atomic<int> undelivered_captures_ = 0;
  std::atomic<bool> abandoned_ = false;
  std::mutex step_mutex_;  // In the manual layout, whoever holds it plays every role.
  std::thread event_thread_;

  std::mutex mutex_;
  lifecycle::Machine machine_;
  std::map<lifecycle::ActivityId, ActivityParts> activities_;
  std::shared_ptr<Session> session_;  // The live one or, from a quit on, the next.
  AudioFocus audio_focus_ = AudioFocus::Gain;
  StallWatch::Ticket awaited_report_ = 0;

  // The Event role's alone.
  std::shared_ptr<Session> running_session_;
  std::thread game_thread_;
  bool finished_ = false;
};

}  // namespace reprise
