// A depth-first spanning tree of the reachable part of a flow graph.

#ifndef SLOTBENCH_SSA_DEPTHFIRSTTREE_H
#define SLOTBENCH_SSA_DEPTHFIRSTTREE_H

#include "src/ssa/FlowGraph.h"

namespace slotbench::ssa {

/// A reachable node, named by its place in preorder.
using Vertex = uint32_t;

class DepthFirstTree {
public:
  /// An edge outside the tree, with the deepest common ancestor of its ends.
  struct SideEdge {
    Vertex from, to, ancestor;
    bool isBackEdge() const { return to == ancestor; }
  };

  void compute(const FlowGraph &graph);

  uint32_t size() const { return vertices.size(); }
  /// kNone if `node` is unreachable.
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
  struct Frame {
    Vertex vertex;
    const FlowGraph::Successor *next, *end;
  };

  Buffer<Vertex> numbers;
  Buffer<VertexInfo> vertices;
  Buffer<Vertex> postorder;
  Buffer<SideEdge> sideEdges;
  Buffer<Frame> path;
};

} // namespace slotbench::ssa

#endif // SLOTBENCH_SSA_DEPTHFIRSTTREE_H
