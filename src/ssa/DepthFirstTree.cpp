// Depth-first search with an explicit stack.

#include "src/ssa/DepthFirstTree.h"

using namespace slotbench::ssa;

void DepthFirstTree::compute(const FlowGraph &graph) {
  numbers.assign(graph.size(), kNone);
  vertices.clear();
  postorder.clear();
  sideEdges.clear();

  auto enter = [&](Node node, Vertex parent) {
    llvm::ArrayRef<FlowGraph::Successor> successors = graph.successorsOf(node);
    numbers[node] = size();
    path.push_back({size(), successors.begin(), successors.end()});
    vertices.push_back({node, parent});
  };
  enter(0, 0);

  while (!path.empty()) {
    Frame &top = path.back();
    if (top.next == top.end) {
      postorder.push_back(top.vertex);
      path.pop_back();
      continue;
    }
    Node successor = (top.next++)->node;
    Vertex target = numbers[successor];
    if (target == kNone) {
      enter(successor, top.vertex);
      continue;
    }
    // The path holds the source's ancestors in preorder, and those entered no
    // later than the target are its ancestors too.
    const Frame *past = llvm::partition_point(
        path, [&](const Frame &frame) { return frame.vertex <= target; });
    sideEdges.push_back({top.vertex, target, std::prev(past)->vertex});
  }
}
