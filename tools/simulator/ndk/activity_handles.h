#pragma once

// What a game's pointer to its activity really points to. None is ever freed, so that a use after
// onDestroy is a violation with a name, not a crash.

#include <android/native_activity.h>
#include <game-activity/GameActivity.h>

#include <atomic>
#include <mutex>
#include <string>
#include <vector>

#include "simulator/ndk/editor.h"
#include "simulator/ndk/input.h"

namespace reprise::sim {

inline constexpr int ime_action_done = 6;

// What an activity's Java object knows. Thread: any.
struct ActivityStatus {
  void request_finish();

  std::atomic<bool> finish_requested = false;  // By the game.
  std::atomic<bool> finishing = false;
  std::atomic<bool> relaunching = false;
  std::atomic<bool> attached = false;  // Its view is in a window.
  std::atomic<bool> focused = false;
  std::atomic<bool> keyboard_shown = false;
  std::atomic<int> editor_action_id = ime_action_done;  // Of a GameActivity's EditorInfo.
  std::atomic<int> input_type = 1;
  std::atomic<int> ime_options = ime_action_done;
  std::atomic<bool> destroyed = false;
  Editor editor;
};

struct NativeActivityHandle : ANativeActivity {
  ANativeActivityCallbacks table{};
  ActivityStatus status;
};

struct GameActivityHandle : GameActivity {
  GameActivityCallbacks table{};
  ActivityStatus status;

  std::mutex mutex;                     // Guards the rest.
  std::vector<bool> keyboard_requests;  // To show or to hide, for the UI thread to answer.
};

// Whether GameActivityPointerAxes_enableAxis has asked for it.
bool is_axis_enabled(int axis);

// Gives `event` a history of its `historySize` and `pointerCount`, all zeros, for the game to free.
void allocate_history(GameActivityMotionEvent& event);
// Those that GameActivityMotionEvent_destroy has not had.
int histories_not_freed();

void with_text_state(Editor& editor, GameTextInputGetStateCallback use, void* context);

}  // namespace reprise::sim
