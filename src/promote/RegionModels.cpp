// How MLIR's own structured ops carry slots.

#include "slotbench/Promote.h"
#include "slotbench/RegionModel.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;
using namespace slotbench;

namespace {

using Channels = SmallVector<RegionChannel, 2>;

template <typename Impl, typename Op>
using Model = PromotableRegionOpInterface::ExternalModel<Impl, Op>;

/// Iterations may run at once, so there is no one value to hand on.
template <typename Op>
struct ParallelModel : Model<ParallelModel<Op>, Op> {};

/// One of the regions runs, once, and yields the results.
template <typename Op, typename Yield>
struct ChoiceModel : Model<ChoiceModel<Op, Yield>, Op> {
  /// MLIR takes any return in `scf.execute_region` for an exit, though only a
  /// yield can be given more operands.
  static bool canPromoteIn(Region &region, bool hasStores) {
    return !hasStores || llvm::none_of(region, [](Block &block) {
      return !isExit(&block.back()) &&
             isa<RegionBranchTerminatorOpInterface>(block.back());
    });
  }
  static Channels getChannels(Operation *op) {
    RegionChannel channel{.toResults = true};
    llvm::append_range(channel.fromRegions, llvm::seq(op->getNumRegions()));
    return {channel};
  }
  static bool isExit(Operation *terminator) { return isa<Yield>(terminator); }
  static Operation *widen(Operation *op, ArrayRef<ChannelSlots> slots,
                          OpBuilder &builder) {
    Operation *wider = appendToRegionOp(op, {}, slots[0].types, builder);
    for (Region &region : wider->getRegions()) {
      if (!region.empty())
        continue;
      builder.createBlock(&region);
      Yield::create(builder, wider->getLoc(), ValueRange());
    }
    return wider;
  }
};

/// The body runs any number of times, and each carried value is also a result.
template <typename Op>
struct LoopModel : Model<LoopModel<Op>, Op> {
  static bool canPromoteIn(Region &, bool) { return true; }
  static Channels getChannels(Operation *) {
    return {{.fromOp = true,
             .fromRegions = {0},
             .toRegions = {0},
             .toResults = true}};
  }
};

struct WhileModel : Model<WhileModel, scf::WhileOp> {
  static bool canPromoteIn(Region &, bool) { return true; }
  static Channels getChannels(Operation *) {
    constexpr unsigned before = 0, after = 1;
    return {{.fromOp = true, .fromRegions = {after}, .toRegions = {before}},
            {.fromRegions = {before}, .toRegions = {after}, .toResults = true}};
  }
};

template <typename... Models>
void attach(MLIRContext *context) {
  (Models::ConcreteEntity::template attachInterface<Models>(*context), ...);
}

} // namespace

void slotbench::registerRegionModels(DialectRegistry &registry) {
  registry.addExtension(+[](MLIRContext *context, scf::SCFDialect *) {
    using namespace scf;
    attach<ChoiceModel<ExecuteRegionOp, YieldOp>, ChoiceModel<IfOp, YieldOp>,
           ChoiceModel<IndexSwitchOp, YieldOp>, LoopModel<ForOp>, WhileModel,
           ParallelModel<ForallOp>, ParallelModel<ParallelOp>,
           ParallelModel<ReduceOp>>(context);
  });
  registry.addExtension(+[](MLIRContext *context, affine::AffineDialect *) {
    using namespace affine;
    attach<ChoiceModel<AffineIfOp, AffineYieldOp>, LoopModel<AffineForOp>,
           ParallelModel<AffineParallelOp>>(context);
  });
  registry.addExtension(+[](MLIRContext *context, memref::MemRefDialect *) {
    using namespace memref;
    attach<ChoiceModel<AllocaScopeOp, AllocaScopeReturnOp>>(context);
  });
}
