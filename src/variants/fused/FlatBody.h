// One isolated region, such as a function body, with all the regions nested in
// it, as a single flow graph.
//
// A block is one node, or several where region ops divide it. A region op adds
// a node for each of its channels (see RegionModel.h), with an edge from each
// source and to each target. Scope edges from the node before the op keep what
// is inside it from dominating them, so a value that has to leave a region
// shows up as a merge at the channel, and as another at each target that needs
// it.

#ifndef SLOTBENCH_VARIANTS_FUSED_FLATBODY_H
#define SLOTBENCH_VARIANTS_FUSED_FLATBODY_H

#include "src/promote/DirectUse.h"
#include "src/ssa/SpanTree.h"
#include "src/variants/fused/PointerMap.h"

#include "mlir/Interfaces/MemorySlotInterfaces.h"

namespace slotbench {

/// An op that may access a slot.
struct Site {
  /// Null once it has been rewritten.
  mlir::Operation *op;
  /// The address operand, unless the kind is `None`.
  llvm::PointerIntPair<mlir::Value, 3, DirectKind> address;

  static Site of(mlir::Operation *op, DirectKind kind) {
    if (kind == DirectKind::None)
      return {op, {}};
    return {op, {op->getOperand(getAddressIndex(kind)), kind}};
  }
};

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

/// A region. A slot may be read, or written, in it only if it is allocated at
/// the depth of the barrier or deeper.
struct Scope {
  uint32_t depth, loadBarrier, storeBarrier;
  uint32_t regionOp, regionNumber;
  ssa::Node entry;
  /// The channel that its exits feed, or kNone.
  ssa::Node exitChannel;
};

struct RegionOp {
  /// Follows the op when it is rebuilt.
  mlir::Operation *op;
  /// Channels are consecutive nodes. Their first predecessor precedes the op.
  ssa::Node firstChannel;
  uint32_t numChannels;
};

class FlatBody {
public:
  FlatBody() { classIndices.reset(16); }

  /// Takes in `body`, and adds the isolated regions within it to `bodies`.
  void scan(mlir::Region &body, llvm::SmallVectorImpl<mlir::Region *> &bodies);

  /// Completes the graph and computes the spans, unless that is done already.
  void analyze();

  /// The first node of `block`, or kNone if it is not in this body.
  ssa::Node findNode(mlir::Block *block) const {
    return blockNodes.lookup(block);
  }
  const Scope &scopeOf(ssa::Node node) const {
    return scopes[nodes[node].owner];
  }
  /// For the last node of a block.
  mlir::Operation *getTerminator(ssa::Node node) const;

  ssa::FlowGraph graph;
  ssa::SpanTree spans;
  ssa::Buffer<FlatNode> nodes;
  ssa::Buffer<Site> sites;
  ssa::Buffer<mlir::PromotableAllocationOpInterface> allocators;
  llvm::SmallVector<RegionOp> regionOps;

private:
  /// What the scan needs to know of every op with some name.
  struct OpClass {
    DirectKind kind;
    bool isSite;
    mlir::PromotableAllocationOpInterface::Concept *allocator;
  };
  /// The class of the ops that are neither sites nor allocators.
  static constexpr uint32_t kIrrelevant = 0;

  uint32_t addClass(mlir::OperationName name);
  ssa::Node addNode(mlir::Block *block, uint32_t owner, NodeRole role);
  void scanScope(uint32_t scope, mlir::Region &region);
  ssa::Node scanBlock(ssa::Node node);
  ssa::Node addRegionOp(mlir::Operation *op, ssa::Node before);
  void addScope(mlir::Region &region, Scope outer);

  llvm::SmallVector<Scope> scopes;
  PointerMap blockNodes, classIndices;
  llvm::SmallVector<OpClass, 8> classes = {{}};
  llvm::SmallVectorImpl<mlir::Region *> *otherBodies = nullptr;
  /// In all bodies so far.
  size_t opsScanned = 0;
  bool isAnalyzed = false;
};

} // namespace slotbench

#endif // SLOTBENCH_VARIANTS_FUSED_FLATBODY_H
