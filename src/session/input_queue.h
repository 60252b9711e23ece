#pragma once

#include <cstddef>
#include <functional>
#include <mutex>
#include <string>
#include <variant>
#include <vector>

#include "base/function_ref.h"
#include "reprise/input.h"
#include "reprise/view.h"

namespace reprise {

// Holds input for a game that may be stuck. Moves merge, and when it is full new presses are
// dropped; but whatever went down comes up or is cancelled, exactly once. It starts closed.
// Thread: any may push, open and close; the Game role drains.
class InputQueue {
 public:
  static constexpr std::size_t kCapacity = 256;  // Plus an end for each thing that is held.
  static constexpr std::size_t kMaxHeld = 64;
  static constexpr std::size_t kMaxHistory = 64;

  using Event = std::variant<Touch, Key, Axis, Text, Mouse>;

  // True if the queue was empty and is not any more, so that the game needs waking.
  bool push(ViewId view, const Input& input);
  bool push(ViewId view, const Mouse& mouse) { return push_event(view, mouse); }
  void open();
  // Cancels what is held, and drops input until the next open.
  void close();
  // Cancels what is held in one view.
  void cancel(ViewId view);

  void drain(FunctionRef<void(ViewId, const Event&)> deliver);

 private:
  struct Held {
    ViewId view;
    Event input;
  };
  // Entries are reused with their capacity, so that steady input allocates nothing.
  struct Entry {
    ViewId view = 0;
    Event input;
    std::vector<TouchSample> history;
    std::string text;
  };

  bool push_event(ViewId view, const Event& input);
  void accept(ViewId view, const Event& input);
  bool merge(ViewId view, const Event& input);
  void append(ViewId view, const Event& input);
  void end(const Held& held);

  std::mutex mutex_;
  bool open_ = false;
  std::vector<Held> held_;
  std::vector<Entry> entries_;
  std::size_t count_ = 0;
  std::vector<Entry> draining_;  // The Game role's alone.
};

}  // namespace reprise
