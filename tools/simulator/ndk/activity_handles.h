#pragma once

// What a game's pointer to its activity really points to. None is ever freed, so that a use after
// onDestroy is a violation with a name, not a crash.

#include <android/native_activity.h>
#include <game-activity/GameActivity.h>

#include <atomic>
#include <mutex>
#include <string>

#include "simulator/ndk/input.h"

namespace reprise::sim {

// Thread: any.
struct ActivityStatus {
  std::atomic<bool> finish_requested = false;
  std::atomic<bool> destroyed = false;
};

struct NativeActivityHandle : ANativeActivity {
  ANativeActivityCallbacks table{};
  ActivityStatus status;
};

struct GameActivityHandle : GameActivity {
  GameActivityCallbacks table{};
  ActivityStatus status;
  std::atomic<bool> keyboard_shown = false;

  std::mutex mutex;  // Guards the rest.
  ARect insets{};
  std::string text;
};

// Whether GameActivityPointerAxes_enableAxis has asked for it.
bool is_axis_enabled(int axis);

// Gives `event` a history of its `historySize` and `pointerCount`, all zeros, for the game to free.
void allocate_history(GameActivityMotionEvent& event);
// Those that GameActivityMotionEvent_destroy has not had.
int histories_not_freed();

// Calls `use` with `text`, as an editor holds it when the cursor is at its end.
void with_text_state(const std::string& text, GameTextInputGetStateCallback use, void* context);

}  // namespace reprise::sim
