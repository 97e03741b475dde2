// Builds spans and jumps from the dominators and the loop order.

#include "src/ssa/SpanTree.h"

using namespace slotbench::ssa;

void SpanTree::compute(const FlowGraph &graph) {
  // Many functions are one block.
  if (graph.size() == 1) {
    positions.assign(1, 0);
    entries.assign(1, {});
    return;
  }
  tree.compute(graph);
  dominators.compute(graph, tree);
  order.compute(tree);

  positions.assign(graph.size(), kNone);
  entries.resize_for_overwrite(tree.size());
  for (Vertex vertex = 0; vertex < tree.size(); ++vertex) {
    Position position = order.positionOf(vertex);
    Position dominator =
        order.positionOf(dominators.immediateDominatorOf(vertex));
    Position end = position + order.loopSizeOf(vertex);
    positions[tree.nodeOf(vertex)] = position;
    entries[position] = {dominator, end, 0, 0, 0, tree.nodeOf(vertex)};
  }
  widenSpansToLoops();
  addJumps();
}

/// A header's span already ends with its own loop. Only the other entries of an
/// irreducible loop need more.
void SpanTree::widenSpansToLoops() {
  openLoops.clear();
  for (Position position = 1; position < size(); ++position) {
    Entry &entry = entries[position];
    while (!openLoops.empty() && openLoops.back().end <= position)
      openLoops.pop_back();
    if (entry.end > position)
      openLoops.push_back({position, entry.end});
    if (!openLoops.empty() && openLoops.back().header > entry.dominator)
      entry.end = llvm::partition_point(openLoops, [&](const Loop &loop) {
                    return loop.header <= entry.dominator;
                  })->end;
  }
}

void SpanTree::addJumps() {
  for (Entry &entry : llvm::drop_begin(entries)) {
    const Entry &parent = entries[entry.dominator];
    const Entry &further = entries[parent.jump];
    entry.depth = parent.depth + 1;
    if (parent.depth - further.depth ==
        further.depth - entries[further.jump].depth) {
      entry.jump = further.jump;
      entry.jumpEnd = std::max({entry.end, parent.jumpEnd, further.jumpEnd});
    } else {
      entry.jump = entry.dominator;
      entry.jumpEnd = entry.end;
    }
  }
}
