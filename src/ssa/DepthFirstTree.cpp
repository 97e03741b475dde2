// Depth-first search with an explicit stack.

#include "src/ssa/DepthFirstTree.h"

using namespace slotbench::ssa;

DepthFirstTree::DepthFirstTree(const FlowGraph &graph)
    : numbers(graph.size(), kNone) {
  /// A vertex on the path from the entry, and its edges that are still to be
  /// followed.
  struct Frame {
    Vertex vertex;
    uint32_t numLeft;
    const FlowGraph::Successor *next;
  };
  Scratch<Frame> path;
  path.resize_for_overwrite(graph.size());
  vertices.resize_for_overwrite(graph.size());
  postorder.resize_for_overwrite(graph.size());
  sideEdges.reserve(graph.countEdges() + 1 -
                    std::min<size_t>(graph.size(), graph.countEdges()));

  uint32_t numEntered = 0, numFinished = 0;
  Frame *pathEnd = path.data();
  auto enter = [&](Node node, Vertex parent) {
    llvm::ArrayRef<FlowGraph::Successor> successors = graph.successorsOf(node);
    numbers[node] = numEntered;
    *pathEnd++ = {numEntered, uint32_t(successors.size()), successors.data()};
    vertices[numEntered++] = {node, parent};
  };
  enter(0, 0);

  while (pathEnd != path.data()) {
    Frame &top = pathEnd[-1];
    if (top.numLeft-- == 0) {
      postorder[numFinished++] = top.vertex;
      --pathEnd;
      continue;
    }
    Node successor = (top.next++)->node;
    Vertex target = numbers[successor];
    if (target == kNone) {
      enter(successor, top.vertex);
      continue;
    }
    // The path holds the ancestors of the edge's source in preorder. Those that
    // were entered no later than the edge's target are ancestors of the target
    // too.
    const Frame *past =
        std::partition_point(path.data(), pathEnd, [&](const Frame &frame) {
          return frame.vertex <= target;
        });
    sideEdges.push_back({top.vertex, target, std::prev(past)->vertex});
  }
  vertices.truncate(numEntered);
  postorder.truncate(numEntered);
}
