// Orders the reachable nodes so that each loop is contiguous, with its header
// first, and every edge leads forward unless it returns to such a header: a
// weak topological order (Bourdoncle 1993). Loops, irreducible ones included,
// are those of Havlak (1997), found in near-linear time as by Ramalingam
// (1999).

#ifndef SLOTBENCH_SSA_LOOPORDER_H
#define SLOTBENCH_SSA_LOOPORDER_H

#include "src/ssa/DepthFirstTree.h"

namespace slotbench::ssa {

/// The number of a reachable node in the loop order.
using Position = uint32_t;

struct LoopPlace {
  Position position;
  /// The number of nodes in the loop that this vertex heads, or 0 if it heads
  /// none.
  uint32_t loopSize;
};

/// Returns the place of each vertex.
Scratch<LoopPlace> findLoopOrder(const DepthFirstTree &tree);

} // namespace slotbench::ssa

#endif // SLOTBENCH_SSA_LOOPORDER_H
