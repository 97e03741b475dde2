// Asks MLIR's memory-slot interfaces (the hooks) whether a slot's users can be
// removed, and which values they store.

#include "src/memory/Hooks.h"
#include "src/memory/Resolver.h"

#include "mlir/IR/BuiltinOps.h"

using namespace mlir;
using namespace slotbench;

static release::Aliaser getAliaser(OpOperand &source) {
  return release::getInterface<release::Aliaser>(source.getOwner());
}

/// An alias is an address that an op derives from the slot's, or from another
/// alias. Returns the aliases that lead from the slot to `alias`, each paired
/// with a null value, in which the caller can keep the value of the alias's
/// parent.
static SmallVector<std::pair<const Alias *, Value>, 2>
getChain(const Hooks &hooks, uint32_t alias) {
  SmallVector<std::pair<const Alias *, Value>, 2> chain;
  for (; alias != Address::kNoAlias; alias = hooks.aliases[alias].parentAlias)
    chain.emplace_back(&hooks.aliases[alias], Value());
  std::reverse(chain.begin(), chain.end());
  return chain;
}

static Value projectOnce(const Alias &alias, Value parentValue,
                         OpBuilder &builder) {
  return getAliaser(*alias.source)
      .projectSlotValueToAliasValue(*alias.source, alias.parent, alias.slot,
                                    parentValue, builder);
}

Value Hooks::project(uint32_t alias, Value value, OpBuilder &builder) const {
  for (const Alias *link : llvm::make_first_range(getChain(*this, alias)))
    value = projectOnce(*link, value, builder);
  return value;
}

Value Hooks::getStored(const HookedUser &user, Value before,
                       OpBuilder &builder) const {
  auto chain = getChain(*this, user.alias);
  for (auto &[link, parentValue] : chain) {
    parentValue = before;
    before = projectOnce(*link, before, builder);
  }
  Value stored = user.directKind == OpKind::Store
                     ? user.op->getOperand(0)
                     : cast<PromotableMemOpInterface>(user.op).getStored(
                           user.seen, builder, before, *layout);
  for (auto &[link, parentValue] : llvm::reverse(chain))
    stored = getAliaser(*link->source)
                 .projectAliasValueToSlotValue(*link->source, link->parent,
                                               link->slot, stored, parentValue,
                                               builder);
  return stored;
}

/// Returns whether the value that `user` stores depends on the slot's old
/// value.
static bool keepsOldValue(const Hooks &hooks, const HookedUser &user) {
  auto chain = getChain(hooks, user.alias);
  Type type =
      chain.empty() ? user.seen.elemType : chain.front().first->parent.elemType;
  Block scratch;
  Value before = scratch.addArgument(type, user.op->getLoc());
  OpBuilder builder(user.op->getContext());
  builder.setInsertionPointToEnd(&scratch);
  Value stored = hooks.getStored(user, before, builder);

  // An op that was built but that the stored value does not need must not count
  // as a use of the old value.
  for (Operation &op : llvm::make_early_inc_range(llvm::reverse(scratch)))
    if (op.use_empty() && op.getNumResults() > 0 &&
        stored.getDefiningOp() != &op)
      op.erase();
  return stored == before || !before.use_empty();
}

bool Hooks::dropNeedlessReads() {
  bool hasDropped = false;
  for (HookedUser &user : users) {
    if (!user.reads || user.loads ||
        (user.stores && keepsOldValue(*this, user)))
      continue;
    user.reads = false;
    hasDropped = true;
  }
  return hasDropped;
}

Operation *slotbench::getLayoutScope(Operation *op) {
  while (!isa<ModuleOp, DataLayoutOpInterface>(op) && op->getParentOp())
    op = op->getParentOp();
  return op;
}

const DataLayout &DataLayouts::getAt(Operation *op) {
  op = getLayoutScope(op);
  std::unique_ptr<DataLayout> &layout = layouts[op];
  if (!layout)
    layout = std::make_unique<DataLayout>(DataLayout::closest(op));
  return *layout;
}

void HookChecker::reset() {
  if (toAsk.empty())
    return;
  userIndices.clear();
  aliasIndices.clear();
  followed.clear();
  toAsk.clear();
  answers.clear();
  numAsked = 0;
}

void HookChecker::addHooks(Allocation &allocation) {
  allocation.hooks = std::make_unique<Hooks>();
  allocation.hooks->layout = &layouts.getAt(allocation.allocator);
  allocation.keepsType = true;
}

bool HookChecker::accessesAlias(const Allocation &allocation, OpOperand &use,
                                Address address) {
  const OpClass &opClass = dialects.classOf(use.getOwner());
  const Alias &alias = allocation.hooks->aliases[address.alias];
  return use.getOperandNumber() == opClass.getAddressIndex() &&
         opClass.accessesAs(use.getOwner(), alias.slot.elemType);
}

Refusal HookChecker::addUse(Allocation &allocation, OpOperand &use,
                            Address address) {
  Operation *op = use.getOwner();
  bool isDirect = needsHooks(allocation, use, address);
  // A branch is refused because its operands move in memory when it gains more,
  // which would invalidate our pointers to its uses.
  if (!isDirect && (!isa<PromotableOpInterface, PromotableMemOpInterface>(op) ||
                    op->getNumSuccessors() > 0))
    return {.blocker = op,
            .mayChange = dialects.classOf(op).isForeignAllocator};
  if (address.wasReloaded)
    return {op, "this op reaches it through an address that is loaded",
            /*mayChange=*/true};
  if (!allocation.hooks)
    addHooks(allocation);
  Hooks &hooks = *allocation.hooks;

  // The op may reach the slot through a derived address, such as a cast, that
  // only src/dialects/ describes. The op's hooks compare addresses, so they are
  // told that the derived address is the slot's own.
  MemorySlot seen = allocation.slot;
  if (address.alias != Address::kNoAlias)
    seen = hooks.aliases[address.alias].slot;
  else if (address.offset == 0)
    seen.ptr = use.get();
  else if (isa<PromotableMemOpInterface>(op) && use.get() != seen.ptr &&
           !followed.contains(&use))
    return {op, "this op accesses a part of it"};

  auto [entry, isNew] = userIndices.try_emplace(op, hooks.users.size());
  if (isNew)
    hooks.users.push_back({op, {}, seen, address.alias});
  HookedUser &user = hooks.users[entry->second];
  if (user.seen.ptr != seen.ptr && isa<PromotableMemOpInterface>(op))
    return {op, "this op accesses it through two different views"};
  if (isDirect)
    user.directKind = dialects.classOf(op).kind;
  if (user.blockingUses.insert(&use).second) {
    toAsk.push_back(entry->second);
    if (use.get() == user.seen.ptr)
      addAliases(hooks, user, use);
  }
  return {};
}

void HookChecker::addAliases(Hooks &hooks, const HookedUser &user,
                             OpOperand &use) {
  release::Aliaser aliaser = getAliaser(use);
  if (!aliaser)
    return;
  SmallVector<MemorySlot, 1> slots;
  aliaser.getPromotableSlotAliases(use, user.seen, slots);
  for (MemorySlot slot : slots) {
    aliasIndices[slot.ptr] = hooks.aliases.size();
    hooks.aliases.push_back({slot, &use, user.seen, user.alias});
  }
}

Refusal HookChecker::ask(Hooks &hooks, HookedUser &user) {
  if (user.directKind != OpKind::None) {
    user.isAccess = user.reads = true;
    user.loads = user.directKind == OpKind::Load;
    user.stores = !user.loads;
    return {};
  }
  auto access = dyn_cast<PromotableMemOpInterface>(user.op);
  auto other = dyn_cast<PromotableOpInterface>(user.op);
  user.loads = access && access.loadsFrom(user.seen);
  user.stores = access && access.storesTo(user.seen);
  user.isAccess = user.reads = user.loads || user.stores || !other;
  if (user.isAccess
          ? access.canUsesBeRemoved(user.seen, user.blockingUses, newUses,
                                    *hooks.layout)
          : other.canUsesBeRemoved(user.blockingUses, newUses, *hooks.layout))
    return {};
  return {user.op, "this op's dialect cannot remove its use of it",
          /*mayChange=*/true};
}

/// A user's `canUsesBeRemoved` is called again whenever the user gains a
/// blocking use, and only its last answer counts. So the users need not be
/// sorted topologically, which would be impossible for values that form a cycle
/// in unreachable code.
bool HookChecker::askOrFinish(Allocation &allocation) {
  Hooks &hooks = *allocation.hooks;
  if (numAsked == toAsk.size()) {
    for (auto [index, user] : llvm::enumerate(hooks.users)) {
      if (user.isAccess)
        allocation.uses.push_back(
            Use{.operand = *user.blockingUses.begin(),
                .kind = UseKind::Hooked,
                .size = allocation.size,
                .position = static_cast<uint32_t>(index)});
      else
        hooks.isObserved |= user.observes =
            cast<PromotableOpInterface>(user.op).requiresReplacedValues();
    }
    return false;
  }

  uint32_t index = toAsk[numAsked++];
  HookedUser &user = hooks.users[index];
  newUses.clear();
  answers.resize(hooks.users.size());
  answers[index] = ask(hooks, user);
  if (answers[index])
    return true;
  for (Value result : user.op->getResults())
    if (aliasIndices.contains(result))
      llvm::append_range(newUses, llvm::make_pointer_range(result.getUses()));
  for (OpOperand *use : newUses)
    if (followed.insert(use).second)
      resolver.addUse(*use, {.offset = Address::kUnknown,
                             .alias = aliasIndices.lookup_or(
                                 use->get(), Address::kNoAlias)});
  return true;
}

Refusal HookChecker::getFirstRefusal() const {
  for (Refusal refusal : answers)
    if (refusal)
      return refusal;
  return {};
}
