// Chooses the input sizes at which `scale` measures. The choice depends on
// counts and never on a clock, so it is the same on a busy machine.

#ifndef SLOTBENCH_SCALE_SIZES_H
#define SLOTBENCH_SCALE_SIZES_H

#include "bench/scale/Fit.h"

namespace slotbench {

/// Bounds on the largest size. Callgrind runs about 100 million instructions in
/// a second.
struct Budget {
  uint64_t minSize = 4;
  uint64_t maxSize = 1024;
  double passInstructions = 120e6;
  double pipelineInstructions = 300e6;
  /// The size of the IR, in the unit of the `PassCounter`.
  double irSize = 80e3;
};

/// A tool gets less IR, since it parses and prints it under Callgrind.
constexpr Budget kToolBudget = {.irSize = 50e3};

struct CostsSoFar {
  Series sizes;
  std::vector<Series> instructions; ///< For each pass.
  Series irSizes;                   ///< The largest before or after any pass.
};

/// Returns the sizes to measure next, with at most `most` doublings, or none
/// once measuring is complete.
std::vector<uint64_t> chooseNextSizes(const CostsSoFar &costs,
                                      const Budget &budget, unsigned most);

} // namespace slotbench

#endif // SLOTBENCH_SCALE_SIZES_H
