// The `slot-promote` pass, as a plugin for mlir-opt.

#include "slotbench/Promote.h"

#include "mlir/Pass/Pass.h"
#include "mlir/Tools/Plugins/PassPlugin.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;
using namespace slotbench;

namespace {

class SlotPromotePass : public PassWrapper<SlotPromotePass, OperationPass<>> {
public:
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(SlotPromotePass)

  SlotPromotePass() = default;
  /// Options are not copied here, since the pass manager copies them after it
  /// has cloned the pass.
  SlotPromotePass(const SlotPromotePass &other) : PassWrapper(other) {}

  StringRef getArgument() const override { return "slot-promote"; }
  StringRef getName() const override { return "SlotPromote"; }
  StringRef getDescription() const override {
    return "Promote memory slots to SSA values";
  }

  void getDependentDialects(DialectRegistry &registry) const override {
    registerRegionModels(registry);
  }

  LogicalResult
  initializeOptions(StringRef options,
                    function_ref<LogicalResult(const Twine &)> fail) override {
    if (failed(Pass::initializeOptions(options, fail)))
      return failure();
    if (findVariant(variant))
      return success();
    auto names = llvm::map_range(
        getVariants(), [](const Variant &known) { return known.name; });
    return fail("unknown variant '" + variant +
                "'; the choices are: " + llvm::join(names, ", ") + "\n");
  }

  void runOnOperation() override {
    const Variant &chosen = *findVariant(variant);
    (chosen.promoteInParallel ? chosen.promoteInParallel
                              : chosen.promote)(getOperation());
    if (explain)
      chosen.explain(getOperation());
  }

private:
  Option<std::string> variant{*this, "variant",
                              llvm::cl::desc("The promotion strategy"),
                              llvm::cl::init("fused")};
  Option<bool> explain{
      *this, "explain",
      llvm::cl::desc("Emit a remark for each slot that stays, with the reason"),
      llvm::cl::init(false)};
};

} // namespace

extern "C" LLVM_ATTRIBUTE_WEAK PassPluginLibraryInfo mlirGetPassPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "slotbench", LLVM_VERSION_STRING,
          [] { PassRegistration<SlotPromotePass>(); }};
}
