// Finds the iterated dominance frontier of a slot's writes, at a cost of about
// the sum of the frontiers that make it up. Then finds, for any node, the
// nearest dominator that is a write or is in that frontier.
//
// The frontier of a node w is the targets of the edges that leave w's subtree
// of the dominator tree. Edges are sorted by the preorder of their sources, so
// those of a subtree are one range. An edge is wanted if it leaves the subtree,
// and is the first in the range that goes to its target. Both hold just if w is
// deeper than a depth that is stored as the edge's key. A tree of minima over
// the keys then gives each node of the frontier once, in logarithmic time.
//
// A node is named by its position, which is its number in the order of
// LoopOrder.h.

#ifndef SLOTBENCH_SSA_FRONTIERS_H
#define SLOTBENCH_SSA_FRONTIERS_H

#include "src/ssa/SpanTree.h"

namespace slotbench::ssa {

class Frontiers {
public:
  /// A node at which a slot's value may change: it writes the slot, or is in
  /// the iterated frontier of the writes.
  struct Mark {
    Position position;
    /// The index of its write, or kNone.
    uint32_t write;
    bool isInFrontier;
  };

  void compute(const FlowGraph &graph, const SpanTree &spans);

  /// Forgets the last slot. Call `addWrite` next, at most once for a position.
  void clearMarks();
  /// Marks a write. If `callsForMerges` is set, its frontier is searched too.
  void addWrite(Position position, uint32_t write, bool callsForMerges);

  /// Goes on to find the iterated frontier, for about `steps` more steps.
  /// Returns whether it is complete.
  bool advance(uint64_t steps);

  /// Returns the mark of `position`, or else that of its nearest marked
  /// dominator, or null. `advance` must have returned true.
  const Mark *findNearest(Position position) const;

private:
  struct TreeNode {
    uint32_t preorder, size, depth;
    /// The index of this node in `marks`, or kNone.
    uint32_t mark;
  };
  /// A search that is still to do: a range of edges, given as an index into
  /// `minima`, and the depth of the node whose frontier is sought in that
  /// range.
  struct Search {
    uint32_t range, depth;
  };

  void addEdges(const FlowGraph &graph, const SpanTree &spans);
  void searchFrontierOf(Position position);
  void indexMarks();

  /// The dominator tree, indexed by position.
  llvm::SmallVector<TreeNode, 0> nodes;
  /// For each preorder number, the index of the first edge whose source has
  /// that number or a later one.
  llvm::SmallVector<uint32_t, 0> firstEdges;
  llvm::SmallVector<Position, 0> targets;
  /// A binary tree in an array. Its second half is the keys of the edges, and
  /// each other entry is the least of its two children.
  llvm::SmallVector<uint32_t, 0> minima;

  llvm::SmallVector<Mark, 0> marks;
  llvm::SmallVector<Position, 0> unsearched;
  llvm::SmallVector<Search, 0> searches;
  /// Sorted pairs of a preorder number and an index into `marks`, or kNone.
  /// That mark is the nearest marked dominator of every node whose preorder
  /// number is from this pair's up to the next pair's.
  llvm::SmallVector<std::pair<uint32_t, uint32_t>, 0> nearest;
};

} // namespace slotbench::ssa

#endif // SLOTBENCH_SSA_FRONTIERS_H
