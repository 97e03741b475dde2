// One isolated region, such as a function body, with all the regions nested in
// it, as a single flow graph.
//
// A block is one node, or several where region ops divide it. A region op adds
// a node for each of its channels (see RegionModel.h), with an edge from each
// source and to each target. Scope edges from the node before the op keep what
// is inside it from dominating them, so a value that has to leave a region
// shows up as a merge at the channel, and as another at each target that needs
// it.

#ifndef SLOTBENCH_FUSED_FLATBODY_H
#define SLOTBENCH_FUSED_FLATBODY_H

#include "src/fused/Plan.h"

namespace slotbench {

enum class NodeRole : uint8_t {
  /// The start of a block.
  Block,
  /// The rest of a block, after a region op.
  Results,
  Channel,
  /// Stands for a region without blocks, until it gains one.
  EmptyRegion,
};

struct FlatNode {
  mlir::Block *block;
  uint32_t firstSite, endSite;
  /// Its index among the scopes. For a channel, that of its op among the region
  /// ops.
  uint32_t owner;
  NodeRole role;
};

/// A region.
struct Scope {
  /// The innermost op around it that a slot from outside cannot be read, or
  /// written, in. `depth` is that of the op's regions, and 0 if there is none.
  struct Barrier {
    mlir::Operation *op;
    uint32_t depth;
  };
  Barrier loadBarrier, storeBarrier;
  uint32_t depth;
  /// The depth of the innermost region that only hooks can promote through.
  uint32_t hookedDepth;
  uint32_t regionOp, regionNumber;
  ssa::Node entry;
  /// The channel that its exits feed, or kNone.
  ssa::Node exitChannel;
};

struct RegionOp {
  /// Follows the op when it is rebuilt.
  mlir::Operation *op;
  /// The nodes that end at the op, and that start after it.
  ssa::Node before, after;
  /// Channels are consecutive nodes. Their first predecessor is `before`.
  ssa::Node firstChannel;
  uint32_t numChannels;
};

class FlatBody {
public:
  FlatBody(Plan &plan, Dialects &dialects) : plan(plan), dialects(dialects) {}

  /// Takes in `body`, which is not empty, and begins the plan with its sites
  /// and with the slots that may be direct. Adds the isolated regions within it
  /// to `bodies`, unless that is null.
  void scan(mlir::Region &body, llvm::SmallVectorImpl<mlir::Region *> *bodies);

  /// Completes the graph and computes the spans, unless that is done already.
  void analyze() {
    if (!isAnalyzed)
      computeSpans();
  }

  /// The first node of `block`, or kNone if it is not in this body.
  ssa::Node findNode(mlir::Block *block) const {
    return blockNodes.lookup(block);
  }
  const Scope &scopeOf(ssa::Node node) const {
    return scopes[nodes[node].owner];
  }
  const RegionOp &opOf(uint32_t scope) const {
    return regionOps[scopes[scope].regionOp];
  }
  /// For the last node of a block.
  mlir::Operation *getTerminator(ssa::Node node) const;

  ssa::FlowGraph graph;
  ssa::SpanTree spans;
  ssa::Buffer<FlatNode> nodes;
  llvm::SmallVector<Scope, 4> scopes;
  llvm::SmallVector<RegionOp, 4> regionOps;
  /// The allocators of all slots that are not direct.
  ssa::Buffer<mlir::Operation *> otherAllocators;
  /// By scope, the last node of each block, where hooks promote through it.
  llvm::DenseMap<uint32_t, llvm::SmallVector<ssa::Node, 1>> hookedBlockEnds;
  /// Whether any scope has a barrier or is hooked.
  bool hasBarriers = false;
  bool hasForeignAllocators = false;

private:
  void computeSpans();
  ssa::Node addNode(mlir::Block *block, uint32_t owner, NodeRole role);
  void scanScope(uint32_t scope, mlir::Region &region);
  ssa::Node scanBlock(ssa::Node first, bool isEntry);
  void addSite(mlir::Operation *op, const OpClass &opClass, ssa::Node node);
  void addAllocator(mlir::Operation *op, const OpClass &opClass, ssa::Node home,
                    bool isEntry);
  ssa::Node addRegionOp(mlir::Operation *op, ssa::Node before);
  void addScope(mlir::Region &region, Scope outer);

  Plan &plan;
  Dialects &dialects;
  PointerMap blockNodes;
  llvm::SmallVectorImpl<mlir::Region *> *otherBodies = nullptr;
  /// The last entry block that was found not to be in a graph region.
  mlir::Block *orderedBlock = nullptr;
  /// In all bodies so far.
  size_t opsScanned = 0;
  bool isAnalyzed = false;
};

} // namespace slotbench

#endif // SLOTBENCH_FUSED_FLATBODY_H
