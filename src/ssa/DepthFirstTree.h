// A depth-first spanning tree of the reachable part of a flow graph.

#ifndef SLOTBENCH_SSA_DEPTHFIRSTTREE_H
#define SLOTBENCH_SSA_DEPTHFIRSTTREE_H

#include "src/ssa/FlowGraph.h"

namespace slotbench::ssa {

/// The number of a reachable node in the preorder of the depth-first search.
using Vertex = uint32_t;

/// An array that lasts only while one graph is analysed. It lives on the stack,
/// where it has room for most functions.
template <typename T>
using Scratch = llvm::SmallVector<T, 256>;

class DepthFirstTree {
public:
  /// An edge outside the tree, with the deepest common ancestor of its ends.
  struct SideEdge {
    Vertex from, to, ancestor;
    bool isBackEdge() const { return to == ancestor; }
  };

  explicit DepthFirstTree(const FlowGraph &graph);

  uint32_t size() const { return vertices.size(); }
  /// Returns kNone if `node` is unreachable.
  Vertex vertexOf(Node node) const { return numbers[node]; }
  Node nodeOf(Vertex vertex) const { return vertices[vertex].node; }
  Vertex parentOf(Vertex vertex) const { return vertices[vertex].parent; }
  llvm::ArrayRef<Vertex> getPostorder() const { return postorder; }
  llvm::ArrayRef<SideEdge> getSideEdges() const { return sideEdges; }

private:
  struct VertexInfo {
    Node node;
    Vertex parent;
  };

  Scratch<Vertex> numbers;
  Scratch<VertexInfo> vertices;
  Scratch<Vertex> postorder;
  Scratch<SideEdge> sideEdges;
};

} // namespace slotbench::ssa

#endif // SLOTBENCH_SSA_DEPTHFIRSTTREE_H
