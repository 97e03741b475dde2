// Passes that do what faulty promoters do, to show that the oracle notices.
// `lose-store` goes before a promoter, and the two that change branches after.

#include "tests/plugins/faults/WrongConversions.h"

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/Dominance.h"
#include "mlir/Interfaces/ControlFlowInterfaces.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Tools/Plugins/PassPlugin.h"

#include <unistd.h>

using namespace mlir;

static bool isStore(Operation *op) {
  return op->getName().stripDialect() == "store";
}
static bool isLoad(Operation *op) {
  return op->getName().stripDialect() == "load";
}

/// Forgets the last store of the module, unless it is in an entry block.
static void loseStore(ModuleOp module) {
  Operation *last = nullptr;
  module.walk([&](Operation *op) {
    if (isStore(op))
      last = op;
  });
  if (last && !last->getBlock()->isEntryBlock())
    last->erase();
}

/// Hands `change` the values that each edge passes, and the edge's target.
static void
forEachEdge(ModuleOp module,
            function_ref<void(MutableOperandRange, Block *)> change) {
  module.walk([&](BranchOpInterface branch) {
    for (auto [index, target] : llvm::enumerate(branch->getSuccessors()))
      change(branch.getSuccessorOperands(index).getMutableForwardedOperands(),
             target);
  });
}

/// Passes the values of two slots in the wrong order.
static void swapArguments(ModuleOp module) {
  forEachEdge(module, [](const MutableOperandRange &values, Block *) {
    if (values.size() < 2 ||
        values[0].get().getType() != values[1].get().getType())
      return;
    Value first = values[0].get();
    values[0].set(values[1].get());
    values[1].set(first);
  });
}

/// Sends round each loop the values that the iteration began with.
static void staleBackEdge(ModuleOp module) {
  DominanceInfo dominance;
  forEachEdge(module, [&](MutableOperandRange values, Block *target) {
    if (dominance.dominates(target, values.getOwner()->getBlock()))
      values.assign(target->getArguments());
  });
}

/// Gives each load the value of the store above it in the text.
static void ignoreDominance(ModuleOp module) {
  DenseMap<Value, Value> stored;
  module.walk([&](Operation *op) {
    if (isStore(op))
      stored[op->getOperand(1)] = op->getOperand(0);
    else if (Value value =
                 isLoad(op) ? stored.lookup(op->getOperand(0)) : Value())
      op->getResult(0).replaceAllUsesWith(value);
  });
}

/// Takes the default value of a foreign slot to be undefined, though the
/// allocation has it as an operand.
static void dropDefaultValue(ModuleOp module) {
  module.walk([](Operation *op) {
    if (op->getName().getStringRef() == "foreign.var")
      op->setOperands({});
  });
}

/// Crashes on a module with a function of more than ten blocks.
static void crashIfLarge(ModuleOp module) {
  for (Operation &function : module)
    for (Region &body : function.getRegions())
      if (body.getBlocks().size() > 10)
        abort();
}

static void hangUnlessEmpty(ModuleOp module) {
  if (!module.getBody()->empty())
    pause();
}

namespace {

class FaultPass : public PassWrapper<FaultPass, OperationPass<ModuleOp>> {
public:
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(FaultPass)

  FaultPass(StringRef name, void (*plant)(ModuleOp))
      : name(name), plant(plant) {}

  StringRef getArgument() const override { return name; }
  void runOnOperation() override { plant(getOperation()); }

private:
  StringRef name;
  void (*plant)(ModuleOp);
};

} // namespace

static void registerFaults() {
  const FaultPass passes[] = {
      {"lose-store", loseStore},
      {"swap-arguments", swapArguments},
      {"stale-back-edge", staleBackEdge},
      {"ignore-dominance", ignoreDominance},
      {"drop-default-value", dropDefaultValue},
      {"mask-over-poison", maskOverPoison},
      {"assume-little-endian", assumeLittleEndian},
      {"copy-by-default-layout", copyByDefaultLayout},
      {"cast-reread-pointer", castRereadPointer},
      {"pointer-through-integer", passPointerThroughInteger},
      {"overstate-alignment", overstateAlignment},
      {"crash-if-large", crashIfLarge},
      {"hang-unless-empty", hangUnlessEmpty}};
  for (const FaultPass &pass : passes)
    registerPass([pass] { return std::make_unique<FaultPass>(pass); });
}

extern "C" PassPluginLibraryInfo mlirGetPassPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "PlantedFaults", "1", registerFaults};
}
