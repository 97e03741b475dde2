// The promotion library: turns memory slots into SSA values. It has several
// implementations of promotion, which are called variants.

#ifndef SLOTBENCH_PROMOTE_H
#define SLOTBENCH_PROMOTE_H

#include "mlir/IR/Builders.h"

#include <cstdint>
#include <optional>

namespace slotbench {

/// What MLIR's greedy rewrite driver reported, for a variant that runs as a
/// pattern.
struct GreedyOutcome {
  bool converged = true;
  bool changed = false;
  bool erasedAllAllocators = true;
};

struct PromotionStats {
  uint64_t slotsPromoted = 0;
  /// Block arguments added, those of region entries included.
  uint64_t argumentsAdded = 0;
  /// Set only by the variants that run as a rewrite pattern.
  std::optional<GreedyOutcome> greedy;
};

/// Registers the models by which slots are promoted through MLIR's region ops
/// (`scf`, `affine`, `memref.alloca_scope`). Without them, a slot that is
/// accessed inside such an op is not promoted.
void registerRegionModels(mlir::DialectRegistry &registry);

/// Promotes the slots allocated inside `root`, with the variant `fused`. Like
/// every variant, it changes nothing outside `root`, and leaves valid IR.
PromotionStats promoteSlots(mlir::Operation *root);

/// Like `promoteSlots(root)`, and tells `listener` of each op that is inserted,
/// changed, replaced or erased. A pattern or a transform op passes
/// `rewriter.getListener()`.
PromotionStats promoteSlots(mlir::Operation *root,
                            mlir::OpBuilder::Listener *listener);

/// Like `promoteSlots(root)`, but spreads the isolated ops inside `root`, such
/// as functions, over the context's thread pool. As in a pass, the dialects'
/// interface methods must be safe to run on different functions at once.
PromotionStats promoteSlotsInParallel(mlir::Operation *root);

/// Like the three functions above, but with the variant `fused-sroa`: they also
/// split aggregates into the ranges that are accessed, and promote those.
PromotionStats splitAndPromoteSlots(mlir::Operation *root);
PromotionStats splitAndPromoteSlots(mlir::Operation *root,
                                    mlir::OpBuilder::Listener *listener);
PromotionStats splitAndPromoteSlotsInParallel(mlir::Operation *root);

/// Emits a remark for each slot inside `root`, at the op that keeps it from
/// being promoted. Call it after a variant, to learn why the rest stayed.
void explainRemainingSlots(mlir::Operation *root);

/// Like `explainRemainingSlots`, for use after `fused-sroa`.
void explainRemainingAggregates(mlir::Operation *root);

/// A promotion strategy.
struct Variant {
  llvm::StringRef name;
  llvm::StringRef summary;
  PromotionStats (*promote)(mlir::Operation *root);
  /// Null unless the variant can use the context's thread pool.
  PromotionStats (*promoteInParallel)(mlir::Operation *root) = nullptr;
  void (*explain)(mlir::Operation *root) = explainRemainingSlots;
};

llvm::ArrayRef<Variant> getVariants();

/// Returns null if no variant has this name.
const Variant *findVariant(llvm::StringRef name);

} // namespace slotbench

#endif // SLOTBENCH_PROMOTE_H
