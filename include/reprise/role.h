#pragma once

namespace reprise {

// Work belongs to a role; the thread layout decides which thread plays it.
enum class Role { Event, Game, Render, Rhi };

enum class ThreadLayout {
  Pipelined,  // A thread for each role, and at most two frames in flight.
  Single,     // Game, Render and Rhi share a thread.
  Manual,     // All roles run inside the host's own call to step.
};

}  // namespace reprise
