#include "scene/node_tree.h"

namespace reprise {
namespace {

Affine local_matrix(const NodeTree::Entry& entry) {
  return entry.matrix != nullptr ? *entry.matrix : to_affine(entry.local);
}

}  // namespace

NodeTree::Slot NodeTree::add(Slot parent, const Transform& local) {
  Slot slot = entries_.size();
  if (free_.empty()) {
    entries_.emplace_back();
  } else {
    slot = free_.back();
    free_.pop_back();
  }
  entries_[slot] = {.local = local, .generation = entries_[slot].generation, .alive = true};
  link(slot, parent);
  return slot;
}

void NodeTree::remove_leaf(Slot slot) {
  unlink(slot);
  Entry& entry = entries_[slot];
  entry.alive = false;
  if (++entry.generation == 0) entry.generation = 1;
  free_.push_back(slot);
}

bool NodeTree::move(Slot slot, Slot parent) {
  for (Slot above = parent; above != kTop; above = entries_[above].parent) {
    if (above == slot) return false;
  }
  unlink(slot);
  link(slot, parent);
  return true;
}

void NodeTree::link(Slot slot, Slot parent) {
  Entry& above = entries_[parent];
  entries_[slot].parent = parent;
  entries_[slot].previous = above.last_child;
  entries_[slot].next = kTop;
  (above.last_child == kTop ? above.first_child : entries_[above.last_child].next) = slot;
  above.last_child = slot;
}

void NodeTree::unlink(Slot slot) {
  const Entry& entry = entries_[slot];
  Entry& above = entries_[entry.parent];
  (entry.previous == kTop ? above.first_child : entries_[entry.previous].next) = entry.next;
  (entry.next == kTop ? above.last_child : entries_[entry.next].previous) = entry.previous;
}

Affine NodeTree::world_now(Slot slot) const {
  Affine world;
  for (; slot != kTop; slot = entries_[slot].parent) world = local_matrix(entries_[slot]) * world;
  return world;
}

void NodeTree::place(Slot slot) {
  Entry& entry = entries_[slot];
  entry.world = entries_[entry.parent].world * local_matrix(entry);
}

void NodeTree::update(Slot root) {
  if (const Slot parent = entries_[root].parent; parent != kTop) {
    entries_[parent].world = world_now(parent);
    entries_[parent].shown = true;
    for (Slot above = parent; above != kTop; above = entries_[above].parent) {
      entries_[parent].shown &= entries_[above].visible;
    }
  }
  for_each(root, [entries = entries_.data()](Slot slot) {
    Entry& entry = entries[slot];
    const Entry& parent = entries[entry.parent];
    entry.world = entry.parent == kTop ? local_matrix(entry) : parent.world * local_matrix(entry);
    entry.shown = entry.visible && parent.shown;
  });
}

}  // namespace reprise
