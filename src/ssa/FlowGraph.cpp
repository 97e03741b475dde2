// Groups edges by source and by target, with one counting sort for both.

#include "src/ssa/FlowGraph.h"

using namespace slotbench::ssa;

void FlowGraph::clear() {
  numNodes = 0;
  edges.clear();
}

void FlowGraph::finish() {
  starts.assign(numNodes + 1, {0, 0});
  for (const Edge &edge : edges) {
    ++starts[edge.from.node].successor;
    ++starts[edge.to].predecessor;
  }
  for (Node node = 1; node <= numNodes; ++node) {
    starts[node].successor += starts[node - 1].successor;
    starts[node].predecessor += starts[node - 1].predecessor;
  }

  // Each entry of `starts` now holds the end of its node's range of edges.
  // Filling the ranges backwards counts it down to the start.
  successors.resize_for_overwrite(edges.size());
  predecessors.resize_for_overwrite(edges.size());
  for (const Edge &edge : llvm::reverse(edges)) {
    uint32_t at = --starts[edge.to].predecessor;
    predecessors[at] = edge.from;
    successors[--starts[edge.from.node].successor] = {edge.to, at};
  }
  for (Successor &successor : successors)
    successor.predecessorIndex -= starts[successor.node].predecessor;
  edges.clearAndShrink();
}
