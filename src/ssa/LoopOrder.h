// Orders the reachable nodes so that each loop is contiguous, with its header
// first, and every edge leads forward unless it returns to such a header: a
// weak topological order (Bourdoncle 1993). Loops, irreducible ones included,
// are those of Havlak (1997), found in near-linear time as by Ramalingam
// (1999).

#ifndef SLOTBENCH_SSA_LOOPORDER_H
#define SLOTBENCH_SSA_LOOPORDER_H

#include "src/ssa/DepthFirstTree.h"

namespace slotbench::ssa {

/// A reachable node, named by its place in the loop order.
using Position = uint32_t;

class LoopOrder {
public:
  void compute(const DepthFirstTree &tree);

  Position positionOf(Vertex vertex) const { return infos[vertex].position; }
  /// The number of nodes in the loop that `vertex` heads, or 0 if it heads
  /// none.
  uint32_t loopSizeOf(Vertex vertex) const {
    return infos[vertex].isHeader ? infos[vertex].size : 0;
  }

private:
  struct Info {
    /// The header of the innermost loop around this vertex, or the entry.
    Vertex header;
    /// Leads to the header of the outermost loop found so far.
    Vertex outermost;
    /// Lists of side edges: those whose common ancestor this is, and those that
    /// enter this vertex or the loop that it heads.
    uint32_t firstBelow, firstEntering;
    uint32_t size;
    Position position, nextFree;
    bool isHeader;
  };

  Vertex findOutermost(Vertex vertex);
  void findLoopAt(Vertex header, const DepthFirstTree &tree);

  Buffer<Info> infos;
  Buffer<uint32_t> nextEdge;
  Buffer<Vertex> worklist;
};

} // namespace slotbench::ssa

#endif // SLOTBENCH_SSA_LOOPORDER_H
