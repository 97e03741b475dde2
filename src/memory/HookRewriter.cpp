// Rewrites a slot's users and removes its allocator through the methods of
// MLIR's memory-slot interfaces, which we call hooks.

#include "src/memory/HookRewriter.h"

using namespace mlir;
using namespace slotbench;

Value HookRewriter::getDefault(Allocation &allocation) {
  Hooks &hooks = *allocation.hooks;
  if (!hooks.defaultHolder) {
    OpBuilder::InsertionGuard guard(editor.builder);
    Block *block = allocation.slot.ptr.getParentBlock();
    dialects.setInsertionPointToTop(editor.builder, block);
    Operation *first = &block->front();
    Value value = cast<PromotableAllocationOpInterface>(allocation.allocator)
                      .getDefaultValue(allocation.slot, editor.builder);
    hooks.builtDefault = first != &block->front();
    editor.builder.setInsertionPointAfterValue(allocation.slot.ptr);
    hooks.defaultHolder = editor.hold(value);
  }
  return hooks.defaultHolder->getOperand(0);
}

void HookRewriter::noteWrite(Hooks &hooks, Operation *op, Value value) {
  // `visitReplacedValues` inserts its debug record right after the op that it
  // is given. If `op` has results, `value` may be defined after `op`. The hook
  // is then given `holder`, a temporary op that uses `value`, in place of `op`.
  Operation *holder = editor.hold(value);
  hooks.writes.emplace_back(op->getNumResults() == 0 ? op : holder, holder);
}

Value HookRewriter::rewriteAccess(Allocation &allocation, HookedUser &user,
                                  Value before, bool isReachable) {
  Hooks &hooks = *allocation.hooks;
  Operation *op = user.op;
  IRRewriter &builder = editor.builder;
  Value stored;
  Operation *storedHolder = nullptr;
  if (user.stores && isReachable) {
    // On MLIR 22 the stored value may be built from the op's own results.
    if (op->getNumResults() == 0 || release::kVisitsBeforeRemoving)
      builder.setInsertionPoint(op);
    else
      builder.setInsertionPointAfter(op);
    stored = hooks.getStored(user, before, builder);
    if (hooks.isObserved)
      noteWrite(hooks, op, stored);
    if (op->getNumResults() > 0)
      storedHolder = editor.hold(stored);
  }

  builder.setInsertionPoint(op);
  Value seen = hooks.project(user.alias, before, builder);
  builder.setInsertionPointAfter(op);
  SmallVector<Operation *> readers(op->getUsers());
  DeletionKind deletion = DeletionKind::Delete;
  if (user.directKind == OpKind::Load)
    op->getResult(0).replaceAllUsesWith(seen);
  else if (user.directKind == OpKind::None)
    deletion = cast<PromotableMemOpInterface>(op).removeBlockingUses(
        user.seen, user.blockingUses, builder, seen, *hooks.layout);
  for (Operation *reader : readers)
    editor.notifyModified(reader);

  if (storedHolder)
    stored = editor.release(storedHolder);
  if (deletion == DeletionKind::Keep)
    editor.notifyModified(op);
  else if (hooks.isObserved || !op->use_empty() ||
           (stored && stored.getDefiningOp() == op))
    hooks.removed.push_back(op);
  else
    editor.erase(op);
  return stored;
}

void HookRewriter::showWrites(Hooks &hooks) {
  for (const HookedUser &user : hooks.users) {
    if (!user.observes)
      continue;
    SmallVector<std::pair<Operation *, Value>> writes;
    for (auto [op, holder] : hooks.writes) {
      editor.builder.setInsertionPoint(holder);
      writes.emplace_back(
          op, hooks.project(user.alias, holder->getOperand(0), editor.builder));
    }
    editor.builder.setInsertionPointAfter(user.op);
    cast<PromotableOpInterface>(user.op).visitReplacedValues(writes,
                                                             editor.builder);
  }
}

void HookRewriter::removeUsers(Allocation &allocation) {
  Hooks &hooks = *allocation.hooks;
  if (release::kVisitsBeforeRemoving)
    showWrites(hooks);
  for (HookedUser &user : llvm::reverse(hooks.users)) {
    if (user.isAccess)
      continue;
    editor.builder.setInsertionPointAfter(user.op);
    if (cast<PromotableOpInterface>(user.op).removeBlockingUses(
            user.blockingUses, editor.builder) == DeletionKind::Delete)
      hooks.removed.push_back(user.op);
    else
      editor.notifyModified(user.op);
  }
  if (!release::kVisitsBeforeRemoving)
    showWrites(hooks);

  for (Operation *holder : llvm::make_second_range(hooks.writes))
    editor.erase(holder);
  // The results of these ops are now used only by each other, perhaps in a
  // cycle, so their uses are dropped first.
  for (Operation *op : hooks.removed) {
    op->dropAllUses();
    editor.erase(op);
  }
}

void HookRewriter::complete(Allocation &allocation) {
  // `handlePromotionComplete` expects a default value. It erases ops without a
  // rewriter, so we tell the listener of them here: the allocator, and a
  // default value that was built but is unused.
  getDefault(allocation);
  Hooks &hooks = *allocation.hooks;
  Value defaultValue = editor.release(hooks.defaultHolder);
  if (Operation *op = defaultValue.getDefiningOp();
      op && hooks.builtDefault && op->use_empty())
    editor.notifyErased(op);
  editor.notifyErased(allocation.allocator);
  editor.builder.setInsertionPoint(allocation.allocator);
  allocation.allocator =
      cast<PromotableAllocationOpInterface>(allocation.allocator)
          .handlePromotionComplete(allocation.slot, defaultValue,
                                   editor.builder)
          .value_or(nullptr);
}
