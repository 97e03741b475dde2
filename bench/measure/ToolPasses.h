// Which passes an external mlir-opt-like tool runs, which of them failed, and
// how to run each alone.

#ifndef SLOTBENCH_MEASURE_TOOLPASSES_H
#define SLOTBENCH_MEASURE_TOOLPASSES_H

#include "bench/measure/Tool.h"
#include "bench/support/PassList.h"

namespace slotbench {

/// Returns the tool's passes, or none if it cannot list them. The answer is
/// cached for each command.
const std::vector<ListedPass> &getToolPasses(const VariantSpec &variant,
                                             const Limits &limits);

struct ToolTimes {
  double seconds = 0;
  std::vector<PassCost> passes;
};

/// Gives the passes of a timing report their command-line names, and counts
/// none twice. If they cannot be matched with `listed`, they keep their
/// classes' names.
ToolTimes nameTimedPasses(const ToolRun &run,
                          llvm::ArrayRef<ListedPass> listed);

/// Runs the tool on `ir` again, to name the pass in a failed `sample`. The
/// verifier is on, so a pass that broke the IR is blamed, and not a later one
/// that crashed on it.
void findFailedPass(const VariantSpec &variant, llvm::StringRef ir,
                    const Limits &limits, Sample &sample);

/// Returns text to append to IR. A tool that is given the option
/// `kTakePipelineFromInput` then runs `pass` on that IR.
std::string requestPipeline(const ListedPass &pass);
constexpr char kTakePipelineFromInput[] = "--run-reproducer";

/// A way to run a tool's passes one at a time. If they cannot be separated, as
/// when a script holds them, there is one step for all.
struct ToolSteps {
  struct Step {
    std::string name;
    /// Text to append to the IR, which makes `command` run this step.
    std::string request;
  };

  std::vector<std::string> command;
  std::vector<Step> steps;
};

const ToolSteps &getToolSteps(const VariantSpec &variant, const Limits &limits);

} // namespace slotbench

#endif // SLOTBENCH_MEASURE_TOOLPASSES_H
