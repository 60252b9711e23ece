#pragma once

#include <atomic>

namespace reprise {

// The lifecycle's effects, which the roles see at once, also in the middle of a frame. Thread: any.
struct RunFlags {
  std::atomic<bool> running = false;
  std::atomic<bool> may_draw = false;
  std::atomic<bool> stopping = false;
};

}  // namespace reprise
