// One interface for every variant (a promotion pass or a pipeline under test)
// that runs in this process. Copying, promoting and verifying are separate
// calls, so that promotion can be measured alone.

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
  /// Runs promotion and the analyses that it needs, and nothing else.
  virtual llvm::Error promote() = 0;

  virtual llvm::Error verify() = 0;
  virtual IrCounts count() = 0;
  /// Returns the statistics that the variant reports, if it reports any.
  virtual std::optional<PromotionStats> stats() { return std::nullopt; }
  /// Returns the output as MLIR, even if the variant works on LLVM IR.
  virtual llvm::Expected<OwnedModule> takeOutput() = 0;

  /// Makes a pipeline time each of its passes from now on.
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

/// Makes `malloc` merge and sort its freed blocks. `reset` calls this before
/// making IR, which would otherwise be scattered over old holes, and again
/// afterwards, so that promotion's first `malloc` does not pay for the sorting.
void consolidateHeap();

/// Gives fresh IR, equal to the input.
using ModuleSource = std::function<OwnedModule()>;

using CreatedPromoter = llvm::Expected<std::unique_ptr<Promoter>>;

/// `input` is never changed, and must outlive the promoter. Fails if the
/// variant cannot take this input (the status `unsupported`), or if its
/// pipeline does not parse. `variant` must not be a tool. A variant that
/// changes MLIR takes its IR from `source` if that is given, and otherwise
/// clones `input`.
CreatedPromoter createPromoter(const VariantSpec &variant, mlir::ModuleOp input,
                               ModuleSource source = nullptr);

#define SLOTBENCH_HARNESS_VARIANT(FACTORY, ...)                                \
  CreatedPromoter FACTORY(mlir::ModuleOp input, const ModuleSource &source);
#include "bench/plan/HarnessVariants.def"

/// Runs `passes`, which prepare an input for promotion, on `module` without
/// verifying. Returns the seconds that they took.
llvm::Expected<double> runPipeline(llvm::StringRef passes,
                                   mlir::ModuleOp module);

} // namespace slotbench

#endif // SLOTBENCH_IR_PROMOTER_H
