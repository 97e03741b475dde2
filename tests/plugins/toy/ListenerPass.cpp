// `toy-listen` promotes with a listener that keeps its own record of the IR,
// and fails if that record is wrong at any point.

#include "slotbench/Promote.h"

#include "mlir/Pass/Pass.h"
#include "mlir/Tools/Plugins/PassPlugin.h"

using namespace mlir;

namespace {

/// The operands of each op, as the notifications have left them. An op that has
/// been inserted or changed may have any.
struct Record : RewriterBase::Listener {
  void notifyOperationInserted(Operation *op, OpBuilder::InsertPoint) override {
    operands[op] = std::nullopt;
  }
  void notifyOperationModified(Operation *op) override {
    isWrong |= !operands.contains(op);
    operands[op] = std::nullopt;
  }
  void notifyOperationErased(Operation *op) override {
    isWrong |= !operands.erase(op);
  }

  DenseMap<Operation *, std::optional<SmallVector<Value>>> operands;
  bool isWrong = false;
};

struct ListenPass : PassWrapper<ListenPass, OperationPass<>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(ListenPass)

  ListenPass() = default;
  ListenPass(const ListenPass &other) : PassWrapper(other) {}

  StringRef getArgument() const override { return "toy-listen"; }
  void getDependentDialects(DialectRegistry &registry) const override {
    slotbench::registerRegionModels(registry);
  }

  void runOnOperation() override {
    Operation *root = getOperation();
    Record record;
    root->walk(
        [&](Operation *op) { record.operands[op].emplace(op->getOperands()); });
    if (split)
      slotbench::splitAndPromoteSlots(root, &record);
    else
      slotbench::promoteSlots(root, &record);

    root->walk([&](Operation *op) {
      auto entry = record.operands.find(op);
      if (entry == record.operands.end() ||
          (entry->second && !llvm::equal(*entry->second, op->getOperands()))) {
        op->emitError("was inserted or changed without a notification");
        signalPassFailure();
      }
      record.operands.erase(op);
    });
    if (record.isWrong || !record.operands.empty()) {
      root->emitError("an op was erased without a notification, or one named "
                      "an unknown op");
      signalPassFailure();
    }
  }

  Option<bool> split{*this, "split", llvm::cl::init(false)};
};

} // namespace

extern "C" LLVM_ATTRIBUTE_WEAK PassPluginLibraryInfo mlirGetPassPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "toy", LLVM_VERSION_STRING,
          [] { PassRegistration<ListenPass>(); }};
}
