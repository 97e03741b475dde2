// Loads through a select or a block argument of addresses. The choice is made
// to choose between loaded values instead, so that each address is only loaded
// from, and its allocation can be promoted.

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
  /// One of them that runs whenever the choice is made. May be null.
  LLVM::LoadOp sureLoad;
};

/// A select's result or a block's argument, and all that uses it.
struct Choice {
  SmallVector<LoadGroup, 1> groups;
  /// Views of it, each after those that it uses.
  SmallVector<Operation *, 1> views;
  /// The operands that it chooses between.
  SmallVector<OpOperand *, 2> arms;
};

class ChoiceRewriter {
public:
  ChoiceRewriter(Editor &editor, Memory &memory)
      : editor(editor), memory(memory) {}

  /// Returns nothing unless `chosen` can be rewritten.
  std::optional<Choice> analyze(Value chosen);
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

bool ChoiceRewriter::findLoads(Value chosen, Choice &choice) {
  // Each group is loaded on each arm, so their number is bounded.
  constexpr size_t maxGroups = 16;
  SmallVector<std::pair<Value, int64_t>> addresses = {{chosen, 0}};
  while (!addresses.empty()) {
    auto [address, offset] = addresses.pop_back_val();
    for (Operation *user : address.getUsers()) {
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
      } else {
        return false;
      }
      if (choice.groups.size() > maxGroups)
        return false;
    }
  }
  return true;
}

/// Can `group` be loaded from `address` even where the program would not?
bool ChoiceRewriter::isAlwaysLoadable(Value address, const LoadGroup &group) {
  int64_t offset = group.offset;
  // The bound also ends a cycle of views in unreachable code.
  for (int step = 0; step < 16; ++step) {
    Operation *op = address.getDefiningOp();
    if (auto alloca = dyn_cast_if_present<LLVM::AllocaOp>(op)) {
      TypeLayout loaded = memory.getLayout().get(group.type);
      return loaded.isSized && offset >= 0 &&
             memory.getLayout().get(alloca.getElemType()).isCertain() &&
             offset + loaded.size <= memory.getSize(alloca);
    }
    if (std::optional<int64_t> outer = getOffset(op, offset))
      offset = *outer;
    else if (!isa_and_nonnull<LLVM::AddrSpaceCastOp>(op))
      return false;
    address = op->getOperand(0);
  }
  return false;
}

/// Does `op` leave memory alone, and let the next op run?
static bool isHarmless(Operation *op) {
  if (auto load = dyn_cast<LLVM::LoadOp>(op))
    return !load.getVolatile_() &&
           load.getOrdering() == LLVM::AtomicOrdering::not_atomic;
  // A load of memory whose lifetime has ended is poison, so any value will do.
  return isa<LLVM::LifetimeEndOp, LLVM::DbgValueOp, LLVM::DbgDeclareOp>(op) ||
         (op->getNumRegions() == 0 && !isa<CallOpInterface>(op) &&
          isMemoryEffectFree(op));
}

/// Does each load of `choice` see memory as it was at the start of `block`?
/// Also finds for each group a load that surely runs once the block is entered.
static bool seesMemoryAtStart(Block *block, Choice &choice) {
  llvm::SmallDenseMap<Operation *, LoadGroup *, 4> unseen;
  for (LoadGroup &group : choice.groups)
    for (Operation *load : group.loads)
      unseen[load] = &group;

  // The next op of each path, and whether that path is sure to be taken.
  SmallVector<std::pair<Operation *, bool>, 4> paths = {
      {&block->front(), true}};
  // Looking no further keeps the cost linear in a block with many arguments.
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

/// Might a load of `group` before `branch` be one that the program does not
/// make?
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
    if (!isa<LLVM::BrOp, LLVM::CondBrOp, LLVM::SwitchOp>(branch))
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

std::optional<Choice> ChoiceRewriter::analyze(Value chosen) {
  Choice choice;
  if (!findLoads(chosen, choice))
    return std::nullopt;
  if (auto argument = dyn_cast<BlockArgument>(chosen))
    return findEdges(argument, choice) ? std::optional(choice) : std::nullopt;
  auto select = chosen.getDefiningOp<LLVM::SelectOp>();
  for (const LoadGroup &group : choice.groups)
    if (!isAlwaysLoadable(select.getTrueValue(), group) ||
        !isAlwaysLoadable(select.getFalseValue(), group))
      return std::nullopt;
  return choice;
}

/// A load that the program might not have made cannot rely on its alignment.
Value ChoiceRewriter::load(Value address, const LoadGroup &group,
                           bool isSpeculative) {
  LLVM::LoadOp first = isSpeculative ? group.loads.front() : group.sureLoad;
  Location location = first.getLoc();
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
      Value ifTrue = load(select.getTrueValue(), group, true);
      Value ifFalse = load(select.getFalseValue(), group, true);
      editor.replace(old, editor.create<LLVM::SelectOp>(
                              old.getLoc(), group.type,
                              {select.getCondition(), ifTrue, ifFalse}));
    }
  }
  choice.views.insert(choice.views.begin(), select);
}

/// The first group takes the place of the argument, so that the other operands
/// of the branches need not move.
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
                                        DenseMap<Value, bool> &judged) {
  ChoiceRewriter rewriter(editor, *this);
  llvm::SmallSetVector<Value, 4> worklist;
  for (OpOperand *use : allocation.choices) {
    auto branch = dyn_cast<BranchOpInterface>(use->getOwner());
    std::optional<BlockArgument> argument;
    if (branch)
      argument = branch.getSuccessorBlockArgument(use->getOperandNumber());
    if (branch && !argument)
      return failure();
    Value chosen = branch ? Value(*argument) : use->getOwner()->getResult(0);
    auto [entry, isNew] = judged.try_emplace(chosen);
    if (isNew)
      entry->second = rewriter.analyze(chosen).has_value();
    if (!entry->second)
      return failure();
    worklist.insert(chosen);
  }

  // Rewriting one choice moves the operands of branches, so each is analyzed
  // again when its turn comes. It may also leave only loads of an earlier one.
  bool hasChanged = false;
  while (!worklist.empty()) {
    Value chosen = worklist.pop_back_val();
    judged.erase(chosen);
    std::optional<Choice> choice = rewriter.analyze(chosen);
    if (!choice)
      continue;
    for (OpOperand *arm : choice->arms)
      if (auto earlier = dyn_cast<BlockArgument>(arm->get());
          earlier && !earlier.getOwner()->isEntryBlock())
        worklist.insert(earlier);
    rewriter.rewrite(chosen, *choice);
    hasChanged = true;
  }
  return success(hasChanged);
}
