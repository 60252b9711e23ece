#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <string_view>
#include <utility>
#include <vector>

#include "reprise/input.h"

namespace reprise::android {

// A motion event of either entry point, with the constants of <android/input.h>.
class MotionEvent {
 public:
  virtual int id(std::size_t pointer) const = 0;
  virtual float axis(int axis, std::size_t pointer) const = 0;
  virtual TouchSample earlier(std::size_t pointer, std::size_t sample) const = 0;

  int device = 0;
  int source = 0;
  int action = 0;
  int flags = 0;
  std::int64_t time_ns = 0;
  std::size_t pointer_count = 0;
  std::size_t history_size = 0;

 protected:
  ~MotionEvent() = default;
};

struct KeyEvent {
  int device = 0;
  int action = 0;
  int flags = 0;
  int code = 0;
  int repeat_count = 0;
};

// Turns Android's input events into the engine's. Thread: UI.
class InputTranslator {
 public:
  using Sink = std::function<void(const Input&)>;

  explicit InputTranslator(Sink sink) : sink_(std::move(sink)) {}

  // False leaves the event to the system.
  bool motion(const MotionEvent& event);
  bool key(const KeyEvent& event);
  void text(std::string_view modified_utf8);
  // Where the view's top left corner lies, in the coordinates of the events.
  void set_origin(int x, int y) { origin_ = {static_cast<float>(x), static_cast<float>(y)}; }
  // Axes are reported when they change. After this, the next event reports them all.
  void forget_axes() { axes_.clear(); }

  // Those of Android's axes that `motion` reads from a gamepad.
  static std::vector<int> gamepad_axes();

 private:
  bool touch(const MotionEvent& event);
  void gamepad(const MotionEvent& event);

  Sink sink_;
  TouchSample origin_;
  std::vector<TouchSample> history_;
  std::map<std::pair<int, GamepadAxis>, float> axes_;  // By device.
};

}  // namespace reprise::android
