// Replaces the loads and stores of one slot with SSA values, walking the blocks
// in dominance order. A null value means that the slot is undefined.

#include "src/baselines/SlotRenamer.h"
#include "src/memory/AccessRewriter.h"
#include "src/memory/Regions.h"

#include "mlir/Interfaces/ControlFlowInterfaces.h"

using namespace mlir;
using namespace slotbench;

namespace {

class SlotRenamer {
public:
  SlotRenamer(SlotPlan &plan, RegionAnalyses &analyses, Editor &editor,
              Dialects &dialects, bool replaceBlocks)
      : plan(plan), allocation(plan.allocation),
        piece(allocation.pieces.front()), analyses(analyses), editor(editor),
        rewriter(editor.builder), accesses(editor, dialects),
        replaceBlocks(replaceBlocks) {}

  void run(PromotionStats &stats);

private:
  struct Visit {
    Region *region;
    Value entryValue;
    bool isReachable;
    /// Whether the terminators that leave the region must yield the slot's
    /// value.
    bool yields = false;
  };

  void visitRegion(const Visit &visit);
  Value visitBlock(Block *block, Value value, bool isReachable,
                   const Visit &visit);
  Value rewriteAccess(Operation *op, const SlotPlan::Access &access,
                      Value value, bool isReachable);
  Value rewriteUse(const Use &use, Value value);
  Value carryThrough(Operation *op, Value value);
  void appendToTerminator(Operation *terminator, Value value,
                          const Visit &visit);
  BlockArgument addArgument(Block *block);
  Block *addMerge(Block *block);
  Value orDefault(Value value) {
    return value ? value : accesses.getUndefined(allocation, piece.type);
  }

  SlotPlan &plan;
  Allocation &allocation;
  const Piece &piece;
  RegionAnalyses &analyses;
  Editor &editor;
  RewriterBase &rewriter;
  AccessRewriter accesses;
  bool replaceBlocks;
  /// The regions that are still to be visited. An inner region can wait, since
  /// no value defined in it is used outside.
  SmallVector<Visit> visits;
  SmallVector<BlockArgument> arguments;
};

} // namespace

BlockArgument SlotRenamer::addArgument(Block *block) {
  return arguments.emplace_back(
      block->addArgument(piece.type, allocation.slot.ptr.getLoc()));
}

/// Adds an argument for the slot to `block`, and returns the block that has it.
/// With `replaceBlocks` that is a new block, since a rewriter cannot change a
/// block's signature.
Block *SlotRenamer::addMerge(Block *block) {
  if (replaceBlocks) {
    SmallVector<Location> locations = llvm::map_to_vector(
        block->getArguments(), [](Value value) { return value.getLoc(); });
    Block *fresh =
        rewriter.createBlock(block, block->getArgumentTypes(), locations);
    rewriter.replaceAllUsesWith(block, fresh);
    plan.mergeBlocks.erase(block);
    plan.mergeBlocks.insert(fresh);
    rewriter.mergeBlocks(block, fresh, fresh->getArguments());
    block = fresh;
  }
  addArgument(block);
  return block;
}

/// Rebuilds the region op `op` so that it passes the slot's value into and out
/// of its regions, and returns the new result.
Value SlotRenamer::carryThrough(Operation *op, Value value) {
  auto channels = cast<RegionChannelInterface>(op).getChannels();
  SmallVector<ChannelSlots, 2> batches;
  for (const RegionChannel &channel : channels) {
    batches.push_back({{piece.type}, {}});
    if (channel.fromOp)
      batches.back().initialValues.push_back(orDefault(value));
  }
  for (Region &region : op->getRegions())
    analyses.forget(region);
  Operation *wider = widenRegionOp(op, batches, rewriter);
  retireRegionOp(op, wider, rewriter);

  size_t first = visits.size();
  for (Region &region : wider->getRegions())
    visits.push_back({&region, value, /*isReachable=*/true});
  for (const RegionChannel &channel : channels) {
    for (unsigned region : channel.fromRegions)
      visits[first + region].yields = true;
    for (unsigned region : channel.toRegions)
      visits[first + region].entryValue =
          addArgument(&wider->getRegion(region).front());
  }
  return wider->getResults().back();
}

/// Rewrites an access by an op that src/dialects/ describes, as opposed to one
/// that is known only through MLIR's interfaces. Returns the slot's value after
/// the access.
Value SlotRenamer::rewriteUse(const Use &use, Value value) {
  if (use.type == piece.type && !allocation.hooks) {
    if (use.isSource()) {
      editor.replace(use.getOp(), orDefault(value));
      return value;
    }
    if (piece.descriptions.empty()) {
      value = use.getOp()->getOperand(0);
      editor.erase(use.getOp());
      return value;
    }
  }
  accesses.begin(use.getOp(), use.kind, use.size);
  allocation.forEachPart(use, [&](PiecePart part) {
    if (use.isSource())
      return accesses.read(allocation, part, {value});
    Content content = accesses.write(allocation, part, {value});
    value =
        content.value ? accesses.getValue(allocation, piece, content) : Value();
  });
  accesses.end(allocation);
  return value;
}

/// Returns the slot's value after `op`.
Value SlotRenamer::rewriteAccess(Operation *op, const SlotPlan::Access &access,
                                 Value value, bool isReachable) {
  if (!access.use) {
    if (access.writes && isReachable)
      return carryThrough(op, value);
    for (Region &region : op->getRegions())
      visits.push_back({&region, value, isReachable});
    return value;
  }
  Value after = access.use->kind == UseKind::Hooked
                    ? accesses.rewriteHooked(allocation, *access.use,
                                             {access.reads ? value : Value()},
                                             isReachable)
                    : rewriteUse(*access.use, value);
  return access.writes && isReachable ? after : value;
}

void SlotRenamer::appendToTerminator(Operation *terminator, Value value,
                                     const Visit &visit) {
  for (auto [index, successor] : llvm::enumerate(terminator->getSuccessors())) {
    if (!plan.mergeBlocks.contains(successor))
      continue;
    Value operand = orDefault(value);
    rewriter.startOpModification(terminator);
    cast<BranchOpInterface>(terminator)
        .getSuccessorOperands(index)
        .append(operand);
    rewriter.finalizeOpModification(terminator);
  }
  if (visit.yields && cast<RegionChannelInterface>(terminator->getParentOp())
                          .isExit(terminator))
    appendOperands(terminator, orDefault(value));
}

/// Returns the slot's value at the end of `block`. Dominance says nothing about
/// unreachable code, so there the slot is always undefined.
Value SlotRenamer::visitBlock(Block *block, Value value, bool isReachable,
                              const Visit &visit) {
  if (plan.mergeBlocks.contains(block)) {
    block = addMerge(block);
    if (isReachable)
      value = block->getArguments().back();
  }
  for (Operation &op : llvm::make_early_inc_range(*block)) {
    auto entry = plan.accesses.find(&op);
    if (entry == plan.accesses.end())
      continue;
    // Erase the entry first, since a new op may be allocated at the address of
    // the op that is erased.
    SlotPlan::Access access = entry->second;
    plan.accesses.erase(entry);
    value = rewriteAccess(&op, access, value, isReachable);
  }
  if (!block->empty())
    appendToTerminator(&block->back(), value, visit);
  return value;
}

void SlotRenamer::visitRegion(const Visit &visit) {
  Region &region = *visit.region;
  if (region.empty())
    return;
  if (region.hasOneBlock()) {
    visitBlock(&region.front(), visit.entryValue, visit.isReachable, visit);
    return;
  }

  // The dominator tree and the order still hold the old address of a block that
  // was replaced. That is safe, since they use it only as a key.
  auto &dominators = analyses.getDominators(region);
  const RegionAnalyses::BlockOrder &order = analyses.getOrder(region);
  SmallVector<Value> exitValues;
  exitValues.reserve(order.blocks.size());
  for (Block *block : order.blocks) {
    DominanceInfoNode *node = dominators.getNode(block);
    Value value;
    if (node && node->getIDom())
      value = exitValues[order.indices.at(node->getIDom()->getBlock())];
    else if (node)
      value = visit.entryValue;
    exitValues.push_back(
        visitBlock(block, value, node && visit.isReachable, visit));
  }
}

void SlotRenamer::run(PromotionStats &stats) {
  visits.push_back(
      {allocation.slot.ptr.getParentRegion(), Value(), /*isReachable=*/true});
  while (!visits.empty())
    visitRegion(visits.pop_back_val());

  for (BlockArgument argument : arguments)
    accesses.announce(allocation, piece, argument);
  accesses.removeUsers(allocation);
  accesses.finish();
  accesses.removeAllocator(allocation);
  ++stats.slotsPromoted;
  stats.argumentsAdded += arguments.size();
}

void slotbench::renameSlot(SlotPlan &plan, RegionAnalyses &analyses,
                           Editor &editor, Dialects &dialects,
                           bool replaceBlocks, PromotionStats &stats) {
  SlotRenamer(plan, analyses, editor, dialects, replaceBlocks).run(stats);
}
