#include "session/input_queue.h"

#include <algorithm>
#include <utility>

#include "base/exceptions.h"

namespace reprise {
namespace {

using Event = InputQueue::Event;

enum class Stage { Begins, Continues, Ends };

Stage stage_of(const Event& input) {
  if (const auto* touch = std::get_if<Touch>(&input)) {
    if (touch->phase == TouchPhase::Down) return Stage::Begins;
    return touch->phase == TouchPhase::Move ? Stage::Continues : Stage::Ends;
  }
  if (const auto* key = std::get_if<Key>(&input)) {
    if (key->phase == KeyPhase::Down) return Stage::Begins;
    return key->phase == KeyPhase::Repeat ? Stage::Continues : Stage::Ends;
  }
  if (const auto* mouse = std::get_if<Mouse>(&input)) {
    if (mouse->phase == MousePhase::Down) return Stage::Begins;
    const bool ends = mouse->phase == MousePhase::Up || mouse->phase == MousePhase::Cancel;
    return ends ? Stage::Ends : Stage::Continues;
  }
  const auto* axis = std::get_if<Axis>(&input);
  return axis != nullptr && axis->value == 0 ? Stage::Ends : Stage::Continues;
}

// Whether both concern one finger, key, axis, button, wheel, cursor or text field.
bool same_source(const Event& a, const Event& b) {
  if (a.index() != b.index()) return false;
  if (const auto* touch = std::get_if<Touch>(&a)) return touch->id == std::get<Touch>(b).id;
  if (const auto* key = std::get_if<Key>(&a)) {
    return key->code == std::get<Key>(b).code && key->device == std::get<Key>(b).device;
  }
  if (const auto* axis = std::get_if<Axis>(&a)) {
    return axis->axis == std::get<Axis>(b).axis && axis->device == std::get<Axis>(b).device;
  }
  if (const auto* mouse = std::get_if<Mouse>(&a)) {
    const auto& other = std::get<Mouse>(b);
    if (stage_of(a) != Stage::Continues && stage_of(b) != Stage::Continues) {
      return mouse->button == other.button;
    }
    return stage_of(a) == stage_of(b) &&
           (mouse->phase == MousePhase::Wheel) == (other.phase == MousePhase::Wheel);
  }
  return std::get<Text>(a).field == std::get<Text>(b).field;
}

void add_history(std::vector<TouchSample>& history, std::span<const TouchSample> samples) {
  constexpr std::size_t kMax = InputQueue::kMaxHistory;
  samples = samples.last(std::min(samples.size(), kMax));
  const std::size_t keep = std::min(history.size(), kMax - samples.size());
  history.erase(history.begin(), history.end() - static_cast<std::ptrdiff_t>(keep));
  history.insert(history.end(), samples.begin(), samples.end());
}

}  // namespace

bool InputQueue::push(ViewId view, const Input& input) {
  return push_event(view, std::visit([](const auto& event) { return Event(event); }, input));
}

bool InputQueue::push_event(ViewId view, const Event& input) {
  const std::lock_guard lock(mutex_);
  const bool was_empty = count_ == 0;
  if (open_) accept(view, input);
  return was_empty && count_ > 0;
}

void InputQueue::accept(ViewId view, const Event& input) {
  const bool is_mouse = std::holds_alternative<Mouse>(input);
  if (std::holds_alternative<Text>(input) || (is_mouse && stage_of(input) == Stage::Continues)) {
    // Each is a whole state, so a full queue still takes one for each view.
    if (!merge(view, input)) append(view, input);
    return;
  }
  auto held = std::find_if(held_.begin(), held_.end(), [&](const Held& other) {
    return other.view == view && same_source(other.input, input);
  });
  Stage stage = stage_of(input);
  if (held == held_.end() && stage == Stage::Continues && std::holds_alternative<Axis>(input)) {
    stage = Stage::Begins;
  }
  if (stage == Stage::Begins) {
    // The platform lost this source's end.
    if (held != held_.end()) {
      end(*held);
      held_.erase(held);
    }
    if (count_ >= kCapacity || held_.size() >= kMaxHeld) return;
    held_.reserve(kMaxHeld);
    append(view, input);
    held_.push_back({view, input});
  } else if (held == held_.end()) {
    return;
  } else if (stage == Stage::Ends) {
    append(view, input);
    held_.erase(held);
  } else {
    held->input = input;
    if (!merge(view, input) && count_ < kCapacity) append(view, input);
  }
}

// Folds the input into the last of its source, unless a press or a release has come since. A full
// queue looks further back: the latest state then matters more than the order.
bool InputQueue::merge(ViewId view, const Event& input) {
  for (std::size_t index = count_; index-- > 0;) {
    Entry& entry = entries_[index];
    const bool continues = stage_of(entry.input) == Stage::Continues;
    if (entry.view != view || !same_source(entry.input, input)) {
      if (continues || count_ >= kCapacity) continue;
      return false;
    }
    if (!continues) return false;
    if (const auto* touch = std::get_if<Touch>(&input)) {
      const Touch& last = std::get<Touch>(entry.input);
      const TouchSample passed = {last.x, last.y, last.time_ns};
      add_history(entry.history, {&passed, 1});
      add_history(entry.history, touch->history);
    }
    if (const auto* text = std::get_if<Text>(&input)) {
      if (std::get<Text>(entry.input).submitted) return true;  // That closes the field.
      entry.text = text->utf8;
    }
    const Event older = std::exchange(entry.input, input);
    if (auto* mouse = std::get_if<Mouse>(&entry.input)) {
      mouse->wheel_x += std::get<Mouse>(older).wheel_x;
      mouse->wheel_y += std::get<Mouse>(older).wheel_y;
    }
    return true;
  }
  return false;
}

void InputQueue::append(ViewId view, const Event& input) {
  if (count_ == entries_.size()) entries_.emplace_back();
  Entry& entry = entries_[count_];
  entry.view = view;
  entry.input = input;
  entry.history.clear();
  if (const auto* touch = std::get_if<Touch>(&input)) add_history(entry.history, touch->history);
  if (const auto* text = std::get_if<Text>(&input)) entry.text = text->utf8;
  ++count_;
}

void InputQueue::end(const Held& held) {
  Event input = held.input;
  if (auto* touch = std::get_if<Touch>(&input)) {
    touch->phase = TouchPhase::Cancel;
    touch->history = {};
  }
  if (auto* key = std::get_if<Key>(&input)) key->phase = KeyPhase::Cancel;
  if (auto* axis = std::get_if<Axis>(&input)) axis->value = 0;
  if (auto* mouse = std::get_if<Mouse>(&input)) mouse->phase = MousePhase::Cancel;
  retry_allocation([&] { append(held.view, input); });
}

void InputQueue::open() {
  const std::lock_guard lock(mutex_);
  open_ = true;
}

void InputQueue::close() {
  const std::lock_guard lock(mutex_);
  open_ = false;
  for (const Held& held : held_) end(held);
  held_.clear();
}

void InputQueue::cancel(ViewId view) {
  const std::lock_guard lock(mutex_);
  for (const Held& held : held_) {
    if (held.view == view) end(held);
  }
  std::erase_if(held_, [&](const Held& held) { return held.view == view; });
}

void InputQueue::drain(FunctionRef<void(ViewId, const Event&)> deliver) {
  std::size_t count = 0;
  {
    const std::lock_guard lock(mutex_);
    count = std::exchange(count_, 0);
    entries_.swap(draining_);
  }
  for (Entry& entry : std::span(draining_).first(count)) {
    if (auto* touch = std::get_if<Touch>(&entry.input)) touch->history = entry.history;
    if (auto* text = std::get_if<Text>(&entry.input)) text->utf8 = entry.text;
    deliver(entry.view, entry.input);
  }
}

}  // namespace reprise
