// Immediate dominators, by Lengauer and Tarjan (1979) with path compression. It
// takes O(edges x log nodes) on any graph. The iterative method is quadratic on
// a block with very many predecessors, and Semi-NCA on a long chain of error
// exits that fall through to each other.

#ifndef SLOTBENCH_SSA_DOMINATORS_H
#define SLOTBENCH_SSA_DOMINATORS_H

#include "src/ssa/DepthFirstTree.h"

namespace slotbench::ssa {

/// Returns the immediate dominator of each vertex. That of the entry is the
/// entry itself.
Scratch<Vertex> findImmediateDominators(const FlowGraph &graph,
                                        const DepthFirstTree &tree);

} // namespace slotbench::ssa

#endif // SLOTBENCH_SSA_DOMINATORS_H
