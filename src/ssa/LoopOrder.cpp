// Finds loops from the innermost outwards, then numbers their nodes.

#include "src/ssa/LoopOrder.h"

using namespace slotbench::ssa;

namespace {

class LoopFinder {
public:
  explicit LoopFinder(const DepthFirstTree &tree);
  Scratch<LoopPlace> numberVertices();

private:
  struct Info {
    /// The header of the innermost loop around this vertex, or the entry.
    Vertex header;
    /// A link in a union-find forest, whose roots are the headers of the
    /// outermost loops found so far.
    Vertex outermost;
    /// The heads of two lists of side edges, which are the edges outside the
    /// depth-first tree. `firstBelow` has those whose ends have this vertex as
    /// their deepest common ancestor. `firstEntering` has those that enter this
    /// vertex or the loop that it heads.
    uint32_t firstBelow, firstEntering;
    /// The number of nodes in the loop that it heads, or else 1.
    uint32_t size : 31;
    bool isHeader : 1;
  };

  Vertex findOutermost(Vertex vertex);
  void findLoopAt(Vertex header);

  const DepthFirstTree &tree;
  Scratch<Info> infos;
  /// For each side edge, the next in its list.
  Scratch<uint32_t> nextEdge;
  Scratch<Vertex> worklist;
};

} // namespace

Vertex LoopFinder::findOutermost(Vertex vertex) {
  while (infos[vertex].outermost != vertex) {
    Vertex &next = infos[vertex].outermost;
    next = infos[next].outermost;
    vertex = next;
  }
  return vertex;
}

void LoopFinder::findLoopAt(Vertex header) {
  llvm::ArrayRef<DepthFirstTree::SideEdge> edges = tree.getSideEdges();

  // An edge is looked at only once both its ends are in the subtree of
  // `header`, so an edge that jumps into many nested loops is followed once.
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

LoopFinder::LoopFinder(const DepthFirstTree &tree) : tree(tree) {
  infos.resize_for_overwrite(tree.size());
  for (Vertex vertex = 0; vertex < tree.size(); ++vertex)
    infos[vertex] = Info{0, vertex, kNone, kNone, 1, false};
  llvm::ArrayRef<DepthFirstTree::SideEdge> edges = tree.getSideEdges();
  if (llvm::none_of(edges, [](auto edge) { return edge.isBackEdge(); }))
    return;

  nextEdge.resize_for_overwrite(edges.size());
  for (auto [index, edge] : llvm::enumerate(edges))
    nextEdge[index] = std::exchange(infos[edge.ancestor].firstBelow, index);
  // No edge returns to the entry, so it heads no loop.
  for (Vertex vertex = tree.size() - 1; vertex > 0; --vertex)
    if (infos[vertex].firstBelow != kNone)
      findLoopAt(vertex);
}

/// Within a loop, members and inner loops keep their reverse postorder.
Scratch<LoopPlace> LoopFinder::numberVertices() {
  Scratch<LoopPlace> places;
  places.resize_for_overwrite(tree.size());
  places[0] = {0, 0};
  // The lists of edges are no longer needed, so a header's `firstBelow` now
  // holds the next free position in its loop.
  constexpr auto nextFree = &Info::firstBelow;
  infos[0].*nextFree = 1;
  for (Vertex vertex : llvm::reverse(tree.getPostorder().drop_back())) {
    Info &info = infos[vertex];
    Position position = infos[info.header].*nextFree;
    infos[info.header].*nextFree += info.size;
    info.*nextFree = position + 1;
    places[vertex] = {position, info.isHeader ? uint32_t(info.size) : 0};
  }
  return places;
}

Scratch<LoopPlace> slotbench::ssa::findLoopOrder(const DepthFirstTree &tree) {
  return LoopFinder(tree).numberVertices();
}
