// Finds semidominators in reverse preorder, and dominators from them.

#include "src/ssa/Dominators.h"

using namespace slotbench::ssa;

Vertex Dominators::findLowest(Vertex vertex, Vertex current) {
  Vertex top = vertex;
  for (; infos[top].ancestor > current; top = infos[top].ancestor)
    path.push_back(top);
  while (!path.empty()) {
    const Info &above = infos[top];
    top = path.pop_back_val();
    Info &info = infos[top];
    if (infos[above.lowest].semidominator < infos[info.lowest].semidominator)
      info.lowest = above.lowest;
    info.ancestor = above.ancestor;
  }
  return infos[vertex].lowest;
}

void Dominators::compute(const FlowGraph &graph, const DepthFirstTree &tree) {
  infos.resize_for_overwrite(tree.size());
  for (Vertex vertex = 0; vertex < tree.size(); ++vertex) {
    Vertex parent = tree.parentOf(vertex);
    infos[vertex] = {parent, parent, parent, vertex, kNone, kNone};
  }

  // Vertices that wait on the entry are dominated by it, as they already say.
  for (Vertex vertex = tree.size() - 1; vertex > 0; --vertex) {
    Info &info = infos[vertex];
    for (Vertex waiting = info.firstWaiting; waiting != kNone;
         waiting = infos[waiting].nextWaiting) {
      Vertex lowest = findLowest(waiting, vertex);
      if (infos[lowest].semidominator < vertex)
        infos[waiting].dominator = lowest;
    }

    for (auto predecessor : graph.predecessorsOf(tree.nodeOf(vertex))) {
      Vertex from = tree.vertexOf(predecessor.node);
      if (from == kNone)
        continue;
      if (from > vertex)
        from = infos[findLowest(from, vertex)].semidominator;
      info.semidominator = std::min(info.semidominator, from);
    }
    info.dominator = info.semidominator;
    if (info.semidominator != tree.parentOf(vertex))
      info.nextWaiting =
          std::exchange(infos[info.semidominator].firstWaiting, vertex);
  }

  // Any other vertex named one that shares its immediate dominator.
  for (Info &info : infos)
    if (info.dominator != info.semidominator)
      info.dominator = infos[info.dominator].dominator;
}
