// The iterated dominance frontier of a slot's writes, at a cost of about the
// frontiers that make it up, and the nearest dominator that is a write or in
// it.
//
// The frontier of w is the targets of the edges that leave w's subtree of the
// dominator tree. With edges in the preorder of their sources, those of a
// subtree are one range. Each edge has a key: the deepest node above w at which
// it would not be the first edge to leave for its target. A tree of minima over
// the keys then gives each node of the frontier once, in logarithmic time.

#ifndef SLOTBENCH_SSA_FRONTIERS_H
#define SLOTBENCH_SSA_FRONTIERS_H

#include "src/ssa/SpanTree.h"

namespace slotbench::ssa {

class Frontiers {
public:
  /// A node at which a slot's value may change.
  struct Mark {
    Position position;
    /// The index of its write, or kNone.
    uint32_t write;
    bool isInFrontier;
  };

  void compute(const FlowGraph &graph, const SpanTree &spans);

  /// Begins a slot. Its writes must have distinct positions.
  void clearMarks();
  /// A write that `callsForMerges` adds its frontier.
  void addWrite(Position position, uint32_t write, bool callsForMerges);

  /// Goes on to find the iterated frontier, for about `steps` more steps.
  /// Returns whether it is complete.
  bool advance(uint64_t steps);

  /// Once it is complete: the nearest marked dominator of `position`, or
  /// itself. Null if there is none.
  const Mark *findNearest(Position position) const;

private:
  struct TreeNode {
    uint32_t preorder, size, depth;
    /// Its index among the marks, or kNone.
    uint32_t mark;
  };
  /// Some of the edges, as a node of `minima`, and the depth of the node whose
  /// frontier is sought among them.
  struct Search {
    uint32_t range, depth;
  };

  void addEdges(const FlowGraph &graph, const SpanTree &spans);
  void searchFrontierOf(Position position);
  void indexMarks();

  /// By position.
  llvm::SmallVector<TreeNode, 0> nodes;
  /// By preorder, the index of the first edge from there on.
  llvm::SmallVector<uint32_t, 0> firstEdges;
  llvm::SmallVector<Position, 0> targets;
  /// A binary tree in an array. Its second half is the keys of the edges.
  llvm::SmallVector<uint32_t, 0> minima;

  llvm::SmallVector<Mark, 0> marks;
  llvm::SmallVector<Position, 0> unsearched;
  llvm::SmallVector<Search, 0> searches;
  /// From each preorder number on, the nearest mark.
  llvm::SmallVector<std::pair<uint32_t, uint32_t>, 0> nearest;
};

} // namespace slotbench::ssa

#endif // SLOTBENCH_SSA_FRONTIERS_H
