// Implementations of `RegionChannelInterface` that the structured ops of
// several dialects share. Each says how an op passes values into and out of its
// regions.

#ifndef SLOTBENCH_DIALECTS_STRUCTUREDOPS_H
#define SLOTBENCH_DIALECTS_STRUCTUREDOPS_H

#include "slotbench/RegionModel.h"

#include "mlir/Interfaces/ControlFlowInterfaces.h"

namespace slotbench {

using Channels = llvm::SmallVector<RegionChannel, 2>;

/// For an op whose iterations may run at once. An outer slot may be read in it
/// but not written, since no single value would come out.
template <typename Op>
struct ParallelModel
    : RegionChannelInterface::ExternalModel<ParallelModel<Op>, Op> {};

/// For an op that runs one of its regions, once, and yields the results from
/// it.
template <typename Op, typename Yield>
struct RunOnceModel
    : RegionChannelInterface::ExternalModel<RunOnceModel<Op, Yield>, Op> {
  /// MLIR also lets a return op leave `scf.execute_region`. Only a yield can be
  /// given more operands, so a slot may not be written in a region that has
  /// such an exit.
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

/// For a loop, whose body runs any number of times, and whose carried values
/// are also its results.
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
