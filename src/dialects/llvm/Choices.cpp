// Rewrites a load through a *choice*, which is a select or a block argument of
// addresses. The addresses that it chooses between are its *arms*. Afterwards
// each arm is loaded and the choice is between the loaded values, so that the
// arms' allocations can be promoted.

#include "src/dialects/llvm/Assemble.h"
#include "src/dialects/llvm/Memory.h"

#include "mlir/Interfaces/ControlFlowInterfaces.h"
#include "llvm/ADT/MapVector.h"

using namespace mlir;
using namespace slotbench;
using namespace slotbench::llvm_dialect;

namespace {

/// The loads of one type, at one offset from the chosen address.
struct LoadGroup {
  int64_t offset;
  Type type;
  SmallVector<LLVM::LoadOp, 1> loads;
  /// One of the loads that is sure to run whenever the choice is made, or null.
  LLVM::LoadOp sureLoad;
};

/// What is known of one choice: the ops that use the chosen address, and the
/// arms.
struct Choice {
  SmallVector<LoadGroup, 1> groups;
  /// The GEPs and debug records on the chosen address. An op comes after those
  /// that it uses.
  SmallVector<Operation *, 1> views;
  /// The operands that it chooses between.
  SmallVector<OpOperand *, 2> arms;
  /// The further choices that take this one as an arm.
  SmallVector<Value, 1> later;
};

class ChoiceRewriter {
public:
  ChoiceRewriter(Editor &editor, Memory &memory)
      : editor(editor), memory(memory) {}

  /// Fills in `choice`, and returns whether it can be rewritten.
  bool analyze(Value chosen, Choice &choice);
  void rewrite(Value chosen, Choice &choice);

private:
  std::optional<int64_t> getOffset(Operation *view, int64_t offset);
  bool findLoads(Value chosen, Choice &choice);
  bool isAlwaysLoadable(Value address, const LoadGroup &group);
  bool findEdges(BlockArgument argument, Choice &choice);
  Value load(Value address, const LoadGroup &group, bool isSpeculative);
  void rewriteSelect(LLVM::SelectOp select, Choice &choice);
  void rewriteArgument(BlockArgument argument, Choice &choice);

  Editor &editor;
  Memory &memory;
};

} // namespace

/// The offset of the result of `view`, if its operand has `offset`.
std::optional<int64_t> ChoiceRewriter::getOffset(Operation *view,
                                                 int64_t offset) {
  auto op = dyn_cast_if_present<LLVM::GEPOp>(view);
  if (!op || op.getType() != op.getBase().getType())
    return std::nullopt;
  bool needsLayout = false;
  Address address =
      memory.addIndices(op, {offset}, needsLayout, getIntegerConstant);
  if (needsLayout || !address.isKnown() || !llvm::isInt<31>(address.offset))
    return std::nullopt;
  return address.offset;
}

/// Returns whether `op` is a branch with few enough successors that loads may
/// be moved up across it. MLIR finds the successor of a switch's operand by
/// searching all cases, which would take quadratic time in a wide switch.
static bool isNarrowBranch(Operation *op) {
  constexpr unsigned maxSuccessors = 32;
  return isa<LLVM::BrOp, LLVM::CondBrOp, LLVM::SwitchOp>(op) &&
         op->getNumSuccessors() <= maxSuccessors;
}

/// Returns the select's result or the block argument that takes the value of
/// the operand `arm`. Returns null if its op is neither a select nor a branch
/// that loads may move across.
static Value getChosen(OpOperand &arm) {
  Operation *op = arm.getOwner();
  if (isa<LLVM::SelectOp>(op))
    return op->getResult(0);
  if (!isNarrowBranch(op))
    return {};
  return cast<BranchOpInterface>(op)
      .getSuccessorBlockArgument(arm.getOperandNumber())
      .value_or(nullptr);
}

bool ChoiceRewriter::findLoads(Value chosen, Choice &choice) {
  // Each group of loads is repeated for each arm, so the number of groups is
  // limited.
  constexpr size_t maxGroups = 16;
  SmallVector<std::pair<Value, int64_t>> addresses = {{chosen, 0}};
  while (!addresses.empty()) {
    auto [address, offset] = addresses.pop_back_val();
    for (OpOperand &use : address.getUses()) {
      Operation *user = use.getOwner();
      if (isa<LLVM::DbgValueOp, LLVM::DbgDeclareOp>(user)) {
        choice.views.push_back(user);
      } else if (std::optional<int64_t> inner = getOffset(user, offset)) {
        choice.views.push_back(user);
        addresses.emplace_back(user->getResult(0), *inner);
      } else if (auto load = dyn_cast<LLVM::LoadOp>(user);
                 load && !load.getVolatile_() &&
                 load.getOrdering() == LLVM::AtomicOrdering::not_atomic) {
        auto *group = llvm::find_if(choice.groups, [&](const LoadGroup &group) {
          return group.offset == offset && group.type == load.getType();
        });
        if (group == choice.groups.end())
          group =
              &choice.groups.emplace_back(LoadGroup{offset, load.getType()});
        group->loads.push_back(load);
      } else if (Value later = getChosen(use)) {
        choice.later.push_back(later);
      } else {
        return false;
      }
      if (choice.groups.size() > maxGroups)
        return false;
    }
  }
  return true;
}

/// Returns whether it is safe to load `group` from `address` even on a path
/// where the program does not.
bool ChoiceRewriter::isAlwaysLoadable(Value address, const LoadGroup &group) {
  TypeLayout loaded = memory.getLayout().get(group.type);
  // The addresses to check, each with the offset of the load and whether it was
  // reached through a GEP or a cast. A select that was reached in that way is
  // rejected, since `ChoiceRewriter::load` cannot look through the GEP or cast
  // to load its arms.
  SmallVector<std::tuple<Value, int64_t, bool>, 4> addresses = {
      {address, group.offset, false}};
  // The bound keeps the cost linear, and ends a cycle in unreachable code.
  for (int step = 0; step < 64 && !addresses.empty(); ++step) {
    auto [value, offset, isViewed] = addresses.pop_back_val();
    Operation *op = value.getDefiningOp();
    if (auto alloca = dyn_cast_if_present<LLVM::AllocaOp>(op)) {
      if (!loaded.isSized || offset < 0 ||
          !memory.getLayout().get(alloca.getElemType()).isCertain() ||
          offset + loaded.size > memory.getSize(alloca))
        return false;
    } else if (auto select = dyn_cast_if_present<LLVM::SelectOp>(op);
               select && !isViewed) {
      addresses.append({{select.getTrueValue(), offset, false},
                        {select.getFalseValue(), offset, false}});
    } else if (std::optional<int64_t> outer = getOffset(op, offset)) {
      addresses.emplace_back(op->getOperand(0), *outer, true);
    } else if (isa_and_nonnull<LLVM::AddrSpaceCastOp>(op)) {
      addresses.emplace_back(op->getOperand(0), offset, true);
    } else {
      return false;
    }
  }
  return addresses.empty();
}

/// Returns whether a load can move up across `op`: it writes no memory, and
/// control always goes on to the next op.
static bool isHarmless(Operation *op) {
  if (auto load = dyn_cast<LLVM::LoadOp>(op))
    return !load.getVolatile_() &&
           load.getOrdering() == LLVM::AtomicOrdering::not_atomic;
  // A load after the end of a lifetime gives poison, so any value is right for
  // it.
  return isa<LLVM::LifetimeEndOp, LLVM::DbgValueOp, LLVM::DbgDeclareOp>(op) ||
         (op->getNumRegions() == 0 && !isa<CallOpInterface>(op) &&
          isMemoryEffectFree(op));
}

/// Returns whether each load of `choice` sees memory as it was at the start of
/// `block`. Also sets each group's `sureLoad`.
static bool seesMemoryAtStart(Block *block, Choice &choice) {
  llvm::SmallDenseMap<Operation *, LoadGroup *, 4> unseen;
  for (LoadGroup &group : choice.groups)
    for (Operation *load : group.loads)
      unseen[load] = &group;

  // The next op of each path, and whether that path is sure to be taken.
  SmallVector<std::pair<Operation *, bool>, 4> paths = {
      {&block->front(), true}};
  // The limit keeps the cost linear in a block with many arguments.
  constexpr size_t maxOps = 256;
  for (size_t next = 0;
       next < std::min(paths.size(), maxOps) && !unseen.empty(); ++next) {
    auto [op, isSure] = paths[next];
    if (LoadGroup *group = unseen.lookup(op); group && isSure)
      group->sureLoad = cast<LLVM::LoadOp>(op);
    unseen.erase(op);
    if (isa<LLVM::BrOp, LLVM::CondBrOp>(op)) {
      for (Block *successor : op->getSuccessors())
        if (successor->getSinglePredecessor())
          paths.emplace_back(&successor->front(),
                             isSure && isa<LLVM::BrOp>(op));
    } else if (op->getNextNode() && isHarmless(op)) {
      paths.emplace_back(op->getNextNode(), isSure);
    }
  }
  return unseen.empty();
}

/// Returns whether a load of `group` just before `branch` might run on a path
/// where the program makes no such load.
static bool isSpeculative(const LoadGroup &group, Operation *branch) {
  return !group.sureLoad || branch->getNumSuccessors() > 1;
}

/// Checks that the loads can move to the predecessors of the argument's block.
bool ChoiceRewriter::findEdges(BlockArgument argument, Choice &choice) {
  Block *block = argument.getOwner();
  if (!seesMemoryAtStart(block, choice))
    return false;
  for (BlockOperand &edge : block->getUses()) {
    Operation *branch = edge.getOwner();
    if (!isNarrowBranch(branch))
      return false;
    OpOperand &arm =
        branch->getOpOperand(cast<BranchOpInterface>(branch)
                                 .getSuccessorOperands(edge.getOperandNumber())
                                 .getOperandIndex(argument.getArgNumber()));
    for (const LoadGroup &group : choice.groups)
      if (isSpeculative(group, branch) && !isAlwaysLoadable(arm.get(), group))
        return false;
    choice.arms.push_back(&arm);
  }
  return true;
}

bool ChoiceRewriter::analyze(Value chosen, Choice &choice) {
  if (!findLoads(chosen, choice) || !choice.later.empty())
    return false;
  if (auto argument = dyn_cast<BlockArgument>(chosen))
    return findEdges(argument, choice);
  Operation *select = chosen.getDefiningOp();
  choice.arms = {&select->getOpOperand(1), &select->getOpOperand(2)};
  return llvm::all_of(choice.groups, [&](const LoadGroup &group) {
    return isAlwaysLoadable(chosen, group);
  });
}

/// Creates a load of `group` from `address`. A speculative load, which the
/// program might not have made, cannot assume the original's alignment.
Value ChoiceRewriter::load(Value address, const LoadGroup &group,
                           bool isSpeculative) {
  LLVM::LoadOp first = isSpeculative ? group.loads.front() : group.sureLoad;
  Location location = first.getLoc();
  // If the select's condition is poison, its result is no valid address. So a
  // speculative load reads both arms instead. `isAlwaysLoadable` has limited
  // the depth of this recursion.
  if (auto select = address.getDefiningOp<LLVM::SelectOp>();
      select && isSpeculative) {
    Value ifTrue = load(select.getTrueValue(), group, true);
    Value ifFalse = load(select.getFalseValue(), group, true);
    return editor.create<LLVM::SelectOp>(
        location, group.type, {select.getCondition(), ifTrue, ifFalse});
  }
  auto load = editor.create<LLVM::LoadOp>(
      location, group.type,
      createOffset(editor, location, address, group.offset));
  load.setAlignment(isSpeculative ? 1 : first.getAlignment());
  return load;
}

void ChoiceRewriter::rewriteSelect(LLVM::SelectOp select, Choice &choice) {
  for (const LoadGroup &group : choice.groups) {
    for (LLVM::LoadOp old : group.loads) {
      editor.builder.setInsertionPoint(old);
      editor.replace(old, load(select, group, /*isSpeculative=*/true));
    }
  }
  choice.views.insert(choice.views.begin(), select);
}

/// Loads in each predecessor, and passes the values as block arguments. The
/// first group reuses the argument of the address, so that the branches' other
/// operands need not move.
void ChoiceRewriter::rewriteArgument(BlockArgument argument, Choice &choice) {
  Block *block = argument.getOwner();
  SmallVector<Value> loaded;
  for (OpOperand *arm : choice.arms) {
    Operation *branch = arm->getOwner();
    editor.builder.setInsertionPoint(branch);
    size_t first = loaded.size();
    for (const LoadGroup &group : choice.groups)
      loaded.push_back(load(arm->get(), group, isSpeculative(group, branch)));
    editor.setOperand(*arm,
                      choice.groups.empty()
                          ? memory.createUndefined(editor, branch->getLoc(),
                                                   argument.getType())
                          : loaded[first]);
  }
  ArrayRef<Value> values = loaded;
  if (choice.groups.size() > 1) {
    for (BlockOperand &edge : block->getUses()) {
      cast<BranchOpInterface>(edge.getOwner())
          .getSuccessorOperands(edge.getOperandNumber())
          .append(values.slice(1, choice.groups.size() - 1));
      values = values.drop_front(choice.groups.size());
    }
  }

  for (auto [index, group] : llvm::enumerate(choice.groups)) {
    if (index == 0)
      argument.setType(group.type);
    Value value =
        index == 0 ? argument
                   : editor.addArgument(block, group.type, argument.getLoc());
    for (LLVM::LoadOp old : group.loads)
      editor.replace(old, value);
  }
}

void ChoiceRewriter::rewrite(Value chosen, Choice &choice) {
  if (auto argument = dyn_cast<BlockArgument>(chosen))
    rewriteArgument(argument, choice);
  else
    rewriteSelect(chosen.getDefiningOp<LLVM::SelectOp>(), choice);
  for (Operation *view : llvm::reverse(choice.views))
    editor.erase(view);
}

LogicalResult Memory::loadBeforeChoices(Editor &editor, Allocation &allocation,
                                        DenseSet<Value> &tried) {
  llvm::SmallSetVector<Value, 4> worklist;
  auto tryOnce = [&](Value chosen) {
    if (chosen && tried.insert(chosen).second)
      worklist.insert(chosen);
  };
  for (OpOperand *arm : allocation.choices)
    tryOnce(getChosen(*arm));

  // A chain of choices is rewritten from its last one backwards. Each step
  // leaves only loads as the users of the choice before it.
  ChoiceRewriter rewriter(editor, *this);
  bool hasChanged = false;
  while (!worklist.empty()) {
    Value chosen = worklist.pop_back_val();
    Choice choice;
    if (!rewriter.analyze(chosen, choice)) {
      llvm::for_each(choice.later, tryOnce);
      continue;
    }
    for (OpOperand *arm : choice.arms) {
      auto argument = dyn_cast<BlockArgument>(arm->get());
      if (argument ? !argument.getOwner()->isEntryBlock()
                   : isa<LLVM::SelectOp>(arm->get().getDefiningOp()))
        worklist.insert(arm->get());
    }
    tried.erase(chosen);
    rewriter.rewrite(chosen, choice);
    hasChanged = true;
  }
  return success(hasChanged);
}
