// Finds loops from the innermost outwards, then lays them out.

#include "src/ssa/LoopOrder.h"

using namespace slotbench::ssa;

Vertex LoopOrder::findOutermost(Vertex vertex) {
  while (infos[vertex].outermost != vertex) {
    Vertex &next = infos[vertex].outermost;
    next = infos[next].outermost;
    vertex = next;
  }
  return vertex;
}

void LoopOrder::findLoopAt(Vertex header, const DepthFirstTree &tree) {
  llvm::ArrayRef<DepthFirstTree::SideEdge> edges = tree.getSideEdges();

  // An edge is held back until both its ends are in the subtree at hand, so one
  // that jumps into many nested loops is still followed only once.
  for (uint32_t edge = infos[header].firstBelow, next; edge != kNone;
       edge = next) {
    next = nextEdge[edge];
    if (edges[edge].isBackEdge()) {
      infos[header].isHeader = true;
      worklist.push_back(edges[edge].from);
    } else {
      Info &target = infos[findOutermost(edges[edge].to)];
      nextEdge[edge] = std::exchange(target.firstEntering, edge);
    }
  }

  while (!worklist.empty()) {
    Vertex member = findOutermost(worklist.pop_back_val());
    if (member == header)
      continue;
    Info &info = infos[member];
    info.header = info.outermost = header;
    infos[header].size += info.size;
    worklist.push_back(tree.parentOf(member));
    for (uint32_t edge = info.firstEntering; edge != kNone;
         edge = nextEdge[edge])
      worklist.push_back(edges[edge].from);
  }
}

void LoopOrder::compute(const DepthFirstTree &tree) {
  infos.resize_for_overwrite(tree.size());
  for (Vertex vertex = 0; vertex < tree.size(); ++vertex)
    infos[vertex] = {0, vertex, kNone, kNone, 1, 0, 1, false};
  nextEdge.clear();
  for (const DepthFirstTree::SideEdge &edge : tree.getSideEdges())
    nextEdge.push_back(
        std::exchange(infos[edge.ancestor].firstBelow, nextEdge.size()));

  // Nothing returns to the entry, so it heads no loop.
  for (Vertex vertex = tree.size() - 1; vertex > 0; --vertex)
    if (infos[vertex].firstBelow != kNone)
      findLoopAt(vertex, tree);

  // Within a loop, members and inner loops keep their reverse postorder.
  for (Vertex vertex : llvm::reverse(tree.getPostorder().drop_back())) {
    Info &info = infos[vertex];
    info.position = infos[info.header].nextFree;
    infos[info.header].nextFree += info.size;
    info.nextFree = info.position + 1;
  }
}
