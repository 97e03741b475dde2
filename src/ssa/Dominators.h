// Immediate dominators, by Lengauer and Tarjan (1979) with path compression.
// It takes O(edges x log nodes) on any graph, where the iterative method is
// quadratic on a wide join and Semi-NCA on a ladder of exits.

#ifndef SLOTBENCH_SSA_DOMINATORS_H
#define SLOTBENCH_SSA_DOMINATORS_H

#include "src/ssa/DepthFirstTree.h"

namespace slotbench::ssa {

class Dominators {
public:
  void compute(const FlowGraph &graph, const DepthFirstTree &tree);

  /// The entry is its own immediate dominator.
  Vertex immediateDominatorOf(Vertex vertex) const {
    return infos[vertex].dominator;
  }

private:
  struct Info {
    Vertex dominator, semidominator;
    /// `lowest` has the least semidominator on the path up to `ancestor`.
    Vertex ancestor, lowest;
    /// The vertices whose semidominator this is, as a linked list.
    Vertex firstWaiting, nextWaiting;
  };

  /// The vertex of least semidominator among `vertex` and those of its
  /// ancestors that come after `current`.
  Vertex findLowest(Vertex vertex, Vertex current);

  Buffer<Info> infos;
  Buffer<Vertex> path;
};

} // namespace slotbench::ssa

#endif // SLOTBENCH_SSA_DOMINATORS_H
