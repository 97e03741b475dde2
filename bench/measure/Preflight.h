// The checks that can refuse a run. They come before anything is measured or
// written.

#ifndef SLOTBENCH_MEASURE_PREFLIGHT_H
#define SLOTBENCH_MEASURE_PREFLIGHT_H

#include "bench/measure/Input.h"
#include "bench/measure/Journal.h"
#include "bench/support/Progress.h"

namespace slotbench {

using SharedInput = std::shared_ptr<const Input>;

/// The most IR that this process holds for inputs yet to be measured. It is
/// small because a forked child's peak RSS starts at that of its parent.
constexpr size_t kMaxWaitingBytes = 32 << 20;

/// An input for each size of one workload. Once `kMaxWaitingBytes` is used up,
/// further inputs hold no IR, and must be prepared again.
using GroupInputs = std::vector<SharedInput>;

/// Tries each plugin, pipeline, tool and other build of slotbench that `plan`
/// names on an empty module, so a misspelling is refused before any measuring.
llvm::Error checkVariants(const Plan &plan);

/// Checks the passes and tools, all IR from the user, and that none of these
/// has changed if the run is resumed. Returns each workload's inputs. A
/// built-in generator gets none, since it cannot fail and its large sizes may
/// be skipped.
llvm::Expected<std::vector<GroupInputs>>
preflight(const Plan &plan, const Journal &journal, Progress &progress);

} // namespace slotbench

#endif // SLOTBENCH_MEASURE_PREFLIGHT_H
