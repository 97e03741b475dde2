// Finds a slot's accesses, and the blocks where its values merge.

#include "src/variants/classic/SlotPlan.h"
#include "src/promote/Regions.h"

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
        home(plan.slot.ptr.getParentBlock()) {}

  Refusal findAccesses();
  Refusal placeMerges();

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

/// A region op counts as a read even if it only writes, since the write may not
/// happen.
Refusal SlotAnalyzer::addAccess(Operation *op, SlotPlan::Access access) {
  plan.accesses[op] = access;
  for (Block *block = op->getBlock();; block = op->getBlock()) {
    Region *region = block->getParent();
    RegionUse &use = regions[region];
    bool isNews = use.accessing.insert(block);
    isNews |= access.writes && use.writing.insert(block).second;
    if (!isNews || region == home->getParent())
      return {};

    op = region->getParentOp();
    if (!throughRegions || !canPromoteThrough(*region, /*hasStores=*/false))
      return {op, "it is accessed inside this op, which cannot pass it values"};
    if (access.writes && !canPromoteThrough(*region, /*hasStores=*/true))
      return {op, "it is written inside this op, which cannot yield its value"};
    SlotPlan::Access &outer = plan.accesses[op];
    outer.reads = true;
    outer.writes |= access.writes;
  }
}

Refusal SlotAnalyzer::findAccesses() {
  Slot &slot = plan.slot;
  for (OpOperand &use : slot.ptr.getUses()) {
    DirectKind kind = classifyUse(use, slot.elemType);
    bool reads = kind == DirectKind::Load, writes = kind == DirectKind::Store;
    if (reads || writes) {
      if (Refusal refusal = addAccess(use.getOwner(), {reads, writes, kind}))
        return refusal;
    } else if (kind != DirectKind::None) {
      plan.markers.push_back(use.getOwner());
    }
  }
  if (!slot.hooks)
    return {};
  for (HookedUser &user : slot.hooks->users)
    if (user.accessesSlot())
      if (Refusal refusal = addAccess(
              user.op, {user.reads, user.writes, DirectKind::None, &user}))
        return refusal;
  return {};
}

bool SlotAnalyzer::readsBeforeWriting(Block *block) const {
  for (Operation &op : *block)
    if (auto access = plan.accesses.find(&op); access != plan.accesses.end())
      return access->second.reads;
  return false;
}

/// The blocks at whose entry the slot is live.
BlockSet SlotAnalyzer::findLiveBlocks(Region &region,
                                      const RegionUse &use) const {
  SmallVector<Block *> worklist;
  for (Block *block : use.accessing)
    if (readsBeforeWriting(block))
      worklist.push_back(block);
  if (&region != home->getParent()) {
    auto parent = cast<PromotableRegionOpInterface>(region.getParentOp());
    for (Block &block : region)
      if (!use.writing.contains(&block) && parent.isExit(&block.back()))
        worklist.push_back(&block);
  }

  BlockSet live;
  while (!worklist.empty()) {
    Block *block = worklist.pop_back_val();
    // Each pass through its own block allocates the slot afresh.
    if (block == home || !live.insert(block).second)
      continue;
    for (Block *predecessor : block->getPredecessors())
      if (!use.writing.contains(predecessor))
        worklist.push_back(predecessor);
  }
  return live;
}

Refusal SlotAnalyzer::placeMerges() {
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
      if (Refusal refusal = checkMerge(block, plan.slot.elemType))
        return refusal;
      plan.mergeBlocks.insert(block);
    }
  }
  return {};
}

Refusal slotbench::planSlot(SlotPlan &plan, UseChecker &checker,
                            RegionAnalyses &analyses, bool throughRegions) {
  if (Refusal refusal = checkAllocation(plan.slot))
    return refusal;
  if (Refusal refusal = checker.check(plan.slot))
    return refusal;
  SlotAnalyzer analyzer(plan, analyses, throughRegions);
  if (Refusal refusal = analyzer.findAccesses())
    return refusal;
  return analyzer.placeMerges();
}
