// One isolated region, such as a function body, with all the regions nested in
// it, as a single flow graph.
//
// A block is one node, or several where ops with regions divide it. Such an op
// also adds a node for each of its channels, which are the paths on which it
// can pass values (see RegionModel.h). A channel has an edge from each of its
// sources and to each of its targets. Scope edges from the node before the op
// keep the nodes inside the op from dominating those targets. So a value that
// has to leave a region needs a merge at the channel, and another at each
// target that uses it.
//
// A scope edge counts for dominance, but control never takes it. A merge is a
// block argument or region result that joins a slot's values, like a phi. A
// direct slot is an allocation that is only loaded and stored whole, in one
// type.

#ifndef SLOTBENCH_FUSED_FLATBODY_H
#define SLOTBENCH_FUSED_FLATBODY_H

#include "src/fused/Plan.h"

namespace slotbench {

/// Returns `*iterator`, without the call into MLIR's shared library that the
/// operator makes.
inline mlir::Operation &getOp(mlir::Block::iterator iterator) {
  return static_cast<mlir::Operation &>(*iterator.getNodePtr());
}

enum class NodeRole : uint8_t {
  /// The start of a block.
  Block,
  /// The rest of a block, after a region op.
  Results,
  Channel,
  /// Stands for a region that has no block, such as a missing else branch.
  EmptyRegion,
};

struct FlatNode {
  mlir::Block *block;
  /// The node's sites are consecutive in `BodyPlan::accesses`, from this index
  /// on.
  uint32_t firstSite;
  /// The index of the node's region in `FlatBody::scopes`. For a channel, the
  /// index of its op in `FlatBody::regionOps`.
  uint32_t owner : 30;
  NodeRole role : 2;
};

/// One region of the body, and what limits promotion into it.
struct Scope {
  /// The innermost op around this region inside which a slot from outside
  /// cannot be read (`loadBarrier`) or written (`storeBarrier`). `depth` is the
  /// nesting depth of that op's regions, and 0 if there is no such op.
  struct Barrier {
    mlir::Operation *op;
    uint32_t depth;
  };
  Barrier loadBarrier, storeBarrier;
  uint32_t depth;
  /// The depth of the innermost enclosing region whose op does not implement
  /// our `RegionChannelInterface`, but does implement MLIR's own interface for
  /// promotion through regions. 0 if there is none.
  uint32_t hookedDepth;
  uint32_t regionOp, regionNumber;
  ssa::Node entry;
  /// The channel that the region's exits pass values to, or kNone.
  ssa::Node exitChannel;
};

struct RegionOp {
  /// Updated when the op is replaced by one with more results.
  mlir::Operation *op;
  /// The nodes that end at the op, and that start after it.
  ssa::Node before, after;
  /// The op's channels are consecutive nodes. The first predecessor of each is
  /// `before`.
  ssa::Node firstChannel;
  uint32_t numChannels;
};

class FlatBody {
  /// Returns the function by which `blockNodes` reads the key of a node.
  auto blockOfNode() const {
    return [this](ssa::Node node) { return nodes[node].block; };
  }

public:
  FlatBody(BodyPlan &plan, Dialects &dialects)
      : plan(plan), dialects(dialects) {}

  /// Builds the graph of `body`, which must not be empty. Begins the plan with
  /// the ops that may access memory, and with the slots that may be direct.
  /// Adds the isolated regions within `body` to `bodies`, unless that is null.
  void scan(mlir::Region &body, llvm::SmallVectorImpl<mlir::Region *> *bodies);

  /// Completes `graph` and computes `spans`, unless that is done already.
  void analyze() {
    if (!isAnalyzed)
      computeSpans();
  }

  /// The first node of `block`, or kNone if it is not in this body.
  ssa::Node findNode(mlir::Block *block) const {
    return blockNodes.lookup(block, blockOfNode());
  }
  /// Frees the tables behind `findNode` and `BodyPlan::findDirectSlot`, which
  /// must not be called again before the next scan.
  void dropIndices() {
    blockNodes.shrink();
    plan.directSlots.shrink();
  }
  const Scope &scopeOf(ssa::Node node) const {
    return scopes[nodes[node].owner];
  }
  const RegionOp &opOf(uint32_t scope) const {
    return regionOps[scopes[scope].regionOp];
  }
  /// Returns the terminator of `node`, which must be the last node of its
  /// block.
  mlir::Operation *getTerminator(ssa::Node node) const;

  ssa::FlowGraph graph;
  ssa::SpanTree spans;
  ssa::GrowingArray<FlatNode> nodes;
  llvm::SmallVector<Scope, 4> scopes;
  llvm::SmallVector<RegionOp, 4> regionOps;
  /// The allocators that the scan could not add as direct slots.
  ssa::Buffer<mlir::Operation *> otherAllocators;
  /// The models of the dialects of the body's branches. Null stands for the
  /// branches that have no model, or no `BranchOpInterface`.
  llvm::SmallVector<DialectModel *, 2> branchModels;
  /// For each scope that MLIR's region interface promotes through, the last
  /// node of each of its blocks.
  llvm::DenseMap<uint32_t, llvm::SmallVector<ssa::Node, 1>> hookedBlockEnds;
  /// Whether any scope has a barrier or a `hookedDepth`.
  bool hasBarriers = false;
  bool hasForeignAllocators = false;

private:
  void computeSpans();
  ssa::Node addNode(mlir::Block *block, uint32_t owner, NodeRole role);
  ssa::Node getBlockNode(mlir::Block *block, uint32_t scope);
  void addBranch(mlir::Operation *branch, ssa::Node from, uint32_t scope);
  void scanScope(uint32_t scope, mlir::Region &region);
  ssa::Node scanBlock(ssa::Node first, bool isEntry);
  bool retype(Slot &slot, mlir::Operation *access, const OpClass &opClass);
  bool isDirectUse(Slot &slot, mlir::Operation *op, const OpClass &opClass);
  void addSite(mlir::Operation *op, const OpClass &opClass, ssa::Node node);
  void addAllocator(mlir::Operation *op, const OpClass &opClass, ssa::Node home,
                    bool isEntry);
  ssa::Node addRegionOp(mlir::Operation *op, ssa::Node before);
  void addScope(mlir::Region &region, Scope outer);

  BodyPlan &plan;
  Dialects &dialects;
  PointerIndex blockNodes;

  llvm::SmallVectorImpl<mlir::Region *> *otherBodies = nullptr;
  /// The last entry block that was found not to be in a graph region.
  mlir::Block *orderedBlock = nullptr;
  /// The number of ops in all the bodies scanned so far.
  size_t opsScanned = 0;
  bool isAnalyzed = false;
};

} // namespace slotbench

#endif // SLOTBENCH_FUSED_FLATBODY_H
