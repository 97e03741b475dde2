// Calls the dialects' hooks, in an order in which each finds what it needs.

#include "src/promote/AccessRewriter.h"
#include "src/promote/DirectUse.h"
#include "src/promote/HookGuards.h"

using namespace mlir;
using namespace slotbench;

static bool isObserved(const Slot &slot) {
  return slot.hooks && !slot.hooks->observers.empty();
}

void AccessRewriter::begin(Slot &slot) {
  if (!slot.hooks)
    return;
  for (HookedUser &user : slot.hooks->users) {
    if (user.accessesSlot())
      continue;
    auto op = cast<PromotableOpInterface>(user.op);
    user.observes = op.requiresReplacedValues();
    if (user.observes)
      slot.hooks->observers.push_back(op);
  }
}

Value AccessRewriter::getDefault(Slot &slot) {
  if (!slot.defaultValue) {
    setInsertionPointToTop(rewriter, slot.ptr.getParentBlock());
    slot.defaultValue = slot.allocator.getDefaultValue(slot, rewriter);
  }
  return slot.defaultValue;
}

/// Use lists run from the newest use, and so do the declarations.
void AccessRewriter::describeHere(const Slot &slot, Value value) {
  for (Operation *declaration : llvm::reverse(slot.declarations))
    describe(declaration, value, rewriter);
}

Value AccessRewriter::takeStore(Slot &slot, Operation *store) {
  Value value = store->getOperand(0);
  if (!slot.declarations.empty()) {
    rewriter.setInsertionPoint(store);
    describeHere(slot, value);
  }
  if (isObserved(slot)) {
    slot.hooks->written.emplace_back(store, value);
    slot.hooks->doomed.push_back(store);
  } else {
    erase(store);
  }
  return value;
}

Value AccessRewriter::rewriteHooked(Slot &slot, HookedUser &user,
                                    Value reaching, bool isReachable) {
  auto op = cast<PromotableMemOpInterface>(user.op);
  SlotHooks &hooks = *slot.hooks;
  if (!reaching)
    reaching = getDefault(slot);
  Block *block = op->getBlock();
  Operation *before = op->getPrevNode(), *after = op->getNextNode();

  Value written;
  if (user.writes && isReachable) {
    // An observer puts its record right after the op that it is given, so the
    // helpers go before the access. They cannot if they may use its results.
    if (op->getNumResults() == 0)
      rewriter.setInsertionPoint(op);
    else
      rewriter.setInsertionPointAfter(op);
    written = op.getStored(user.seen, rewriter, reaching, *hooks.layout);
    if (isObserved(slot))
      hooks.written.emplace_back(after ? after->getPrevNode() : op, written);
  }

  rewriter.setInsertionPointAfter(op);
  if (op.removeBlockingUses(user.seen, user.blockingUses, rewriter, reaching,
                            *hooks.layout) == DeletionKind::Delete)
    hooks.doomed.push_back(op);

  helpers.clear();
  for (Operation *helper = before ? before->getNextNode() : &block->front();
       helper != after; helper = helper->getNextNode()) {
    if (helper == op)
      continue;
    mendAlignment(op, helper);
    helpers.push_back(helper);
  }
  if (written) {
    rewriter.setInsertionPoint(after ? after : op);
    describeHere(slot, written);
  }
  return written;
}

void AccessRewriter::removeOtherUsers(Slot &slot) {
  if (!slot.hooks)
    return;
  SlotHooks &hooks = *slot.hooks;
  SmallVector<Operation *, 1> doomedObservers;
  for (HookedUser &user : llvm::reverse(hooks.users)) {
    if (user.accessesSlot())
      continue;
    rewriter.setInsertionPointAfter(user.op);
    if (cast<PromotableOpInterface>(user.op).removeBlockingUses(
            user.blockingUses, rewriter) == DeletionKind::Keep)
      continue;
    if (user.observes)
      doomedObservers.push_back(user.op);
    else
      hooks.doomed.push_back(user.op);
  }

  for (PromotableOpInterface observer : hooks.observers) {
    rewriter.setInsertionPointAfter(observer);
    observer.visitReplacedValues(hooks.written, rewriter);
  }

  // Only doomed ops still use these results, and may do so in a cycle.
  for (Operation *op : hooks.doomed) {
    op->dropAllUses();
    erase(op);
  }
  // The hook for new arguments looks for observers among all the slot's users,
  // so they stay, and everything else has gone first.
  hooks.doomed.assign(doomedObservers);
}

void AccessRewriter::announceArgument(Slot &slot, BlockArgument argument) {
  bool isPlain = isPlainAllocator(slot.allocator);
  if (isPlain && slot.declarations.empty())
    return;
  setInsertionPointToTop(rewriter, argument.getOwner());
  if (isPlain)
    describeHere(slot, argument);
  else
    slot.allocator.handleBlockArgument(slot, argument, rewriter);
}

PromotableAllocationOpInterface AccessRewriter::complete(Slot &slot) {
  for (Operation *declaration : slot.declarations)
    erase(declaration);
  if (slot.hooks) {
    for (Operation *op : slot.hooks->doomed) {
      op->dropAllUses();
      erase(op);
    }
  }
  if (!slot.defaultValue && isPlainAllocator(slot.allocator)) {
    erase(slot.allocator);
    return nullptr;
  }

  // Hooks count on a default value, and erase the allocator without telling the
  // rewriter.
  Value defaultValue = getDefault(slot);
  if (auto *listener =
          dyn_cast_if_present<RewriterBase::Listener>(rewriter.getListener()))
    listener->notifyOperationErased(slot.allocator);
  rewriter.setInsertionPoint(slot.allocator);
  return slot.allocator.handlePromotionComplete(slot, defaultValue, rewriter)
      .value_or(nullptr);
}
