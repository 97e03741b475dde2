// A control-flow graph whose nodes are consecutive integers. Node 0 is the
// entry. One graph is refilled for function after function, and keeps its
// storage in between.

#ifndef SLOTBENCH_SSA_FLOWGRAPH_H
#define SLOTBENCH_SSA_FLOWGRAPH_H

#include "src/ssa/Array.h"

namespace slotbench::ssa {

using Node = uint32_t;

/// Stands for a missing node, or a missing index of any other kind.
constexpr uint32_t kNone = ~0U;

class FlowGraph {
public:
  struct Successor {
    Node node;
    /// The index of this edge among the predecessors of `node`.
    uint32_t predecessorIndex;
  };
  struct Predecessor {
    Node node : 31;
    /// False for an edge that `addScopeEdge` added.
    bool carriesValues : 1;
  };

  void clear();
  Node addNode() { return numNodes++; }
  void addEdge(Node from, Node to) {
    *edges.append() = Edge{Predecessor{from, true}, to};
  }

  /// Adds an edge that counts for dominance but that control never takes. It
  /// keeps what is defined after `from` from dominating `to`, as the end of a
  /// scope does.
  void addScopeEdge(Node from, Node to) {
    *edges.append() = Edge{Predecessor{from, false}, to};
  }

  /// Call it once, after the last edge is added and before the queries below.
  /// They list edges in the order in which they were added.
  void finish();

  uint32_t size() const { return numNodes; }
  size_t countEdges() const { return successors.size(); }
  llvm::ArrayRef<Successor> successorsOf(Node node) const {
    return {successors.data() + starts[node].successor,
            successors.data() + starts[node + 1].successor};
  }
  llvm::ArrayRef<Predecessor> predecessorsOf(Node node) const {
    return {predecessors.data() + starts[node].predecessor,
            predecessors.data() + starts[node + 1].predecessor};
  }

private:
  struct Edge {
    Predecessor from;
    Node to;
  };
  /// Where the edges of a node start in `successors` and in `predecessors`.
  struct Start {
    uint32_t successor, predecessor;
  };

  uint32_t numNodes = 0;
  GrowingArray<Edge> edges;
  Buffer<Start> starts;
  Buffer<Successor> successors;
  Buffer<Predecessor> predecessors;
};

} // namespace slotbench::ssa

#endif // SLOTBENCH_SSA_FLOWGRAPH_H
