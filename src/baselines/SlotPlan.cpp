// Finds a slot's accesses, and the blocks that need an argument for its value.

#include "src/baselines/SlotPlan.h"
#include "src/memory/Pieces.h"
#include "src/memory/Regions.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Support/GenericIteratedDominanceFrontier.h"

using namespace mlir;
using namespace slotbench;

namespace {

using BlockSet = llvm::SmallPtrSet<Block *, 16>;

class SlotAnalyzer {
public:
  SlotAnalyzer(SlotPlan &plan, RegionAnalyses &analyses, bool throughRegions)
      : plan(plan), analyses(analyses), throughRegions(throughRegions),
        home(plan.allocation.slot.ptr.getParentBlock()) {}

  Refusal findAccesses();
  Refusal placeMerges(MergeChecker &checker);

private:
  /// The blocks of one region that access the slot, at any depth.
  struct RegionUse {
    llvm::SmallSetVector<Block *, 8> accessing;
    BlockSet writing;
  };

  Refusal addAccess(Operation *op, SlotPlan::Access access);
  bool readsBeforeWriting(Block *block) const;
  BlockSet findLiveBlocks(Region &region, const RegionUse &use) const;

  SlotPlan &plan;
  RegionAnalyses &analyses;
  bool throughRegions;
  Block *home;
  llvm::MapVector<Region *, RegionUse> regions;
};

} // namespace

/// Records an access at `op` and at each region op around it. A region op
/// counts as a read even if it only holds a write, since that write may not be
/// executed.
Refusal SlotAnalyzer::addAccess(Operation *op, SlotPlan::Access access) {
  plan.accesses[op] = access;
  for (Block *block = op->getBlock();; block = op->getBlock()) {
    Region *region = block->getParent();
    RegionUse &use = regions[region];
    bool isNew = use.accessing.insert(block);
    isNew |= access.writes && use.writing.insert(block).second;
    if (!isNew || region == home->getParent())
      return {};

    op = region->getParentOp();
    if (!throughRegions || !canPromoteThrough(*region, /*hasStores=*/false))
      return {op, kCannotReadInside};
    if (access.writes && !canPromoteThrough(*region, /*hasStores=*/true))
      return {op, kCannotWriteInside};
    SlotPlan::Access &outer = plan.accesses[op];
    outer.reads = true;
    outer.writes |= access.writes;
  }
}

Refusal SlotAnalyzer::findAccesses() {
  Allocation &allocation = plan.allocation;
  for (const Use &use : allocation.uses) {
    if (use.isMarker())
      continue;
    SlotPlan::Access access = {use.isSource() ||
                                   use.size < allocation.pieces.front().size,
                               !use.isSource(), &use};
    if (use.kind == UseKind::Hooked) {
      const HookedUser &user = allocation.hooks->users[use.position];
      access = {user.reads, user.stores, &use};
    }
    if (Refusal refusal = addAccess(use.getOp(), access))
      return refusal;
  }
  return {};
}

bool SlotAnalyzer::readsBeforeWriting(Block *block) const {
  for (Operation &op : *block)
    if (auto access = plan.accesses.find(&op);
        access != plan.accesses.end() &&
        (access->second.reads || access->second.writes))
      return access->second.reads;
  return false;
}

/// Returns the blocks at whose entry the slot is live.
BlockSet SlotAnalyzer::findLiveBlocks(Region &region,
                                      const RegionUse &use) const {
  SmallVector<Block *> worklist;
  for (Block *block : use.accessing)
    if (readsBeforeWriting(block))
      worklist.push_back(block);
  if (&region != home->getParent()) {
    auto parent = cast<RegionChannelInterface>(region.getParentOp());
    for (Block &block : region)
      if (!use.writing.contains(&block) && parent.isExit(&block.back()))
        worklist.push_back(&block);
  }

  BlockSet live;
  while (!worklist.empty()) {
    Block *block = worklist.pop_back_val();
    // The slot is never live into the block that allocates it, since each
    // execution of that block allocates it afresh.
    if (block == home || !live.insert(block).second)
      continue;
    for (Block *predecessor : block->getPredecessors())
      if (!use.writing.contains(predecessor))
        worklist.push_back(predecessor);
  }
  return live;
}

Refusal SlotAnalyzer::placeMerges(MergeChecker &checker) {
  for (auto &[region, use] : regions) {
    if (region->hasOneBlock() || use.writing.empty())
      continue;
    BlockSet live = findLiveBlocks(*region, use);
    llvm::IDFCalculatorBase<Block, false> frontier(
        analyses.getDominators(*region));
    frontier.setDefiningBlocks(use.writing);
    frontier.setLiveInBlocks(live);
    SmallVector<Block *> merges;
    frontier.calculate(merges);
    for (Block *block : merges) {
      if (Refusal refusal =
              checker.check(block, plan.allocation.pieces.front().type))
        return refusal;
      plan.mergeBlocks.insert(block);
    }
  }
  return {};
}

LogicalResult slotbench::planSlot(SlotPlan &plan, SlotCheckers &checkers,
                                  RegionAnalyses &analyses,
                                  bool throughRegions) {
  Allocation &allocation = plan.allocation;
  if (checkers.resolver.resolve(allocation, /*maySplit=*/false) ||
      !allocation.addressStores.empty() || Resolver::checkLayout(allocation) ||
      makeWholePiece(allocation))
    return failure();
  auto analyze = [&] {
    plan.accesses.clear();
    plan.mergeBlocks.clear();
    SlotAnalyzer analyzer(plan, analyses, throughRegions);
    return !analyzer.findAccesses() && !analyzer.placeMerges(checkers.merges);
  };
  return success(
      analyze() ||
      (allocation.hooks && allocation.hooks->dropNeedlessReads() && analyze()));
}
