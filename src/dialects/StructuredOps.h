// The region models that the structured ops of several dialects share.

#ifndef SLOTBENCH_DIALECTS_STRUCTUREDOPS_H
#define SLOTBENCH_DIALECTS_STRUCTUREDOPS_H

#include "slotbench/RegionModel.h"

#include "mlir/Interfaces/ControlFlowInterfaces.h"

namespace slotbench {

using Channels = llvm::SmallVector<RegionChannel, 2>;

/// Iterations may run at once, so there is no one value to hand on.
template <typename Op>
struct ParallelModel
    : RegionChannelInterface::ExternalModel<ParallelModel<Op>, Op> {};

/// One of the regions runs, once, and yields the results.
template <typename Op, typename Yield>
struct ChoiceModel
    : RegionChannelInterface::ExternalModel<ChoiceModel<Op, Yield>, Op> {
  /// MLIR takes any return in `scf.execute_region` for an exit, though only a
  /// yield can be given more operands.
  static bool canPromoteIn(mlir::Region &region, bool hasStores) {
    return !hasStores || llvm::none_of(region, [](mlir::Block &block) {
      return !isExit(&block.back()) &&
             llvm::isa<mlir::RegionBranchTerminatorOpInterface>(block.back());
    });
  }
  static Channels getChannels(mlir::Operation *op) {
    RegionChannel channel{.toResults = true};
    llvm::append_range(channel.fromRegions, llvm::seq(op->getNumRegions()));
    return {channel};
  }
  static bool isExit(mlir::Operation *terminator) {
    return llvm::isa<Yield>(terminator);
  }
  static mlir::Operation *widen(mlir::Operation *op,
                                llvm::ArrayRef<ChannelSlots> slots,
                                mlir::OpBuilder &builder) {
    mlir::Operation *wider = appendToRegionOp(op, {}, slots[0].types, builder);
    for (mlir::Region &region : wider->getRegions()) {
      if (!region.empty())
        continue;
      builder.createBlock(&region);
      Yield::create(builder, wider->getLoc(), mlir::ValueRange());
    }
    return wider;
  }
};

/// The body runs any number of times, and each carried value is also a result.
template <typename Op>
struct LoopModel : RegionChannelInterface::ExternalModel<LoopModel<Op>, Op> {
  static bool canPromoteIn(mlir::Region &, bool) { return true; }
  static Channels getChannels(mlir::Operation *) {
    return {{.fromOp = true,
             .fromRegions = {0},
             .toRegions = {0},
             .toResults = true}};
  }
};

template <typename... Models>
void attachModels(mlir::MLIRContext *context) {
  (Models::ConcreteEntity::template attachInterface<Models>(*context), ...);
}

} // namespace slotbench

#endif // SLOTBENCH_DIALECTS_STRUCTUREDOPS_H
