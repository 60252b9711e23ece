#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>

#include "audio/device/audio_focus.h"
#include "engine/host.h"
#include "lifecycle/event.h"
#include "reprise/input.h"
#include "rhi/window.h"

namespace reprise {

// In bytes.
struct MemoryFigures {
  std::uint64_t gpu_textures = 0;
  std::uint64_t gpu_buffers = 0;
  std::uint64_t gpu_targets = 0;
  std::uint64_t models_heap = 0;
  std::uint64_t models_mapped = 0;  // Backed by files, so the system can take it back.
  std::uint64_t sounds = 0;
};

// One engine, as a host drives it.
// Thread: any, also from inside a Host callback. Calls return at once unless they say otherwise.
// After Event::Destroy every call that can fail returns WrongState, and the others do nothing.
class Runtime {
 public:
  // With `manual`, the engine has no thread of its own and every role runs inside step.
  explicit Runtime(std::shared_ptr<Host> host, bool manual = false);
  // Destroys, and waits until no engine thread is left; see abandon.
  ~Runtime();
  Runtime(const Runtime&) = delete;
  Runtime& operator=(const Runtime&) = delete;

  // Destroys without waiting, as the destructor also does on one of the engine's own threads.
  // Host::state_changed(Destroyed) is the last callback.
  void abandon();

  // An embedding call, or an activity's callback that has no function of its own below.
  Result<> send(lifecycle::Event event, lifecycle::ActivityId activity = 0);
  // The last state that was fully reached.
  lifecycle::State state() const;
  // Manual layout only: handles what is pending and, if Active, ticks by `seconds` and draws.
  Result<> step(float seconds);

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

  // Views outlive quits. The main one always exists.
  Result<ViewId> add_view();
  Result<> remove_view(ViewId view);  // Detaches first.
  // WrongState if the view has a window already.
  Result<> attach(ViewId view, std::shared_ptr<rhi::Window> window);
  Result<> detach(ViewId view);  // Waits as window_destroyed does.
  // For the game to follow while nothing draws; a frame takes its size from the window.
  Result<> resize(ViewId view, Size size, const Display& display);
  // A hidden view keeps its window and its map, but neither animates nor draws, and does not keep
  // the engine Active.
  Result<> set_visible(ViewId view, bool visible);
  // Draws once more, also while paused: for a window that has lost its picture.
  Result<> redraw(ViewId view);
  // Copies the history and the text. Dropped while the game is in the background.
  Result<> input(ViewId view, const Input& input);

  // As View::open_map. While Created or Dormant it only says what the next start opens.
  Result<> open_map(ViewId view, std::shared_ptr<const Mount> mount, std::string path);
  Result<> close_map(ViewId view);
  // As View::capture, but `done` runs on the Event role; a quit gives it Cancelled.
  Result<> capture(ViewId view, Size size, std::function<void(Result<Image>)> done);

  // From Activate or Reenter until Quit these are accepted, and each then reaches the Game role
  // once and in order, after App::start and before App::quit. At other times: WrongState.
  Result<> send_message(std::string text);
  // If the task is accepted, `then` follows on the Event role, also if a failed start drops it.
  Result<> post_to_game(std::function<void(App&, Engine&)> task, std::function<void()> then = {});
  // Accepted until Destroy.
  Result<> post_to_event(std::function<void()> task);
  // Keeps `thing` until the result's last copy has gone, wherever that is and under whatever lock,
  // and then lets go of it on the Event role.
  std::shared_ptr<void> let_go_on_event(std::shared_ptr<void> thing);

  void trim_memory(int level);  // Android's levels; low memory is 80.
  void set_audio_focus(AudioFocus focus);
  MemoryFigures memory() const;

 private:
  std::shared_ptr<class Core> core_;
  std::atomic<bool> abandoned_ = false;
};

}  // namespace reprise
