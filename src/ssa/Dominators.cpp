// Finds semidominators in reverse preorder, and dominators from them.

#include "src/ssa/Dominators.h"

using namespace slotbench::ssa;

namespace {

/// The vertices whose semidominators are known, as the forest that Lengauer and
/// Tarjan link and evaluate.
struct Forest {
  struct Info {
    Vertex semidominator;
    /// `lowest` has the least semidominator on the path up to `ancestor`.
    Vertex ancestor, lowest;
    /// The vertices whose semidominator is this vertex, as a linked list.
    Vertex firstWaiting, nextWaiting;
  };

  /// Returns the vertex of least semidominator among `vertex` and those of its
  /// ancestors that come after `current`.
  Vertex findLowest(Vertex vertex, Vertex current) {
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

  Scratch<Info> infos;
  Scratch<Vertex> path;
};

} // namespace

Scratch<Vertex>
slotbench::ssa::findImmediateDominators(const FlowGraph &graph,
                                        const DepthFirstTree &tree) {
  Forest forest;
  Scratch<Forest::Info> &infos = forest.infos;
  Scratch<Vertex> dominators;
  infos.resize_for_overwrite(tree.size());
  dominators.resize_for_overwrite(tree.size());
  for (Vertex vertex = 0; vertex < tree.size(); ++vertex) {
    Vertex parent = tree.parentOf(vertex);
    infos[vertex] = {parent, parent, vertex, kNone, kNone};
  }

  // The loop leaves out the entry. If a vertex's semidominator is the entry, so
  // is its immediate dominator, and `dominators` already holds that.
  dominators[0] = 0;
  for (Vertex vertex = tree.size() - 1; vertex > 0; --vertex) {
    Forest::Info &info = infos[vertex];
    for (Vertex waiting = info.firstWaiting; waiting != kNone;
         waiting = infos[waiting].nextWaiting) {
      Vertex lowest = forest.findLowest(waiting, vertex);
      if (infos[lowest].semidominator < vertex)
        dominators[waiting] = lowest;
    }

    for (auto predecessor : graph.predecessorsOf(tree.nodeOf(vertex))) {
      Vertex from = tree.vertexOf(predecessor.node);
      if (from == kNone)
        continue;
      if (from > vertex)
        from = infos[forest.findLowest(from, vertex)].semidominator;
      info.semidominator = std::min(info.semidominator, from);
    }
    dominators[vertex] = info.semidominator;
    if (info.semidominator != tree.parentOf(vertex))
      info.nextWaiting =
          std::exchange(infos[info.semidominator].firstWaiting, vertex);
  }

  // An entry of `dominators` that is not the vertex's semidominator names an
  // earlier vertex with the same immediate dominator.
  for (Vertex vertex = 1; vertex < tree.size(); ++vertex)
    if (dominators[vertex] != infos[vertex].semidominator)
      dominators[vertex] = dominators[dominators[vertex]];
  return dominators;
}
