// Any in-process variant behind one interface, in steps, so that a metric can
// surround promotion alone.

#ifndef SLOTBENCH_IR_PROMOTER_H
#define SLOTBENCH_IR_PROMOTER_H

#include "bench/ir/Counts.h"
#include "bench/ir/Load.h"
#include "bench/results/Results.h"
#include "bench/support/PassList.h"
#include "slotbench/Promote.h"

namespace slotbench {

/// Call `reset` and `promote` in turn, any number of times. The other methods
/// look at the latest output.
class Promoter {
public:
  virtual ~Promoter() = default;

  /// Frees the latest output, and takes a fresh copy of the input.
  virtual void reset() = 0;
  /// Promotion, with the analyses that it needs, and nothing else.
  virtual llvm::Error promote() = 0;

  virtual llvm::Error verify() = 0;
  virtual IrCounts count() = 0;
  /// What the variant says of its own work, if it says anything.
  virtual std::optional<PromotionStats> stats() { return std::nullopt; }
  /// Gives the output away, as MLIR whatever the variant works on.
  virtual llvm::Expected<OwnedModule> takeOutput() = 0;

  /// Has a pipeline time its passes from now on.
  virtual void startTimingPasses() {}
  /// The time of each pass in the latest promotion, which took `nanoseconds`.
  virtual std::vector<PassCost> takePassTimes(double nanoseconds) { return {}; }

  /// Prepares `runStep`, and names the steps. A pipeline has a step for each
  /// pass, which runs on the whole module before the next begins. Any other
  /// variant is one step.
  virtual std::vector<std::string> splitIntoSteps() { return {kWholeVariant}; }
  /// After `reset`, running all steps in order does the work of `promote`.
  virtual llvm::Error runStep(size_t index) { return promote(); }
};

/// Has the allocator merge and sort the blocks that were freed. `reset` calls
/// it before it makes IR, which would otherwise be scattered over old holes,
/// and after, or the first `malloc` in promotion would do the parser's tidying.
void settleHeap();

/// Gives fresh IR, equal to the input.
using ModuleSource = std::function<OwnedModule()>;

using CreatedPromoter = llvm::Expected<std::unique_ptr<Promoter>>;

/// `input` is never changed, and must outlive the promoter. Fails if the
/// variant cannot take this input (the status `unsupported`), or if its
/// pipeline does not parse. `variant` is no tool. A variant that changes MLIR
/// takes its IR from `source`, if there is one, and then never looks at the ops
/// of `input`.
CreatedPromoter createPromoter(const VariantSpec &variant, mlir::ModuleOp input,
                               ModuleSource source = nullptr);

#define SLOTBENCH_HARNESS_VARIANT(FACTORY, ...)                                \
  CreatedPromoter FACTORY(mlir::ModuleOp input, const ModuleSource &source);
#include "bench/plan/HarnessVariants.def"

/// Runs the passes of a set-up step on `module`, without verifying. Returns the
/// seconds that they took.
llvm::Expected<double> runPipeline(llvm::StringRef passes,
                                   mlir::ModuleOp module);

} // namespace slotbench

#endif // SLOTBENCH_IR_PROMOTER_H
