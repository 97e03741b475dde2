// The op interface by which slots are promoted through nested regions.
//
// A region op passes values along *channels*, such as the iteration arguments
// of a loop. The value of a slot that is written inside the op travels on them:
// the promoter appends it to the operands of every terminator that feeds a
// channel, and adds an argument to every region that a channel feeds. The op
// itself only has to describe its channels, and to make room for more results
// and initial values. A region that no channel feeds sees the value that the
// slot had before the op.

#ifndef SLOTBENCH_REGIONMODEL_H
#define SLOTBENCH_REGIONMODEL_H

#include "mlir/IR/Builders.h"
#include "mlir/IR/OpDefinition.h"
#include "llvm/Config/llvm-config.h"

namespace slotbench {

/// A list of values that a region op passes along. Each source supplies the
/// list, and each target receives it. No source or target belongs to two
/// channels. Regions are given by their index in the op.
struct RegionChannel {
  /// Whether the op supplies initial values.
  bool fromOp = false;
  /// The regions whose exits supply values. An empty region counts as one that
  /// exits at once.
  llvm::SmallVector<unsigned, 2> fromRegions;
  llvm::SmallVector<unsigned, 1> toRegions;
  bool toResults = false;
};

/// A batch of slots that are to travel on one channel.
struct ChannelSlots {
  llvm::SmallVector<mlir::Type> types;
  /// The slots' values before the op, if the channel is `fromOp`.
  llvm::SmallVector<mlir::Value> initialValues;
};

namespace detail {
struct RegionChannelTraits {
  struct Concept {
    bool (*canPromoteIn)(mlir::Region &, bool);
    llvm::SmallVector<RegionChannel, 2> (*getChannels)(mlir::Operation *);
    bool (*isExit)(mlir::Operation *);
    mlir::Operation *(*widen)(mlir::Operation *, llvm::ArrayRef<ChannelSlots>,
                              mlir::OpBuilder &);
  };
  template <typename Impl>
  struct FallbackModel;
  template <typename Impl>
  using Model = FallbackModel<Impl>;
  template <typename Impl, typename Op>
  struct ExternalModel;
};
} // namespace detail

/// Lets slots be promoted through a region op. To attach it, derive from
/// `ExternalModel<YourModel, YourOp>`, with a static function for each method
/// below. `getChannels` and `widen` take the op first. The defaults describe an
/// op in which slots may be read and not written.
class RegionChannelInterface
    : public mlir::OpInterface<RegionChannelInterface,
                               detail::RegionChannelTraits> {
public:
  using OpInterface::OpInterface;

  /// May a slot that is allocated outside this op be accessed in `region`?
  bool canPromoteIn(mlir::Region &region, bool hasStores) {
    return getImpl()->canPromoteIn(region, hasStores);
  }

  /// Returns the op's channels. If any region allows stores, one channel must
  /// lead to the results.
  llvm::SmallVector<RegionChannel, 2> getChannels() {
    return getImpl()->getChannels(getOperation());
  }

  /// Does `terminator`, in a region of this op, hand control back to the op?
  bool isExit(mlir::Operation *terminator) {
    return getImpl()->isExit(terminator);
  }

  /// Creates an op like this one whose operands and results end with those for
  /// `slots`, which has an entry for each channel, and moves the regions to it.
  /// An empty region that feeds a channel must gain a block with an exit. The
  /// caller replaces and erases the old op.
  mlir::Operation *widen(llvm::ArrayRef<ChannelSlots> slots,
                         mlir::OpBuilder &builder) {
    return getImpl()->widen(getOperation(), slots, builder);
  }
};

#if LLVM_VERSION_MAJOR < 23
/// An alias of `RegionChannelInterface`. From release 23 on, MLIR has an
/// interface of this name itself.
using PromotableRegionOpInterface = RegionChannelInterface;
#endif

/// Does the work of `widen` for most ops: creates a copy of `op` with more
/// operands and results at the end, and moves the regions to it.
mlir::Operation *appendToRegionOp(mlir::Operation *op,
                                  mlir::ValueRange operands,
                                  mlir::TypeRange resultTypes,
                                  mlir::OpBuilder &builder);

template <typename Impl>
struct detail::RegionChannelTraits::FallbackModel : Concept {
  using Interface = RegionChannelInterface;
  FallbackModel()
      : Concept{Impl::canPromoteIn, Impl::getChannels, Impl::isExit,
                Impl::widen} {}
};

template <typename Impl, typename Op>
struct detail::RegionChannelTraits::ExternalModel : FallbackModel<Impl> {
  using ConcreteEntity = Op;

  static bool canPromoteIn(mlir::Region &, bool hasStores) {
    return !hasStores;
  }
  static llvm::SmallVector<RegionChannel, 2> getChannels(mlir::Operation *) {
    return {};
  }
  static bool isExit(mlir::Operation *terminator) {
    return terminator->getNumSuccessors() == 0;
  }
  /// The default suits any op whose initial values are its last operands, and
  /// whose carried values are its last results.
  static mlir::Operation *widen(mlir::Operation *op,
                                llvm::ArrayRef<ChannelSlots> slots,
                                mlir::OpBuilder &builder) {
    mlir::ValueRange operands;
    mlir::TypeRange resultTypes;
    for (auto [channel, batch] :
         llvm::zip_equal(Impl::getChannels(op), slots)) {
      if (channel.fromOp)
        operands = batch.initialValues;
      if (channel.toResults)
        resultTypes = batch.types;
    }
    return appendToRegionOp(op, operands, resultTypes, builder);
  }
};

} // namespace slotbench

#endif // SLOTBENCH_REGIONMODEL_H
