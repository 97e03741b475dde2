// Computes each node's span, which is the range of nodes in which a write may
// make a phi at that node necessary (see SpanTree.h). Also computes the jump
// pointers that speed up a climb of the dominator tree.

#include "src/ssa/SpanTree.h"
#include "src/ssa/Dominators.h"

using namespace slotbench::ssa;

void SpanTree::compute(const FlowGraph &graph) {
  // Many functions are one block.
  if (graph.size() == 1) {
    positions.assign(1, 0);
    entries.assign(1, {});
    return;
  }
  addEntries(graph);
  widenSpansToLoops();
  addJumps();
}

void SpanTree::addEntries(const FlowGraph &graph) {
  DepthFirstTree tree(graph);
  Scratch<Vertex> dominators = findImmediateDominators(graph, tree);
  Scratch<LoopPlace> places = findLoopOrder(tree);

  positions.assign(graph.size(), kNone);
  entries.resize_for_overwrite(tree.size());
  for (Vertex vertex = 0; vertex < tree.size(); ++vertex) {
    Position position = places[vertex].position;
    Position dominator = places[dominators[vertex]].position;
    Position end = position + places[vertex].loopSize;
    positions[tree.nodeOf(vertex)] = position;
    entries[position] = {dominator, end, 0, 0, tree.nodeOf(vertex)};
  }
}

/// Extends the span of each node to the end of the outermost loop that contains
/// the node but not its immediate dominator. For a loop header that is done
/// already, so this changes only the other entries of irreducible loops.
void SpanTree::widenSpansToLoops() {
  struct Loop {
    Position header, end;
  };
  Scratch<Loop> openLoops;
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
  Scratch<uint32_t> depths(size(), 0);
  for (Position position = 1; position < size(); ++position) {
    Entry &entry = entries[position];
    const Entry &parent = entries[entry.dominator];
    const Entry &further = entries[parent.jump];
    depths[position] = depths[entry.dominator] + 1;
    if (depths[entry.dominator] - depths[parent.jump] ==
        depths[parent.jump] - depths[further.jump]) {
      entry.jump = further.jump;
      entry.jumpEnd = std::max({entry.end, parent.jumpEnd, further.jumpEnd});
    } else {
      entry.jump = entry.dominator;
      entry.jumpEnd = entry.end;
    }
  }
}
