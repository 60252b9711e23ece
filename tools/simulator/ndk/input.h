#pragma once

#include <android/input.h>

#include <array>
#include <cstdint>
#include <vector>

struct AInputEvent {
  static constexpr int axis_count = 48;

  struct Pointer {
    int id = 0;
    std::array<float, axis_count> axes{};
  };
  struct Sample {
    std::int64_t time_ns = 0;
    std::vector<Pointer> pointers;
  };

  int type = AINPUT_EVENT_TYPE_MOTION;
  int device = 0;
  int source = 0;
  int action = 0;
  int flags = 0;
  int key_code = 0;
  int repeat_count = 0;
  int meta_state = 0;
  int buttons = 0;
  int action_button = 0;
  std::int64_t down_time_ns = 0;
  std::vector<Sample> samples;  // The history, then the event's own. Never empty.
};

namespace reprise::sim {

// These are for the UI thread. A queue is never freed, so that a late use is a named violation.
AInputQueue* make_input_queue();
// Queues the events together, and runs the thread's looper until the game has finished them. A key
// passes through twice, before and after the input method, unless the game handles it the first
// time. Returns whether the game handled the last.
bool deliver_and_wait(AInputQueue* queue, const std::vector<AInputEvent>& events);
// A kept window's queue comes back to life for the next activity.
void set_queue_destroyed(AInputQueue* queue, bool destroyed);
bool is_attached(AInputQueue* queue);

}  // namespace reprise::sim
