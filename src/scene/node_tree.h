#pragma once

#include <cstdint>
#include <vector>

#include "reprise/scene.h"
#include "scene/affine.h"

namespace reprise {

// Transforms in a hierarchy, in one array. A node keeps its slot for life.
class NodeTree {
 public:
  using Slot = std::uint32_t;
  // The parent of all roots, which no handle names. As a child or sibling, it means none.
  static constexpr Slot kTop = 0;

  struct Entry {
    Affine world;  // As of the last update.
    Transform local;
    const Affine* matrix = nullptr;  // Stands in for `local` until that is changed.
    Slot parent = kTop;
    Slot first_child = kTop;
    Slot last_child = kTop;
    Slot next = kTop;
    Slot previous = kTop;
    std::uint32_t generation = 1;
    bool alive = false;
    bool visible = true;
    bool shown = true;  // It and all above it are visible, as of the last update.
  };

  NodeTree() : entries_(1) {}

  Entry& operator[](Slot slot) { return entries_[slot]; }
  const Entry& operator[](Slot slot) const { return entries_[slot]; }
  Slot slot_count() const { return entries_.size(); }
  Slot node_count() const { return entries_.size() - free_.size() - 1; }
  Node handle(Slot slot) const {
    return slot == kTop ? Node{} : Node{slot, entries_[slot].generation};
  }
  bool holds(Node node) const {
    return node.slot < entries_.size() && entries_[node.slot].generation == node.generation &&
           entries_[node.slot].alive;
  }

  Slot add(Slot parent, const Transform& local);
  // The node must have no children.
  void remove_leaf(Slot slot);
  // False if the parent is the node itself or lies below it.
  bool move(Slot slot, Slot parent);

  // The node after `slot`, depth first, within the tree under `root`; kTop at its end.
  Slot next_within(Slot slot, Slot root) const {
    if (entries_[slot].first_child != kTop) return entries_[slot].first_child;
    while (slot != root && entries_[slot].next == kTop) slot = entries_[slot].parent;
    return slot == root ? kTop : entries_[slot].next;
  }
  // Parents first. It leaves out kTop.
  template <class Visit>
  void for_each(Slot root, const Visit& visit) const {
    Slot slot = root == kTop ? entries_[kTop].first_child : root;
    for (; slot != kTop; slot = next_within(slot, root)) visit(slot);
  }

  // From the local transforms, whatever the last update saw.
  Affine world_now(Slot slot) const;
  // Brings `world` and `shown` up to date at and below `root`.
  void update(Slot root);
  // Only its own `world`, from its parent's.
  void place(Slot slot);

 private:
  void link(Slot slot, Slot parent);
  void unlink(Slot slot);

  std::vector<Entry> entries_;
  std::vector<Slot> free_;
};

}  // namespace reprise
