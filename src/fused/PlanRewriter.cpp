// Rewrites the accesses in dominance order, so that each load is replaced only
// once: by its final value, or by the placeholder of a merge.
//
// A merge is a block argument or region result that joins a slot's values, like
// a phi. Its placeholder is an op whose result stands for it until it is
// created. A direct slot is an allocation that is only loaded and stored whole.
// Any other allocation is divided into pieces, each of which is a slot.

#include "src/fused/PlanRewriter.h"
#include "src/fused/Prefetch.h"

using namespace mlir;
using namespace slotbench;
using ssa::Definition;
using ssa::kNone;

/// Replaces `load`, which loads a whole piece, by `content`. A copy, or a store
/// of another type, may have left content that needs a conversion.
void PlanRewriter::replacePieceLoad(Operation *load, const Slot &slot,
                                    Content content) {
  if (content.isValueOf(slot.type))
    return editor.replace(load, content.value);
  const Piece &piece = plan.pieceOf(slot);
  accesses.begin(load, UseKind::Load, piece.size);
  accesses.read(*slot.candidate, {&piece, 0, 0, piece.size}, content);
  accesses.end(*slot.candidate);
}

LLVM_ATTRIBUTE_ALWAYS_INLINE void PlanRewriter::rewriteLoad(const Access &load,
                                                            const Slot &slot) {
  Definition reaching = load.reaching;
  if (reaching.isWrite() && slot.isPiece)
    replacePieceLoad(load.getOp(), slot,
                     plan.accesses[reaching.index()].getContent());
  else if (reaching.isWrite())
    editor.replace(load.getOp(), plan.accesses[reaching.index()].getValue());
  else if (reaching.isUndefined())
    editor.replace(load.getOp(),
                   accesses.getUndefined(slot.allocator, slot.type));
  else if (Operation *placeholder = placeholders[reaching.index()])
    editor.replace(load.getOp(), placeholder->getResult(0));
  else // The first load that sees a merge becomes its placeholder.
    placeholders[reaching.index()] = load.getOp();
}

/// Adds a debug record with `value` for each source variable that is declared
/// in the direct slot `slot`.
void PlanRewriter::describe(const Slot &slot, Value value) {
  for (uint32_t at = slot.lastDeclaration; at != kNone;
       at = plan.accesses[at].previous) {
    Operation *declaration = plan.accesses[at].getOp();
    dialects.classOf(declaration)
        .dialect->describe(editor, declaration, {}, value);
  }
}

/// Returns what the access `read` sees. If that is a merge that has no
/// placeholder yet, creates one at the insertion point.
Content PlanRewriter::getContent(uint32_t read) {
  Definition reaching = plan.accesses[read].reaching;
  if (reaching.isUndefined())
    return {};
  if (reaching.isWrite())
    return plan.accesses[reaching.index()].getContent();
  Operation *&placeholder = placeholders[reaching.index()];
  const Slot &slot = plan.slots[plan.accesses[read].slot];
  if (!placeholder)
    placeholder = editor.createPlaceholder(slot.allocator->getLoc(), slot.type);
  return {placeholder->getResult(0)};
}

Value PlanRewriter::getValue(uint32_t read) {
  const Slot &slot = plan.slots[plan.accesses[read].slot];
  Content content = getContent(read);
  if (slot.isPiece)
    return accesses.getValue(*slot.candidate, plan.pieceOf(slot), content);
  return content.value ? content.value
                       : accesses.getUndefined(slot.allocator, slot.type);
}

void PlanRewriter::rewriteHooked(const Transfer::Side &target,
                                 bool isReachable) {
  const Use &use = target.getUses().front();
  const HookedUser &user = target.candidate->hooks->users[use.position];
  editor.builder.setInsertionPoint(user.op);
  Content before = user.reads ? getContent(target.firstAccess) : Content();
  Value stored =
      accesses.rewriteHooked(*target.candidate, use, before, isReachable);
  if (user.stores)
    plan.accesses[target.endAccess - 1].setContent({stored});
}

/// `side` is the source or the target of a load, store or copy. Returns whether
/// the op must be rewritten on account of that side, which is not so if all the
/// pieces that it accesses there stay in memory.
static bool removesOp(const Transfer::Side &side) {
  return side.isPromoted() && (side.endAccess > side.firstAccess ||
                               side.getUses().front().size == 0);
}

void PlanRewriter::rewriteTransfer(const Transfer &transfer, bool isReachable) {
  const auto &[source, target, firstWaiting] = transfer;
  if (target.isPromoted() && target.getUses().front().kind == UseKind::Hooked)
    return rewriteHooked(target, isReachable);
  bool hasSource = removesOp(source), hasTarget = removesOp(target);
  if (!hasSource && !hasTarget)
    return;

  const Transfer::Side &either = hasSource ? source : target;
  const Use &last = either.getUses().back();
  accesses.begin(last.getOp(), last.kind, last.position + last.size);
  uint32_t next = source.firstAccess;
  for (const Use &use : hasSource ? source.getUses() : ArrayRef<Use>())
    source.candidate->forEachPart(use, [&](PiecePart part) {
      accesses.read(*source.candidate, part, getContent(next++));
    });
  next = target.firstAccess;
  for (const Use &use : hasTarget ? target.getUses() : ArrayRef<Use>())
    target.candidate->forEachPart(use, [&](PiecePart part) {
      Content before = keepsOldContent(part) ? getContent(next++) : Content();
      Content content = accesses.write(*target.candidate, part, before);
      Access &write = plan.accesses[next++];
      if (write.feedsMerge && content.value)
        content = {accesses.getValue(*target.candidate, *part.piece, content)};
      write.setContent(content);
    });
  accesses.end(*either.candidate);
}

LLVM_ATTRIBUTE_ALWAYS_INLINE void PlanRewriter::rewriteNode(ssa::Node node,
                                                            bool isReachable) {
  uint32_t toPrefetch = outgrowsCache(plan.numSites) ? plan.numSites : 0;
  for (uint32_t at = body.nodes[node].firstSite, end = plan.numSites;
       at < end && plan.accesses[at].node == node; ++at) {
    if (at + kPrefetchDistance < toPrefetch)
      prefetchAccess(plan.accesses[at + kPrefetchDistance].getOp());
    Access &site = plan.accesses[at];
    if (site.slot == kNone)
      continue;
    if (site.kind == OpKind::OtherAccess) {
      rewriteTransfer(plan.transfers[site.slot], isReachable);
      continue;
    }
    const Slot &slot = plan.slots[site.slot];
    if (!slot.isPromoted || site.kind == OpKind::Declaration)
      continue;
    if (site.kind == OpKind::Load) {
      rewriteLoad(site, slot);
      continue;
    }
    Operation *op = site.getOp();
    if (site.kind == OpKind::Store) {
      site.setContent({op->getOperand(0)});
      if (slot.lastDeclaration != kNone) {
        editor.builder.setInsertionPoint(op);
        describe(slot, site.getValue());
      }
    }
    editor.erase(op);
  }
}

void PlanRewriter::announceArguments() {
  for (auto [argument, slotIndex] : writer.getArgumentsToAnnounce()) {
    const Slot &slot = plan.slots[slotIndex];
    if (slot.isPiece) {
      accesses.announce(*slot.candidate, plan.pieceOf(slot), argument);
    } else {
      dialects.setInsertionPointToTop(editor.builder, argument.getOwner());
      describe(slot, argument);
    }
  }
}

/// Erases the promoted allocations, and returns the number of those that left
/// no part in memory.
uint64_t PlanRewriter::removeAllocations() {
  for (Candidate *candidate : plan.promoted)
    accesses.removeUsers(*candidate);
  for (Operation *user : plan.releasedUsers)
    accesses.eraseWithUses(user);
  accesses.finish();

  uint64_t count = plan.releasedAllocators.size();
  for (Operation *allocator : plan.releasedAllocators)
    accesses.eraseWithUses(allocator);
  for (const Slot &slot : plan.slots.slice(0, plan.numDirectSlots)) {
    if (!slot.isPromoted)
      continue;
    for (uint32_t at = slot.lastDeclaration; at != kNone;
         at = plan.accesses[at].previous)
      editor.erase(plan.accesses[at].getOp());
    editor.erase(slot.allocator);
    ++count;
  }
  for (Candidate *candidate : plan.promoted) {
    accesses.removeAllocator(*candidate);
    count += !candidate->partlyStays;
  }
  return count;
}

bool PlanRewriter::rewrite(PromotionStats &stats) {
  if (plan.promoted.empty() && plan.releasedAllocators.empty() &&
      llvm::none_of(plan.slots,
                    [](const Slot &slot) { return slot.isPromoted; }))
    return false;
  body.analyze();
  for (Candidate *candidate : plan.promoted)
    if (candidate->partlyStays)
      candidate->model->moveKeptPart(editor, *candidate);
  hookedRegions.createPlaceholders(editor);

  placeholders.assign(plan.mergeSlots.size(), nullptr);
  for (ssa::Position position = 0; position < body.spans.size(); ++position)
    rewriteNode(body.spans.nodeAt(position), /*isReachable=*/true);
  if (body.spans.size() < body.nodes.size())
    for (ssa::Node node = 0; node < body.nodes.size(); ++node)
      if (body.spans.positionOf(node) == kNone)
        rewriteNode(node, /*isReachable=*/false);
  hookedRegions.holdValues(editor,
                           [&](uint32_t read) { return getValue(read); });

  if (!placeholders.empty()) {
    stats.argumentsAdded += writer.write(placeholders);
    announceArguments();
  }
  hookedRegions.callHooks(editor);
  stats.slotsPromoted += removeAllocations();
  return true;
}
