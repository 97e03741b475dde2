// Follows a slot's address through its users, asking the hooks of each.

#include "src/promote/Legality.h"
#include "src/promote/DirectUse.h"
#include "src/promote/HookGuards.h"

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/RegionKindInterface.h"
#include "mlir/Interfaces/ControlFlowInterfaces.h"

using namespace mlir;
using namespace slotbench;

const DataLayout &UseChecker::getLayout(Operation *op) {
  while (op->getParentOp() && !isa<ModuleOp, DataLayoutOpInterface>(op))
    op = op->getParentOp();
  std::unique_ptr<DataLayout> &layout = layouts[op];
  if (!layout)
    layout = std::make_unique<DataLayout>(DataLayout::closest(op));
  return *layout;
}

Refusal UseChecker::addBlockingUse(Slot &slot, OpOperand &use) {
  Operation *op = use.getOwner();
  if (Refusal refusal = refuseAtSight(use))
    return refusal;
  if (!isa<PromotableOpInterface, PromotableMemOpInterface>(op))
    return {op, "its address escapes to this op"};

  if (!slot.hooks) {
    slot.hooks = std::make_unique<SlotHooks>();
    slot.hooks->layout = &getLayout(slot.allocator);
    userIndices.clear();
    toAsk.clear();
  }
  std::vector<HookedUser> &users = slot.hooks->users;
  auto [entry, isNew] = userIndices.try_emplace(op, users.size());
  if (isNew)
    users.push_back({op});
  if (users[entry->second].blockingUses.insert(&use).second)
    toAsk.push_back(entry->second);
  return {};
}

Refusal UseChecker::ask(Slot &slot, HookedUser &user) {
  const DataLayout &layout = *slot.hooks->layout;
  const Refusal declined = {user.op, "this op's use of it cannot be removed"};
  auto access = dyn_cast<PromotableMemOpInterface>(user.op);
  user.seen = getSlotAsSeenBy(slot, user);
  user.reads = access && access.loadsFrom(user.seen);
  user.writes = access && access.storesTo(user.seen);

  if (user.accessesSlot()) {
    if (Refusal refusal = guardAccess(slot, user))
      return refusal;
    if (!access.canUsesBeRemoved(user.seen, user.blockingUses, newUses, layout))
      return declined;
    user.reads = user.reads || !overwritesWholeSlot(slot, user.op);
    return {};
  }

  auto op = dyn_cast<PromotableOpInterface>(user.op);
  if (!op)
    return {user.op, "this op uses its address, but not to access it directly"};
  if (!op.canUsesBeRemoved(user.blockingUses, newUses, layout))
    return declined;
  addOverlookedUses(user.op, newUses);
  return {};
}

/// A user is asked again whenever it gains a blocking use, and only its last
/// answer counts. That needs no topological order, which the cycles of values
/// in unreachable code would not have.
Refusal UseChecker::askUsers(Slot &slot) {
  std::vector<HookedUser> &users = slot.hooks->users;
  answers.clear();
  for (size_t next = 0; next < toAsk.size();) {
    unsigned index = toAsk[next++]; // The list grows meanwhile.
    newUses.clear();
    answers.resize(users.size());
    answers[index] = ask(slot, users[index]);
    if (answers[index])
      continue;
    for (OpOperand *use : newUses)
      if (Refusal refusal = addBlockingUse(slot, *use))
        return refusal;
  }
  for (Refusal refusal : answers)
    if (refusal)
      return refusal;
  return {};
}

Refusal UseChecker::checkUses(Slot &slot) {
  slot.hooks.reset();
  slot.declarations.clear();
  for (OpOperand &use : slot.ptr.getUses()) {
    if (classifyUse(use, slot.elemType) != DirectKind::None)
      continue;
    if (isDeclaration(use.getOwner()) && isPlainAllocator(slot.allocator))
      slot.declarations.push_back(use.getOwner());
    else if (Refusal refusal = addBlockingUse(slot, use))
      return refusal;
  }
  return slot.hooks ? askUsers(slot) : Refusal();
}

Refusal UseChecker::check(Slot &slot) {
  Refusal refusal = checkUses(slot);
  if (!slot.hooks)
    return refusal;
  Type type = getTypeKeepingPadding(slot);
  return std::exchange(slot.elemType, type) == type ? refusal : checkUses(slot);
}

Refusal slotbench::checkAllocation(const Slot &slot) {
  Value address = slot.ptr;
  Region *region = address.getParentRegion();
  if (region->hasOneBlock() && mayBeGraphRegion(*region))
    return {slot.allocator,
            "it is in a graph region, where the order of ops means nothing"};
  return guardAllocation(slot);
}

Refusal slotbench::checkMerge(Block *block, Type type) {
  for (Operation *branch : block->getUsers()) {
    if (!isa<BranchOpInterface>(branch))
      return {branch, "this terminator cannot pass its value to a successor"};
    if (!canCarry(branch, type))
      return {branch, "this branch cannot pass a value of its type"};
  }
  return {};
}
