// A control-flow graph on dense integers. Node 0 is the entry.
//
// Like everything in this folder it is meant to be refilled for function after
// function, and keeps its storage when it is.

#ifndef SLOTBENCH_SSA_FLOWGRAPH_H
#define SLOTBENCH_SSA_FLOWGRAPH_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/SmallVector.h"

#include <cstdint>

namespace slotbench::ssa {

using Node = uint32_t;

/// No node, and no index of any other kind.
constexpr uint32_t kNone = ~0U;

/// Has room in place for a small function, which then needs no allocation.
template <typename T>
using Buffer = llvm::SmallVector<T, 64>;

class FlowGraph {
public:
  struct Successor {
    Node node;
    /// Where this edge stands among the predecessors of `node`.
    uint32_t predecessorIndex;
  };
  struct Predecessor {
    Node node;
    bool carriesValues;
  };

  void clear();
  Node addNode() { return numNodes++; }
  void addEdge(Node from, Node to) { edges.push_back({from, to, true}); }

  /// Adds an edge that counts for dominance but is never taken. It keeps what
  /// is defined after `from` from dominating `to`, as the end of a scope does.
  void addScopeEdge(Node from, Node to) { edges.push_back({from, to, false}); }

  /// Makes the edges visible, in the order in which they were added.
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
    Node from, to;
    bool carriesValues;
  };
  struct Start {
    uint32_t successor, predecessor;
  };

  uint32_t numNodes = 0;
  Buffer<Edge> edges;
  Buffer<Start> starts;
  Buffer<Successor> successors;
  Buffer<Predecessor> predecessors;
};

} // namespace slotbench::ssa

#endif // SLOTBENCH_SSA_FLOWGRAPH_H
