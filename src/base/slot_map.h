#pragma once

#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "reprise/handle.h"

namespace reprise {

// Owns values and names them by handle. Not synchronised; an insert may move the values.
template <class Tag, class T>
class SlotMap {
 public:
  Handle<Tag> insert(T value) {
    if (free_.empty()) {
      // So that a failed allocation changes nothing, and erase makes none.
      if (free_.capacity() <= slots_.size()) free_.reserve(2 * slots_.size() + 1);
      slots_.emplace_back();
      free_.push_back(static_cast<std::uint32_t>(slots_.size() - 1));
    }
    const std::uint32_t index = free_.back();
    free_.pop_back();
    slots_[index].value.emplace(std::move(value));
    return {index, slots_[index].generation};
  }

  // Null for a handle that is null or stale.
  T* find(Handle<Tag> handle) { return holds(handle) ? &*slots_[handle.slot].value : nullptr; }
  const T* find(Handle<Tag> handle) const {
    return holds(handle) ? &*slots_[handle.slot].value : nullptr;
  }

  bool erase(Handle<Tag> handle) {
    if (!holds(handle)) return false;
    Slot& slot = slots_[handle.slot];
    slot.value.reset();
    if (++slot.generation == 0) slot.generation = 1;
    free_.push_back(handle.slot);
    return true;
  }

  std::size_t size() const { return slots_.size() - free_.size(); }

  // Calls visit(handle, value), which may erase but not insert.
  template <class Visit>
  void for_each(const Visit& visit) {
    for (std::uint32_t index = 0; index < slots_.size(); ++index) {
      Slot& slot = slots_[index];
      if (slot.value) visit(Handle<Tag>{index, slot.generation}, *slot.value);
    }
  }

 private:
  struct Slot {
    std::optional<T> value;
    std::uint32_t generation = 1;
  };

  bool holds(Handle<Tag> handle) const {
    return handle.slot < slots_.size() && slots_[handle.slot].generation == handle.generation &&
           slots_[handle.slot].value;
  }

  std::vector<Slot> slots_;
  std::vector<std::uint32_t> free_;
};

}  // namespace reprise
