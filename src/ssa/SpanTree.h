// The dominator tree, indexed for finding reaching definitions. A node's
// position is its number in loop order: a topological order, but for back
// edges, in which each loop is contiguous (see LoopOrder.h).
//
// A definition makes a phi at node m necessary exactly if it reaches m without
// passing m's immediate dominator. In loop order, the nodes of all such
// definitions lie in one interval, the *span* of m. The span starts just after
// the immediate dominator. It ends just before m or, if m is in a loop that
// starts within the span, at the end of that loop. A slot that is not written
// in the span of m has the same value at m as at the end of m's immediate
// dominator, so a search may pass over m.

#ifndef SLOTBENCH_SSA_SPANTREE_H
#define SLOTBENCH_SSA_SPANTREE_H

#include "src/ssa/LoopOrder.h"

namespace slotbench::ssa {

class SpanTree {
public:
  void compute(const FlowGraph &graph);

  /// The number of reachable nodes. A node's position is after those of its
  /// dominators.
  uint32_t size() const { return entries.size(); }
  /// Returns kNone if `node` is unreachable.
  Position positionOf(Node node) const { return positions[node]; }
  Node nodeAt(Position position) const { return entries[position].node; }
  Position dominatorOf(Position position) const {
    return entries[position].dominator;
  }
  /// One past the last position in the span.
  Position spanEndOf(Position position) const { return entries[position].end; }

  /// Climbs the dominator tree from `from`, past the nodes at which a slot
  /// cannot change. The slot must have no write strictly between `low` and
  /// `high`, which enclose `from`. Returns the first node, `from` included,
  /// that is `low` or whose span includes `low` or `high`. Takes O(log depth).
  Position climb(Position from, Position low, Position high) const {
    while (from != low) {
      const Entry &entry = entries[from];
      if (entry.jump >= low && entry.jumpEnd <= high)
        from = entry.jump;
      else if (entry.dominator >= low && entry.end <= high)
        from = entry.dominator;
      else
        break;
    }
    return from;
  }

private:
  struct Entry {
    Position dominator, end;
    /// `jump` is a further dominator, chosen as in Myers's skew-binary lists
    /// (1983) so that a climb takes few steps. `jumpEnd` is the furthest end of
    /// the spans of the nodes that the jump skips.
    Position jump, jumpEnd;
    Node node;
  };

  void addEntries(const FlowGraph &graph);
  void widenSpansToLoops();
  void addJumps();

  Buffer<Position> positions;
  Buffer<Entry> entries;
};

} // namespace slotbench::ssa

#endif // SLOTBENCH_SSA_SPANTREE_H
