// The promotion library: turns memory slots into SSA values.

#ifndef SLOTBENCH_PROMOTE_H
#define SLOTBENCH_PROMOTE_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

#include <cstdint>
#include <optional>

namespace mlir {
class DialectRegistry;
class Operation;
} // namespace mlir

namespace slotbench {

/// What the greedy rewrite driver said of a pattern variant's run.
struct GreedyOutcome {
  bool converged = true;
  bool changed = false;
  bool erasedAllAllocators = true;
};

struct PromotionStats {
  uint64_t slotsPromoted = 0;
  /// Block arguments added, those of region entries included.
  uint64_t argumentsAdded = 0;
  /// Set by the pattern variants alone.
  std::optional<GreedyOutcome> greedy;
};

struct PromotionOptions {
  /// Emit a remark for each slot that stays, at the op that blocks it.
  bool explain = false;
};

/// A promotion strategy. `promote` changes only IR nested in `root`.
struct Variant {
  llvm::StringRef name;
  llvm::StringRef summary;
  PromotionStats (*promote)(mlir::Operation *root, const PromotionOptions &);
};

llvm::ArrayRef<Variant> getVariants();

/// Returns null if no variant has this name.
const Variant *findVariant(llvm::StringRef name);

} // namespace slotbench

#endif // SLOTBENCH_PROMOTE_H
