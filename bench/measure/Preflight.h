// All that can refuse a run, done before anything is measured or written.

#ifndef SLOTBENCH_MEASURE_PREFLIGHT_H
#define SLOTBENCH_MEASURE_PREFLIGHT_H

#include "bench/measure/Input.h"
#include "bench/measure/Journal.h"
#include "bench/support/Progress.h"

namespace slotbench {

using SharedInput = std::shared_ptr<const Input>;

/// Of inputs that wait for their turn. A child's peak RSS starts at ours.
constexpr size_t kMaxWaitingBytes = 32 << 20;

/// Tries the plugins, pipelines and other builds of `plan` on an empty module,
/// so that a misspelling is refused before anything is measured.
llvm::Error checkVariants(const Plan &plan);

/// Checks the variants, the files, and that the journal's rows are of the same.
/// Returns an input for each group that is a file, and null for a family. Past
/// `kMaxWaitingBytes` an input has no bytes, and must be prepared again.
llvm::Expected<std::vector<SharedInput>>
preflight(const Plan &plan, const Journal &journal, Progress &progress);

} // namespace slotbench

#endif // SLOTBENCH_MEASURE_PREFLIGHT_H
